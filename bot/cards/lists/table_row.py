"""A row of a table, from CSV, a workbook or JSON."""

from collections.abc import Sequence
from dataclasses import dataclass

from propcache import cached_property

from bot.cards.lists.values import tidy


@dataclass
class Row:
    line: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @cached_property
    def text(self) -> str:
        return tidy(", ".join(self.filled))


def letter(column: int) -> str:
    """A column as a spreadsheet labels it."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
