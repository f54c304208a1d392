"""Matching card names the way people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.engine import Card
from bot.engine.words import listed

_APOSTROPHES = re.compile("['‘’`´ʼ]")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o"})
_NEAR_ENOUGH = 75
_A_TYPO = 80


@lru_cache(maxsize=32_768)
def fold(name: str) -> str:
    """A name without its case, accents and punctuation, so that look-alikes compare equal."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", name)).casefold()
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", bare.translate(_LIGATURES))) or name.strip()


def search(query: str, names: Sequence[str], limit: int = 25) -> list[int]:
    """Positions of the best matches: whole names, beginnings, parts, and failing those, typos."""
    wanted, folded = fold(query), [fold(name) for name in names]
    found = [at for at, name in enumerate(folded) if wanted in name]
    found.sort(key=lambda at: (folded[at] != wanted, not folded[at].startswith(wanted)))
    if found:
        return found[:limit]
    near = process.extract(
        wanted, folded, scorer=fuzz.WRatio, limit=limit, score_cutoff=_NEAR_ENOUGH
    )
    return [at for _, _, at in near]


def closest(typed: str, cards: Sequence[Card], most: int = 3) -> list[Card]:
    """A typo in a whole name comes first, since a short name is part of almost anything."""
    names = [fold(card.name) for card in cards]
    typos = process.extract(fold(typed), names, scorer=fuzz.ratio, limit=most, score_cutoff=_A_TYPO)
    found = [at for _, _, at in typos] or search(typed, [card.title for card in cards], most)
    return [cards[at] for at in found]


def did_you_mean(names: Iterable[str]) -> str:
    """A sentence to follow another, or nothing."""
    return f" Did you mean {near}?" if (near := listed(names, "or")) else ""
