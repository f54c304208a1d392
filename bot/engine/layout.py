"""How the table is laid out, in a few shapes that both pictures and text can show."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Generic

from bot.engine.prompts import C
from bot.engine.values import value


class Shape(StrEnum):
    ROW = "row"  # Side by side, wrapping when long.
    GRID = "grid"  # Lines of the lengths in `rows`, with their columns aligned.
    RING = "ring"  # Clockwise from the top.
    STACK = "stack"  # A column in which each card overlaps the one before.
    PYRAMID = "pyramid"  # Centred lines of the lengths in `rows`; each overlaps the one before.
    PILE = "pile"  # A heap that shows its last card and its size.
    # A grid too large to read, in lines of `rows`. Its face-up cards are shown by number alone,
    # counted along the lines, so another area lists them in that order.
    MAP = "map"


class Wording(StrEnum):
    """How an area is put into words, beside its picture or in place of it."""

    NAMES = "names"
    LINES = "lines"  # A line for each card, with the facts that a player weighs it by.
    NONE = "none"  # The headline, the statuses or the narration already say as much.


@value
class Area(Generic[C]):
    """A group of cards. Neighbouring stacks, pyramids and piles are drawn side by side."""

    title: str
    cards: Sequence[C | None]  # None is a gap where a card was.
    shape: Shape = Shape.ROW
    _: KW_ONLY
    key: str = ""  # How a strategy finds the area.
    rows: Sequence[int] = ()
    captions: Sequence[str] = ()  # By position: a price, say.
    marker: int | None = None  # The position where a marker lies.
    note: str = ""  # A few words beside the title: the standing bid, who took the row.
    wording: Wording = Wording.NAMES
    worth_a_picture: bool = True  # If no area is, the view is all text.


@dataclass(frozen=True, slots=True)
class PickGrid(Generic[C]):
    """Picks made in turn: a column for each seat, and a row for each round of one pick each."""

    seats: int
    order: Sequence[int]  # The seat of every turn, made or to come.
    cards: Sequence[C]  # What each turn so far took.
    announced: bool = False  # Each pick is also posted in the channel.

    @property
    def rounds(self) -> int:
        return len(self.order) // self.seats

    @property
    def rounds_begun(self) -> int:
        return min(self.rounds, len(self.cards) // self.seats + 1)

    def turns(self, round_: int) -> range:
        return range(round_ * self.seats, (round_ + 1) * self.seats)

    def turn(self, round_: int, seat: int) -> int:
        return self.order.index(seat, round_ * self.seats)

    def arrow(self, round_: int) -> str:
        """Which way the round runs along the columns."""
        return "←" if self.order[round_ * self.seats] else "→"


@dataclass(frozen=True, slots=True)
class Sale(Generic[C]):
    """How the sealed bids on a card came out."""

    card: C
    winner: int
    price: int
    bids: tuple[int, ...]  # By seat.


@value
class Layout:
    """The table arranged for one viewer. Any card may be named: the view hides what it must."""

    headline: str
    areas: Sequence[Area] = ()
    statuses: Sequence[str] = ()  # By seat: "12 cards, 2 packs waiting".
    facts: object = None  # Whatever else the format's own strategy needs. Never a secret.
    shows_points: bool = True  # Off where points can be neither spent nor won with.
    # Cards that the viewer passed on in the pack that is now back, and that are no longer in it.
    # These alone are named though out of sight, so each must be one that the viewer saw there.
    gone: Sequence[int] = ()
    grid: PickGrid[int] | None = None  # For the board.
    sums: Sequence[str] = ()  # By seat, what its points add up from: "12 for sets + 3 unspent".
    sales: Sequence[Sale[int]] = ()  # The latest whose bids are open to all.
