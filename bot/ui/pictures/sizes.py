"""The few sizes that cards are drawn at.

A small table gets a narrower picture instead of larger cards. Discord scales both to the same
width, and each card is then drawn once for all pictures.
"""

from typing import NamedTuple

MARGIN = 18
GAP = 10


class Size(NamedTuple):
    width: int
    height: int
    peek: int  # How much shows when another card overlaps this one.

    @property
    def is_strip(self) -> bool:
        return self.height == self.peek

    @property
    def is_tall(self) -> bool:
        return self.height > self.width

    @property
    def gap(self) -> int:
        return 2 if self.is_strip else GAP

    def across(self, room: int) -> int:
        return max(1, (room + self.gap) // (self.width + self.gap))

    def squeezed(self, columns: int, room: int) -> "Size":
        """Narrowed, if need be, so that `columns` fit side by side."""
        width = (room + self.gap) // columns - self.gap
        if width >= self.width:
            return self
        if not self.is_tall:
            return self._replace(width=width)
        share = width / self.width
        return Size(width, round(self.height * share), round(self.peek * max(share, 0.7)))


FULL = Size(180, 252, 92)
SHORT = Size(180, 126, 92)
STRIP = Size(233, 30, 30)
FOR_NAMES = (FULL, SHORT, STRIP)
# A shape and a number stay legible where a name would not.
FOR_SHAPES = (Size(125, 168, 70), Size(95, 124, 54))

WIDTHS = tuple(columns * (FULL.width + GAP) - GAP + 2 * MARGIN for columns in (3, 4, 5))
