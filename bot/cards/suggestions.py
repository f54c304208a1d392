"""The cards that someone may have meant by a name that matches none."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from bot.cards.names import fold, search
from bot.engine import Card

_A_TYPO = 80


def closest(typed: str, cards: Sequence[Card], most: int = 3) -> list[Card]:
    """A typo in a whole name comes first, since a short name is part of almost anything."""
    names = [fold(card.name) for card in cards]
    typos = process.extract(fold(typed), names, scorer=fuzz.ratio, limit=most, score_cutoff=_A_TYPO)
    found = [at for _, _, at in typos] or search(typed, [card.title for card in cards], most)
    return [cards[at] for at in found]
