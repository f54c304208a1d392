"""One row of cards for each player, who takes a whole row and is then done."""

from collections.abc import Sequence
from typing import Any

from bot.engine import Act, Area, count_of
from bot.formats.methods.common.drafter import Drafter
from bot.formats.methods.common.method import Method
from bot.formats.methods.common.phase import Phase, ProgressT


def row(index: int) -> str:
    return f"row.{index}"


def rows_left(phase: Phase[Any]) -> dict[int, tuple[int, ...]]:
    return {at: cards for at in range(phase.players) if (cards := phase.table[row(at)])}


def lacks_row(phase: Phase[Any], seat: int) -> bool:
    return not phase.progress.gained[seat]


def take_offers(phase: Phase[Any]) -> list[Act]:
    rows = rows_left(phase).items()
    return [Act("take", f"Take row {at + 1}", cards, arg=at) for at, cards in rows]


def take_row(phase: Phase[Any], seat: int, index: int, price: int = 0) -> Sequence[int]:
    cards = phase.table[row(index)]
    return phase.give(seat, cards, f"took row {index + 1} ({{cards}})", price=price)


def end_turn(phase: Phase[Any], seat: int) -> None:
    phase.pass_turn(seat, lambda other: lacks_row(phase, other))


def best_row_stands_out(drafter: Drafter, margin: float) -> bool:
    """Whether the bot would lose more than `margin` if its row were left to chance."""
    rows = [offer.cards for _, offer in drafter.offers("take")]
    return max(map(drafter.worth, rows)) - drafter.usual(rows) > margin


class RowMethod(Method[ProgressT]):
    def areas(self, phase: Phase[ProgressT], viewer: int | None) -> Sequence[Area]:
        rows = rows_left(phase).items()
        return [Area(f"Row {at + 1}", cards, key=row(at)) for at, cards in rows]

    def status(self, phase: Phase[ProgressT], seat: int) -> str:
        gained = phase.progress.gained[seat]
        return f"done: took {count_of(gained, 'card')}" if gained else "no row yet"
