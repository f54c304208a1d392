"""/stats cards, and moving between its views of a list."""

import asyncio

from discord import Interaction

from bot.engine import Refusal
from bot.matches.outcomes import Grouping, Measure
from bot.ui.app import App, app_of
from bot.ui.commands import on_private_message
from bot.ui.messages.channels import where
from bot.ui.messages.paging import checksum
from bot.ui.messages.payload import Payload
from bot.ui.messages.replies import patiently, respond
from bot.ui.stats.cards import cards_payload
from bot.ui.stats.outcomes import WANTED, outcomes_payload


async def show_list(interaction: Interaction, typed: str, *, private: bool) -> None:
    drawn = _wanted(app_of(interaction.client), where(interaction)[0], typed)
    payload = await patiently(interaction, drawn, private=private)
    await respond(interaction, payload, replace=False, private=private)


async def change_view(interaction: Interaction, key: str, measure: str, grouping: str) -> None:
    """A shared message stays as it is, and whoever uses its menu gets their own."""
    app, (guild_id, _) = app_of(interaction.client), where(interaction)
    app.throttle.admit(interaction.user.id)
    names = {checksum(name): name for name in await app.statistics.list_names(guild_id)}
    if key not in names:
        raise Refusal("That list has no statistics any more. See /stats cards.")
    drawn = (
        _wanted(app, guild_id, names[key])
        if measure == WANTED
        else _measured(app, guild_id, names[key], Measure(measure), Grouping(grouping))
    )
    await respond(
        interaction, await patiently(interaction, drawn), replace=on_private_message(interaction)
    )


async def _wanted(app: App, guild_id: int, typed: str) -> Payload:
    stats = await app.statistics.cards(guild_id, typed)
    outcomes, charted = await app.outcomes.of_list(guild_id, stats.name), app.settings.pictures
    return await asyncio.to_thread(cards_payload, stats, outcomes, typed, charted=charted)


async def _measured(
    app: App, guild_id: int, name: str, measure: Measure, grouping: Grouping
) -> Payload:
    outcomes, charted = await app.outcomes.of_list(guild_id, name), app.settings.pictures
    return await asyncio.to_thread(
        outcomes_payload, name, outcomes, measure, grouping, charted=charted
    )
