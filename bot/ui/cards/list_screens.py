"""A server's card lists: the preview of an import, one list, and all of them."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from discord import TextStyle, ui

from bot.cards.builtin import builtin_sets
from bot.cards.lists import Reading
from bot.cards.lists.facts import NAMED_IN_WARNING, is_bare
from bot.cards.lists.playable_formats import formats_by_size, obstacles
from bot.cards.lists.values import tidy
from bot.cards.lists.writing import list_csv
from bot.decks.exports import TextFile
from bot.drafts.library import LONGEST_NAME, Library
from bot.engine import Card, CardList, count_of
from bot.games import card_game
from bot.storage.card_lists import SavedList
from bot.ui.messages.paging import page_of
from bot.ui.messages.screen import (
    ATTENTION,
    BLUE,
    CALM,
    Button,
    Screen,
    confirmation,
    control_id,
    pager,
)
from bot.ui.messages.text import escape, fit

_PAGE = 25
_SAMPLE = 8
_PUBLISHED = "Type a set's name or code, such as `Dominaria`. `set:DOM,DOM,WAR` names each pack."


def preview_screen(
    reading: Reading, cards: CardList, preview_id: int, old: tuple[SavedList, CardList] | None
) -> Screen:
    """Slow for a long list: call it off the event loop."""
    lines = [_summary(cards), f"Read as {reading.kind}."]
    warnings = [f"- {escape(warning)}" for warning in reading.warnings]
    lines += ["", "**Please check**", fit(warnings, 2400)] if warnings else []
    fields = [("A sample, from first to last", _card_lines(_sample(cards)))]
    fields += [("Replaces the saved list", _changes(old[1], cards))] if old else []
    save = control_id("lists", "save", preview_id, old[0].id if old else 0)
    discard = control_id("lists", "discard", preview_id)
    return Screen(
        content=f"**Not saved yet.** Check the list, then press **{_save_label(old)}**.",
        title=escape(cards.name),
        body="\n".join(lines),
        fields=[*fields, *_formats(cards)],
        files=_unrecognised(cards),
        colour=ATTENTION if warnings else CALM,
        rows=[[Button(_save_label(old), save, BLUE), Button("Discard", discard)]],
    )


def saved_screen(saved: SavedList) -> Screen:
    name = escape(saved.name)
    return Screen(
        f"Saved **{name}**: {count_of(saved.total, 'card')}. To draft it, choose it under `cards` "
        "in `/night create`, `/booster start` or another format."
    )


async def list_page(library: Library, saved: SavedList, page: int) -> Screen:
    return await asyncio.to_thread(list_screen, saved, await library.cards_of(saved), page)


def list_screen(saved: SavedList, cards: CardList, page: int) -> Screen:
    copies = sorted(Counter(cards.cards).items(), key=lambda entry: entry[0].title.casefold())
    shown, page, pages = page_of(copies, max(page, 0), _PAGE)
    source = f"\nFrom {escape(saved.link[:200])}" if saved.link else ""
    about = f"{_summary(cards)}\nSaved <t:{round(saved.saved_at)}:D>.{source}"
    return Screen(
        title=escape(saved.name),
        body=f"{about}\n\n**Cards**\n{_card_lines(shown)}",
        fields=[] if page else _formats(cards),
        footer=f"Page {page + 1} of {pages}. /card shows a card in full.",
        rows=[pager(page, pages, "lists", "page", saved.id)],
    )


def all_lists_screen(saved: Sequence[SavedList]) -> Screen:
    own = [
        f"**{escape(each.name)}** · {count_of(each.total, 'card')}{' · linked' * bool(each.link)}"
        + f" · <@{each.owner_id}>'s" * bool(each.owner_id)
        for each in sorted(saved, key=lambda each: (bool(each.owner_id), each.key))
    ]
    sets = (f"`{each.id}` {each.name}" for each in builtin_sets().values())
    return Screen(
        title="Card lists",
        body=fit(own, 4000) or "This server has no lists. `/cards import` adds one.",
        fields=[("Built-in sets", "\n".join(sets)), ("Magic sets", _PUBLISHED)],
        footer="Choose one under “cards” when you start a draft.",
    )


async def export_screen(library: Library, saved: SavedList) -> Screen:
    cards = await library.cards_of(saved)
    filename = re.sub(r"[^a-z0-9]+", "-", saved.key).strip("-") or "cards"
    note = " Pack layouts and Starters are not in the file." if cards.packs else ""
    return Screen(
        f"**{escape(saved.name)}**, {count_of(saved.total, 'card')}. Edit it in a spreadsheet "
        f"and import it under the same name to update the list.{note}",
        files=[TextFile(f"{filename}.csv", await asyncio.to_thread(list_csv, cards))],
    )


def delete_question(saved: SavedList) -> Screen:
    question = (
        f"Delete **{escape(saved.name)}** ({count_of(saved.total, 'card')})? Drafts under way "
        "keep their cards, but a lobby or a night that uses it will not be able to start."
    )
    return confirmation(question, "Delete it", control_id("lists", "delete", saved.id))


def paste_form(name: str) -> list[ui.Label[ui.Modal]]:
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


def _unrecognised(cards: CardList) -> list[TextFile]:
    """A warning names only a few. The rest matter when they are typos among known cards."""
    different = dict.fromkeys(cards.cards)
    names = [card.name for card in different if is_bare(card)]
    worth_a_file = cards.game and NAMED_IN_WARNING < len(names) < len(different)
    return [TextFile("not-recognised.txt", "\n".join(names))] if worth_a_file else []


def _save_label(old: object) -> str:
    return "Save and replace" if old else "Save"


def _summary(cards: CardList) -> str:
    different = set(cards.cards)
    text = f"**{count_of(len(cards.cards), 'card')}**, {len(different)} different."
    text += f"\nGame: {game}." if (game := card_game(cards.game).name) else ""
    costed = sum(card.cost is not None for card in different)
    pictured = sum(bool(card.image_url) for card in different)
    text += f"\nWith a cost: {costed}. With art: {pictured}."
    if rated := sum(card.rating is not None for card in different):
        text += f" With a rating for the bots: {rated}."
    if cards.packs and cards.packs.layouts:
        text += "\nIts packs follow its own layouts."
    return text + f"\nEveryone also gets a Starter of {len(cards.starter)}." * bool(cards.starter)


def _sample(cards: CardList) -> list[tuple[Card, int]]:
    """Evenly spaced, since a misread line is as likely at the end as at the start."""
    copies = list(Counter(cards.cards).items())
    places = {at * (len(copies) - 1) // (_SAMPLE - 1) for at in range(_SAMPLE)}
    return [copies[at] for at in sorted(places)]


def _card_lines(copies: Iterable[tuple[Card, int]]) -> str:
    lines = []
    for card, count in copies:
        facts = [card.title[:60], "" if card.cost is None else f"cost {card.cost}", card.type[:30]]
        lines.append(f"{count}× {escape(' · '.join(filter(None, facts)))}")
    return "\n".join(lines)


def _changes(old: CardList, new: CardList) -> str:
    before, after = (Counter(card.title for card in each.cards) for each in (old, new))
    lines = [
        f"{verb} {copies.total()}: {fit(map(escape, copies), 140, ', ')}"
        for verb, copies in (("Adds", after - before), ("Removes", before - after))
        if copies
    ]
    lines = lines or ["The same cards, in the same numbers."]
    return "\n".join([*lines, "Drafts under way keep the cards that they have."])


def _formats(cards: CardList) -> list[tuple[str, str]]:
    by_size = formats_by_size(cards)
    lines = [f"**{size}:** {', '.join(names)}" for size, names in by_size.items()]
    fits = "\n".join(lines) or "None at its usual size. Smaller packs or pools may fit."
    lacks = "\n".join(f"- {escape(reason)}" for reason in obstacles(cards))
    return [("Formats that it can seat", fits), ("What it is not enough for", lacks)]
