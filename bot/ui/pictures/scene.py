"""What a picture shows. A scene is built from a view, so it cannot hold a hidden card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from bot.decks.listing import Listing
from bot.engine import Area, Card, Slot
from bot.engine.values import value


class Mark(NamedTuple):
    """How a card that the player is asked about stands out."""

    number: int | None = None  # The same as beside its name in the text and the menu.
    chosen: bool = False
    barred: bool = False


@dataclass(frozen=True, slots=True)
class GridCell:
    title: str = ""  # Empty until its pick is made.
    faction: str = ""
    due: bool = False


@dataclass(frozen=True, slots=True)
class GridRow:
    number: int
    arrow: str
    cells: Sequence[GridCell]  # By seat.


@dataclass(frozen=True, slots=True)
class GridScene:
    names: Sequence[str]
    rows: Sequence[GridRow]

    @staticmethod
    def bands(seats: int) -> int:
        """How many tables it is cut into, since four columns are all that a phone can show."""
        return ceil(seats / 4)


@dataclass(frozen=True, slots=True)
class DeckScene:
    owner: str
    listing: Listing

    def describe(self) -> str:
        lines = [f"{self.owner}: {self.listing.name}"]
        for heading, entries, is_cost in self.listing.groups:
            names = "; ".join(f"{entry.copies} {entry.card.title}" for entry in entries)
            lines.append(f"{'Cost ' * is_cost}{heading}: {names}")
        return "\n".join(lines)


@value
class Scene:
    """Areas from top to bottom, with players' names already filled in."""

    areas: Sequence[Area[Slot]] = ()
    marks: Mapping[int, Mark] = field(default_factory=dict)  # By `Slot.ref`.
    spotlight: Sequence[Card | None] = ()  # Drawn large, above the areas.
    grid: GridScene | None = None  # Drawn in place of all the rest.
    deck: DeckScene | None = None  # So is this.

    def describe(self) -> str:
        """The picture in plain words, with a line for each area."""
        if self.deck:
            return self.deck.describe()
        if self.grid:
            columns = zip(self.grid.names, *(row.cells for row in self.grid.rows), strict=False)
            picks = ((name, filter(None, (c.title for c in cells))) for name, *cells in columns)
            return "\n".join(f"{name}: {'; '.join(titles) or 'none'}" for name, titles in picks)
        lines = [card.title if card else "A face-down card" for card in self.spotlight]
        return "\n".join([*lines, *map(self._describe, self.areas)])

    def _describe(self, area: Area[Slot]) -> str:
        names, face_down = [], 0
        for slot, caption in zip_longest(area.cards, area.captions[: len(area.cards)]):
            mark = slot and self.marks.get(slot.ref)
            number = f"#{mark.number} " if mark and mark.number else ""
            if slot and (slot.card or number):
                name = slot.card.title if slot.card else "face down"
                names.append(f"{number}{name} ({caption})" if caption else number + name)
            elif slot:
                face_down += 1
        names += [f"{face_down} face down"] * bool(face_down)
        return f"{', '.join(filter(None, (area.title, area.note)))}: {'; '.join(names) or 'empty'}"

    def key(self) -> str:
        """Equal for scenes that look the same."""
        if self.deck:
            return self.deck.describe()
        if self.grid:
            return repr(self.grid)

        def face(card: Card | None) -> object:
            return card and (card.title, card.set_code, card.number, card.cost, card.foil)

        areas = [
            (
                (area.title, area.note, area.shape.value, area.rows, area.captions, area.marker),
                [slot and (face(slot.card), self.marks.get(slot.ref)) for slot in area.cards],
            )
            for area in self.areas
        ]
        return repr((areas, [face(card) for card in self.spotlight]))
