"""Text that rules write without knowing players' names or who will read it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine.cards import Card

_PLACEHOLDER = re.compile(r"\{seat(\d+)\}|\{cards\}")


def who(seat: int) -> str:
    """Stands for a player's name in any text that a format writes."""
    return f"{{seat{seat}}}"


def count_of(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def span(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else f"exactly {numbers[0]}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def name_cards(cards: Sequence[Card | None]) -> str:
    """Names the cards that the reader can see, and counts the rest."""
    titles = Counter(card.title for card in cards if card)
    parts = [title if copies == 1 else f"{copies}× {title}" for title, copies in titles.items()]
    if hidden := len(cards) - titles.total():
        parts.append("a face-down card" if hidden == 1 else f"{hidden} face-down cards")
    return listed(parts) or "nothing"


def fill(text: str, names: Sequence[str], cards: Sequence[Card | None] = ()) -> str:
    """Replaces the placeholders in one pass, so that a name is never read as one."""

    def value(found: re.Match[str]) -> str:
        if found[1] is None:
            return name_cards(cards)
        return names[int(found[1])] if int(found[1]) < len(names) else found[0]

    return _PLACEHOLDER.sub(value, text) if "{" in text else text


class Line(NamedTuple):
    """A line of narration as one reader may know it."""

    text: str
    cards: tuple[Card | None, ...] = ()
    notable: bool = False  # Done for this reader, or told to them alone: they must not miss it.
    old: bool = False  # From before this reader's last press.

    def read(self, names: Sequence[str]) -> str:
        return fill(self.text, names, self.cards)
