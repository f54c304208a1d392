"""Opening the card reader on whatever its caller may see."""

import asyncio
from collections.abc import Sequence
from functools import partial

import discord

from bot.drafts.draft import Draft
from bot.engine import Card
from bot.ui.commands import show_as_preferred
from bot.ui.drafts.filter_form import open_filter
from bot.ui.drafts.screens.pool import Place, pool_screen, table_cards, table_screen
from bot.ui.messages.replies import patiently
from bot.ui.messages.screen import control_id


async def show_reader(
    interaction: discord.Interaction,
    draft: Draft,
    source: str,
    page: int = 0,
    reading: str = "",
    *,
    terms: Sequence[str] = (),
    replace: bool = False,
) -> None:
    """`source` is "table", "pool" for the caller's own, or the number of a seat."""
    view, place = draft.view(interaction.user.id), Place(page, reading, terms)
    if source == "table":
        screen = await patiently(interaction, asyncio.to_thread(table_screen, view, place))
    else:
        screen = pool_screen(view, *_pool(draft, interaction.user.id, source), source, place)
    await show_as_preferred(interaction, screen, replace=replace)


async def open_reader_filter(interaction: discord.Interaction, draft: Draft, source: str) -> None:
    form_id, terms = control_id("cards", "filtered", draft.id, source), terms_shown(interaction)
    if source == "table":
        view = draft.view(interaction.user.id)
        await open_filter(interaction, form_id, partial(table_cards, view), terms)
    else:
        _, pool = _pool(draft, interaction.user.id, source)
        await open_filter(interaction, form_id, lambda: [card for card in pool if card], terms)


def terms_shown(interaction: discord.Interaction) -> list[str]:
    """The filter of the reader that was clicked, which lists it in a menu."""
    rows = interaction.message.components if interaction.message else ()
    return [
        option.value
        for row in rows
        if isinstance(row, discord.ActionRow)
        for menu in row.children
        if isinstance(menu, discord.SelectMenu) and menu.custom_id.startswith("cards:terms:")
        for option in menu.options
    ]


def _pool(draft: Draft, user_id: int, source: str) -> tuple[int, Sequence[Card | None]]:
    at = draft.own_seat(user_id) if source == "pool" else int(source)
    viewer = draft.seat_of(user_id)
    return at, draft.game.pool_as_seen(at, at if draft.shows_pool(at, viewer) else viewer)
