"""Showing and posting a move, with whatever its reader may know."""

import discord

from bot.drafts.draft import Draft
from bot.drafts.review import Review, review
from bot.engine import Refusal
from bot.ui.app import app_of
from bot.ui.commands import show_as_preferred
from bot.ui.drafts.log_file import through_the_log
from bot.ui.drafts.review.screens import Place, posted_card, posted_pick, review_screen
from bot.ui.drafts.seat_option import find_seat
from bot.ui.messages.replies import patiently, say
from bot.ui.rights import person_of


async def start_review(interaction: discord.Interaction, draft: Draft, player: str | None) -> None:
    """Of the player named, or else the caller's own seat, or else the first."""
    seat = find_seat(draft, player) if player else draft.seat_of(interaction.user.id) or 0
    await show_review(interaction, draft, Place(seat), replace=False)


async def show_review(
    interaction: discord.Interaction,
    draft: Draft,
    place: Place,
    reading: int = 0,
    *,
    replace: bool = True,
) -> None:
    found = await _read(interaction, draft, place)
    screen = review_screen(draft.view(interaction.user.id), found, place, reading)
    await show_as_preferred(interaction, screen, replace=replace)


async def post_pick(interaction: discord.Interaction, draft: Draft, place: Place) -> None:
    """In the channel where it is asked for, or from a DM in the draft's own."""
    if not draft.released:
        raise Refusal(f"A pick can be posted once {draft.title} is released.")
    app = app_of(interaction.client)
    app.throttle.admit(interaction.user.id)
    found = await _read(interaction, draft, place, for_all=True)
    screen = posted_pick(draft.view(), found, person_of(interaction.user).name)
    channel_id = (interaction.guild_id and interaction.channel_id) or draft.channel_id
    once = ("pick", channel_id, draft.id, place)
    try:
        await patiently(interaction, app.sender.post(channel_id, screen, once=once))
    except (discord.Forbidden, discord.NotFound):
        raise Refusal("I cannot post there. Use /draft review in a channel where I can.") from None
    await say(interaction, "The pick is posted, with the answer under a spoiler.")


async def read_posted_card(
    interaction: discord.Interaction, draft: Draft, place: Place, number: int
) -> None:
    screen = posted_card(await _read(interaction, draft, place), number)
    await app_of(interaction.client).sender.show(interaction, screen)


async def _read(
    interaction: discord.Interaction, draft: Draft, place: Place, *, for_all: bool = False
) -> Review:
    game, reader = draft.game, None if for_all else draft.seat_of(interaction.user.id)
    store = app_of(interaction.client).drafts.store
    moves = await patiently(interaction, store.moves(draft.id, game.moves))
    found = await through_the_log(
        interaction, lambda: review(game, moves, place.seat, place.at, reader, draft.released)
    )
    name = draft.names[place.seat]
    if found is None:
        raise Refusal(f"{name} has made no move in {draft.title}.")
    taken = [card for move in found.moves for card in move.took]
    if reader != place.seat and taken and not any(taken):
        raise Refusal(
            f"The picks of {name} are hidden. They open when the matches after the draft end, "
            "or when the host releases them with /pod release."
        )
    return found
