"""What /deck and the builder's controls do. Each answers its interaction."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from discord import Attachment, Interaction, TextStyle, ui

from bot.cards.decklists import MAX_BYTES, written_out
from bot.cards.lists.decoding import decode_text
from bot.decks.deck import Deck, DeckRules, Part
from bot.decks.exports import Export, TextFile
from bot.drafts.deck_editor import Action, DeckEditor
from bot.drafts.draft import Draft, Status
from bot.drafts.record import DraftView
from bot.engine import Refusal
from bot.ui.app import app_of
from bot.ui.commands import show_as_preferred
from bot.ui.decks.frame import deck_control, removal_stamp
from bot.ui.decks.home import export_screen, home_screen, identity_screen
from bot.ui.decks.pool_page import STALE
from bot.ui.drafts.finding import find_draft, own_draft
from bot.ui.messages.replies import patiently
from bot.ui.messages.router import open_modal, selected
from bot.ui.messages.screen import Screen
from bot.ui.messages.text import escape, fit

T = TypeVar("T")

_LONGEST_TEXT = 4000
_SUGGESTED = "This is a suggestion to start from. Play it as it is, or change anything."


async def awaited(interaction: Interaction, work: Awaitable[T]) -> T:
    """For slow work before `answer`."""
    return await patiently(interaction, work, private=interaction.guild_id is not None)


async def answer(interaction: Interaction, screen: Screen, *, replace: bool) -> None:
    """In a DM the answer stays; in a server it is private."""
    private = interaction.guild_id is not None
    await show_as_preferred(interaction, screen, replace=replace, private=private)


async def show(
    interaction: Interaction,
    draft_id: int,
    draw: Callable[[DeckEditor], Screen],
    action: Action | None = None,
    *,
    replace: bool = True,
) -> None:
    """Saves the action, then answers."""
    app, user_id = app_of(interaction.client), interaction.user.id
    editor, remark = await awaited(interaction, app.decks.edit(draft_id, user_id, action))
    if (
        draw is home_screen
        and app.settings.pictures
        and (await app.profiles.person(user_id)).pictures
    ):
        draw = partial(home_screen, pictured=True)
    await answer(interaction, _remarked(draw(editor), editor, remark), replace=replace)


async def export(interaction: Interaction, draft_id: int) -> None:
    editing = app_of(interaction.client).decks.edit(draft_id, interaction.user.id)
    editor, _ = await awaited(interaction, editing)
    files = await export_of(interaction, editor.draft, editor.rules, editor.deck)
    await answer(interaction, _remarked(export_screen(editor, files), editor), replace=False)


async def export_of(
    interaction: Interaction, draft: DraftView, rules: DeckRules, deck: Deck
) -> Export:
    writing = app_of(interaction.client).deck_exports.of(draft.public_view.origin.game, rules, deck)
    return await awaited(interaction, writing)


async def remove_offending(interaction: Interaction, draft_id: int, stamp: str) -> None:
    def remove(editor: DeckEditor) -> str:
        return editor.remove_offending() if stamp == removal_stamp(editor) else STALE

    await show(interaction, draft_id, home_screen, remove)


async def choose(interaction: Interaction, draft_id: int, part: Part) -> None:
    values = selected(interaction)
    await show(interaction, draft_id, identity_screen, lambda e: e.choose(part, values))


async def open_form(interaction: Interaction, draft_id: int) -> None:
    editor, _ = await app_of(interaction.client).decks.edit(draft_id, interaction.user.id)
    current = written_out(editor.deck, editor.rules)
    text: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text",
        style=TextStyle.paragraph,
        default=current if len(current) <= _LONGEST_TEXT else None,
        required=False,
    )
    await open_modal(
        interaction,
        "Upload a deck list",
        deck_control(editor, "upload"),
        ui.Label(text="Paste or edit a list", description="One card a line", component=text),
        ui.Label(
            text="Or choose a text file",
            description="A file is used in place of the text above",
            component=ui.FileUpload(custom_id="file", required=False),
        ),
    )


async def upload(interaction: Interaction, draft_id: int, given: str | Attachment) -> None:
    text = given if isinstance(given, str) else await _text_of(interaction, given)
    try:
        await show(interaction, draft_id, home_screen, lambda e: e.put_list(text))
    except Refusal as refusal:
        # A form forgets what was typed into it, so the list goes back with the reasons.
        screen = Screen(body=fit(escape(str(refusal)).splitlines(), 4000))
        screen.files = [TextFile("your-list.txt", text)] if text.strip() else []
        await app_of(interaction.client).sender.show(interaction, screen)


async def find_drafted(interaction: Interaction, named: str | None) -> Draft:
    """The caller's latest finished draft, even if they have since joined another."""

    def has_deck(draft: Draft) -> bool:
        return draft.status is Status.FINISHED and interaction.user.id in draft.players

    try:
        return await find_draft(interaction, named, suits=has_deck, missing="")
    except Refusal:
        return await own_draft(interaction, named)


async def _text_of(interaction: Interaction, file: Attachment) -> str:
    if file.size > MAX_BYTES:
        raise Refusal(f"That file is too large for a deck: the limit is {MAX_BYTES // 1000} kB.")
    return decode_text(await awaited(interaction, file.read()))


def _remarked(screen: Screen, editor: DeckEditor, remark: str = "") -> Screen:
    if remark := remark or _SUGGESTED * editor.new:
        screen.content += f"\n{escape(remark)}"
    return screen
