"""Matching card names the way people type them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

_APOSTROPHES = re.compile("['‘’`´ʼ]")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o"})
_NEAR_ENOUGH = 75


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
