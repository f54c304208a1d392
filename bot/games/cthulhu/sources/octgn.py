"""Decks for OCTGN, which knows a card by its id and refuses a whole deck for one that it lacks.

The ids are in the game's set files, which have no licence: they are read from `octgn_source`.
"""

import asyncio
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from io import BytesIO
from time import monotonic
from typing import NamedTuple
from uuid import UUID
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import BadZipFile, ZipFile

from defusedxml.ElementTree import ParseError, fromstring
from rapidfuzz import fuzz

from bot.cards.downloads import Download
from bot.cards.names import fold
from bot.decks.exports import Export, TextFile
from bot.engine import Card, Refusal
from bot.engine.words import listed
from bot.games.cthulhu import OCTGN_ID
from bot.settings import Settings

_MAX_BYTES = 40_000_000
_RETRY_SECONDS = 60
_MISSPELT = 75  # How alike two names must be, out of 100.
_HOW_TO_USE = "**deck.o8d**: in a Call of Cthulhu game on OCTGN, choose Game and Load Deck."


class Printing(NamedTuple):
    id: UUID
    name: str  # With the glyphs that stand for its icons.
    descriptor: str
    type: str
    cost: str
    faction: str


class OctgnExporter:
    """Loads all the ids at the first export, so that no request depends on a deck."""

    def __init__(self, catalogue: Callable[[], Iterable[Card]], settings: Settings) -> None:
        self._catalogue, self._settings = catalogue, settings
        self._loading = asyncio.Lock()
        self._printings: list[Printing] = []
        self._failure, self._retry_at = "", 0.0

    async def __call__(self, cards: Sequence[Card]) -> Export:
        async with self._loading:
            if not self._printings and monotonic() >= self._retry_at:
                await self._load()
        if not self._printings:
            return Export(warnings=[self._failure])
        return await asyncio.to_thread(lambda: export(cards, self._printings, self._catalogue()))

    async def _load(self) -> None:
        download = Download("octgn_source", "octgn-{}.zip", _MAX_BYTES, read_sets, seconds=60)
        try:
            self._printings = await download.load(self._settings)
        except Refusal as refusal:
            self._retry_at = monotonic() + _RETRY_SECONDS
            advice = "Ask" if self._settings.offline else "Try again later, or ask"
            self._failure = (
                f"There is no file for OCTGN, since its card ids could not be loaded. {refusal} "
                f"{advice} whoever runs the bot to set octgn_source."
            )


def read_sets(archive: bytes) -> list[Printing]:
    """From a zip file that has the game's set files in any folder."""
    try:
        with ZipFile(BytesIO(archive)) as files:
            sets = [f for f in files.infolist() if f.filename.lower().endswith("/set.xml")]
            if sum(each.file_size for each in sets) > _MAX_BYTES:
                raise Refusal("The set files in octgn_source are too large.")
            roots = (fromstring(files.read(each)) for each in sets)
            cards = (
                c for root in roots if root.get("gameId") == OCTGN_ID for c in root.iter("card")
            )
            printings = list(map(_printing, cards))
    except (BadZipFile, EOFError, zlib.error, ParseError, ValueError) as error:
        raise Refusal("What octgn_source names is not a zip file of OCTGN's sets.") from error
    if not printings:
        raise Refusal("What octgn_source names has no Call of Cthulhu sets.")
    return [each for each in printings if each.type not in ("Story", "Token")]


def export(
    cards: Sequence[Card], printings: Sequence[Printing], catalogue: Iterable[Card]
) -> Export:
    known = {fold(card.name) for card in catalogue}
    found: Counter[Printing] = Counter()
    missing = []
    for card, copies in sorted(Counter(cards).items(), key=lambda entry: entry[0].title):
        if printing := _match(card, printings, known):
            found[printing] += copies
        else:
            missing.append(f"{copies} {card.title}")
    deck = Element("deck", game=OCTGN_ID)
    section = SubElement(deck, "section", name="Draw Deck", shared="False")
    for printing, copies in found.items():
        SubElement(section, "card", qty=str(copies), id=str(printing.id)).text = printing.name
    indent(deck)
    text = tostring(deck, "utf-8", xml_declaration=True).decode()
    lacking = f"deck.o8d leaves out what I did not find among OCTGN's cards: {listed(missing)}."
    return Export([TextFile("deck.o8d", f"{text}\n")], _HOW_TO_USE, [lacking] * bool(missing))


def _printing(card: Element) -> Printing:
    facts = {each.get("name"): each.get("value", "") for each in card.findall("property")}
    wanted = (facts.get(name, "") for name in ("Descriptor", "Type", "Cost", "Faction"))
    return Printing(UUID(card.get("id", "")), card.get("name", ""), *wanted)


def _match(card: Card, printings: Sequence[Printing], known: Collection[str]) -> Printing | None:
    """Either side misspells some names. A near one will do if it is no other card's own."""
    name = fold(card.name)

    def likeness(printing: Printing) -> float:
        return fuzz.token_set_ratio(name, fold(printing.name))

    def is_named(printing: Printing) -> bool:
        return name in (fold(printing.name), fold(f"{printing.name} {printing.descriptor}"))

    def merit(printing: Printing) -> tuple[float, bool, float, bool]:
        return (
            likeness(printing),
            card.faction in printing.faction,
            fuzz.ratio(fold(card.subtitle), fold(printing.descriptor)),
            printing.cost == str(card.cost),
        )

    options = list(filter(is_named, printings)) or [
        each
        for each in printings
        if each.type == card.type
        and card.faction in each.faction
        and fold(each.name) not in known
        and likeness(each) >= _MISSPELT
    ]
    return max(options, key=merit, default=None)
