"""A row of a table, from CSV, a workbook or JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.lists.values import tidy


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return tidy(", ".join(self.filled))


def letter(column: int) -> str:
    """A column as a spreadsheet labels it."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
