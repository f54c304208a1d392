"""Matching card names the way people type them."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.engine import Card
from bot.engine.words import listed

NAMES_WITH_SUGGESTIONS = 20  # Fuzzy matching is slow, and nobody reads further.

_APOSTROPHES = "'‘’`´ʼ"
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o"})
_NEAR_ENOUGH = 75
_A_TYPO = 80
_LONGEST_TITLE = 500  # More than a name and a subtitle may have.
_COMPARED = 64  # Letters. rapidfuzz is far slower past a machine word's bits.
_BATCH = 500


def fold(name: str) -> str:
    """A name without its case, accents and punctuation, so that look-alikes compare equal."""
    return _folded(name[:_LONGEST_TITLE])


@lru_cache(maxsize=32_768)
def _folded(name: str) -> str:
    bare = name.translate(_PLAIN_ASCII) if name.isascii() else "".join(map(_plain_letter, name))
    return " ".join(bare[:_LONGEST_TITLE].split()) or name.strip()


@lru_cache(maxsize=8192)
def _plain_letter(letter: str) -> str:
    """One at a time, since normalising a run of accents takes the square of its length."""
    parts = "" if letter in _APOSTROPHES else unicodedata.normalize("NFKD", letter).casefold()
    bare = (each for each in parts.translate(_LIGATURES) if not unicodedata.combining(each))
    return "".join(each if each.isalnum() else " " for each in bare)


_PLAIN_ASCII = {code: _plain_letter(chr(code)) or None for code in range(128)}


def search(query: str, names: Sequence[str], limit: int = 25) -> list[int]:
    """Positions of the best matches: whole names, beginnings, parts, and failing those, typos."""
    wanted, folded = fold(query), [fold(name) for name in names]
    found = [at for at, name in enumerate(folded) if wanted in name]
    found.sort(key=lambda at: (folded[at] != wanted, not folded[at].startswith(wanted)))
    return found[:limit] or _nearest(wanted, folded, fuzz.WRatio, _NEAR_ENOUGH, limit)


def closest(typed: str, cards: Sequence[Card], most: int = 3) -> list[Card]:
    """A typo in a whole name comes first, since a short name is part of almost anything."""
    typos = _nearest(fold(typed), [fold(card.name) for card in cards], fuzz.ratio, _A_TYPO, most)
    return [cards[at] for at in typos or search(typed, [card.title for card in cards], most)]


def _nearest(
    wanted: str, names: Sequence[str], scorer: Callable[..., float], cutoff: int, most: int
) -> list[int]:
    """In batches, since rapidfuzz keeps the interpreter's lock for the whole of a call."""
    scored = []
    for start in range(0, len(names), _BATCH):
        batch = [name[:_COMPARED] for name in names[start : start + _BATCH]]
        near = process.extract(
            wanted[:_COMPARED], batch, scorer=scorer, limit=most, score_cutoff=cutoff
        )
        scored += [(-score, start + at) for _, score, at in near]
    return [at for _, at in sorted(scored)[:most]]


def did_you_mean(names: Iterable[str]) -> str:
    """A sentence to follow another, or nothing."""
    return f" Did you mean {near}?" if (near := listed(names, "or")) else ""
