"""/cards: a server's own card lists."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from discord import Attachment, Interaction, TextStyle, app_commands, ui
from discord.ext.commands import Bot

from bot.cards.lists import Reading
from bot.cards.lists.reading import MAX_BYTES, TOO_LARGE
from bot.cards.lists.values import tidy
from bot.cards.lists.writing import list_csv
from bot.cards.services.magic import Progress
from bot.decks.exports import TextFile
from bot.drafts.library import LONGEST_NAME, name_for
from bot.engine import Refusal, count_of
from bot.storage.card_lists import SavedList
from bot.ui.app import app_of
from bot.ui.callers import require_moderator, where
from bot.ui.commands import Choices, FeatureGroup, choices, command
from bot.ui.replies import DISCORD_TROUBLE, patiently, say
from bot.ui.router import control, open_modal, submitted
from bot.ui.screen import Screen, confirmation, control_id
from bot.ui.screens.card_lists import list_screen, preview_screen, saved_screen, shelf_screen
from bot.ui.text import escape

Source = Callable[[Progress], Awaitable[Reading]]

_WHICH = "One of this server's lists"
_PROGRESS_EVERY = 2  # Seconds.


async def _list_choices(interaction: Interaction, typed: str) -> Choices:
    saved = await app_of(interaction.client).library.store.of_server(interaction.guild_id or 0)
    return choices(((each.name, each.name) for each in saved), typed)


async def _moderated_server(interaction: Interaction) -> int:
    guild_id, _ = where(interaction)
    await require_moderator(interaction)
    return guild_id


@app_commands.guild_only()
class CardListCommands(
    FeatureGroup, group_name="cards", group_description="Import and manage this server's card lists"
):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.library = self.app.library
        self._importing: set[int] = set()  # Servers, each of which has one import at a time.

    @command(
        "Add a card list from a file or a link, or give neither and paste one",
        name="import",
    )
    @app_commands.describe(
        file="Text, CSV, Excel, Draftmancer, Thrones JSON, or an OCTGN or VTES deck",
        link="A Cube Cobra cube, a Google sheet or a file on the web",
        name="What to call it. The name of a saved list replaces that list",
    )
    async def import_list(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        link: str | None = None,
        name: str = "",
    ) -> None:
        await _moderated_server(interaction)
        if file and link:
            raise Refusal("Give a file or a link, not both.")
        if file:
            await self._import(interaction, name, partial(self._read_attachment, file))
        elif link:
            await self._import(
                interaction, name, partial(self.library.importer.from_link, link), link
            )
        else:
            await open_modal(interaction, "Paste a card list", "lists:paste", *_paste_form(name))

    @control("lists:paste")
    async def pasted(self, interaction: Interaction) -> None:
        await _moderated_server(interaction)
        answers = submitted(interaction)
        raw = (answers.get("text") or "").encode(errors="replace")
        source = partial(self.library.importer.from_file, raw, "")
        await self._import(interaction, answers.get("name") or "", source)

    @command("Read a linked list again, and see what changed")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_list_choices)
    async def refresh(self, interaction: Interaction, name: str) -> None:
        saved = await self.library.saved(await _moderated_server(interaction), name)
        if not saved.link:
            raise Refusal(
                f"{saved.name} did not come from a link. To update it, use /cards import with "
                "the new file and the same name."
            )
        source = partial(self.library.importer.from_link, saved.link)
        await self._import(interaction, saved.name, source, saved.link)

    @control("lists:save")
    async def save(self, interaction: Interaction, preview_id: int, replacing: int) -> None:
        saved = await self.library.save(await _moderated_server(interaction), preview_id, replacing)
        await self.app.stage.show(interaction, saved_screen(saved), replace=True)

    @control("lists:discard")
    async def discard(self, interaction: Interaction, preview_id: int) -> None:
        await self.library.store.discard(await _moderated_server(interaction), preview_id)
        await say(interaction, "The preview is discarded.", replace=True)

    @command("See this server's lists and the built-in sets", name="list")
    async def shelf(self, interaction: Interaction) -> None:
        saved = await self.library.store.of_server(where(interaction)[0])
        await self.app.stage.show(interaction, shelf_screen(saved))

    @command("Read a list, and see which formats it suits")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_list_choices)
    async def show(self, interaction: Interaction, name: str) -> None:
        saved = await self.library.saved(where(interaction)[0], name)
        await self.app.stage.show(interaction, await patiently(interaction, self._page(saved, 0)))

    @control("lists:page")
    async def turn_page(self, interaction: Interaction, list_id: int, page: int) -> None:
        shelf = await self.library.store.of_server(where(interaction)[0])
        saved = next((each for each in shelf if each.id == list_id), None)
        if saved is None:
            raise Refusal("That list has been replaced or deleted. Use /cards show again.")
        screen = await patiently(interaction, self._page(saved, page))
        await self.app.stage.show(interaction, screen, replace=True)

    @command("Download a list as a spreadsheet")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_list_choices)
    async def export(self, interaction: Interaction, name: str) -> None:
        saved = await self.library.saved(where(interaction)[0], name)
        cards = await patiently(interaction, self.library.cards_of(saved))
        text = await patiently(interaction, asyncio.to_thread(list_csv, cards))
        filename = re.sub(r"[^a-z0-9]+", "-", saved.key).strip("-") or "cards"
        note = " Pack layouts and Starters are not in the file." if cards.packs else ""
        screen = Screen(
            f"**{escape(saved.name)}**, {count_of(saved.total, 'card')}. Edit it in a spreadsheet "
            f"and import it under the same name to update the list.{note}",
            files=[TextFile(f"{filename}.csv", text)],
        )
        await self.app.stage.show(interaction, screen)

    @command("Delete a list")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=_list_choices)
    async def delete(self, interaction: Interaction, name: str) -> None:
        saved = await self.library.saved(await _moderated_server(interaction), name)
        question = (
            f"Delete **{escape(saved.name)}** ({count_of(saved.total, 'card')})? Drafts under way "
            "keep their cards, but a lobby or a night that uses it will not be able to start."
        )
        screen = confirmation(question, "Delete", control_id("lists", "delete", saved.id))
        await self.app.stage.show(interaction, screen)

    @control("lists:delete")
    async def confirm_delete(self, interaction: Interaction, list_id: int) -> None:
        name = await self.library.store.delete(await _moderated_server(interaction), list_id)
        outcome = f"Deleted {name}." if name else "That list was already replaced or deleted."
        await say(interaction, outcome, replace=True)

    async def _page(self, saved: SavedList, page: int) -> Screen:
        return await asyncio.to_thread(list_screen, saved, await self.library.cards_of(saved), page)

    async def _read_attachment(self, file: Attachment, progress: Progress) -> Reading:
        if file.size > MAX_BYTES:
            raise Refusal(f"{TOO_LARGE}, and this is larger.")
        try:
            raw = await file.read()
        except DISCORD_TROUBLE as error:
            raise Refusal("Discord did not hand over that file. Attach it again.") from error
        return await self.library.importer.from_file(raw, file.filename, progress)

    async def _import(
        self, interaction: Interaction, name: str, source: Source, link: str = ""
    ) -> None:
        guild_id, _ = where(interaction)
        if guild_id in self._importing:
            raise Refusal("Another list is being read for this server. Try again when it is done.")
        self._importing.add(guild_id)
        try:
            work = self._preview(guild_id, tidy(name), source, link, _progress(interaction))
            screen = await patiently(interaction, work)
        finally:
            self._importing.discard(guild_id)
        await self.app.stage.show(interaction, screen)

    async def _preview(
        self, guild_id: int, name: str, source: Source, link: str, progress: Progress
    ) -> Screen:
        if name:
            await self.library.check_name(guild_id, name)
        reading = await source(progress)
        cards = reading.as_list(name or name_for(reading.name))
        saved = await self.library.find(guild_id, cards.name)
        old = (saved, await self.library.cards_of(saved)) if saved else None
        preview_id = await self.library.preview(guild_id, cards, link, self.app.drafts.now())
        return await asyncio.to_thread(preview_screen, reading, cards, preview_id, old)


def _progress(interaction: Interaction) -> Progress:
    """Writes into the "thinking" message, which the preview then replaces."""
    clock, due = asyncio.get_running_loop().time, 0.0

    async def report(done: int, total: int) -> None:
        nonlocal due
        if interaction.response.is_done() and clock() >= due:
            due = clock() + _PROGRESS_EVERY
            with suppress(*DISCORD_TROUBLE):
                text = f"Looking the cards up on Scryfall: {done:,} of {total:,}…"
                await interaction.edit_original_response(content=text)

    return report


def _paste_form(name: str) -> list[ui.Label[ui.Modal]]:
    title: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="name", default=tidy(name)[:LONGEST_NAME] or None, max_length=LONGEST_NAME
    )
    text: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text", style=TextStyle.paragraph, placeholder="3 Lightning Bolt\nCounterspell"
    )
    hint = "One card on each line, up to 4,000 characters. For more, attach a file."
    return [
        ui.Label(text="Name of the list", component=title),
        ui.Label(text="Cards", description=hint, component=text),
    ]


async def setup(bot: Bot) -> None:
    await bot.add_cog(CardListCommands(bot))
