"""Names, counts and costs as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from bot.cards.lists.reading import MAX_COPIES, Tally, quote
from bot.engine.cards import Cost

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‘’‚ʼ´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\u202a\u202b\u202c\u202d\u202e", "")
    | {chr(0xFF10 + digit): str(digit) for digit in range(10)}
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_RUN_OF_MARKS = re.compile(r"[^\w\x00-\u02ff]{30}")
_LONGEST_TIDIED, _LONGEST_TEXT = 1000, 2000
_WHOLE = re.compile(r"\+?(\d{1,9})(?:[.,]0{1,2}|[.,]0{4,20})?")  # "1.000" could be a thousand.
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?[eE]\+0?\d")
_SYMBOL = re.compile(
    r"[{(](?P<braced>[0-9A-Z½∞]{1,7})(?:/?[0-9A-Z]){0,2}[})] ?"
    r"|(?P<bare>[2WUBRGC](?=/[WUBRGP])|\d{1,2}(?!\d)|[XYZWUBRGCS])(?:/[WUBRGP]){0,2} ?"
)
_LONGEST_COST = 200
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", "undefined"}
_YES = {"true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "vero", "foil", "etched"}
COLOURS = {"W": "White", "U": "Blue", "B": "Black", "R": "Red", "G": "Green"}


def printable(text: str) -> str:
    """Cut to the length that a card's text may have."""
    text = text.strip()[:_LONGEST_TEXT]
    return (text if text.isprintable() else _UNPRINTABLE.sub("", text)).strip()


def tidy(text: str) -> str:
    """One line, with a keyboard's quotes and spaces in place of a phone's.

    It is cut short first, at a length that is still too long for a name or a list's line.
    """
    text = " ".join(text.split(maxsplit=_LONGEST_TIDIED)[:_LONGEST_TIDIED])[:_LONGEST_TIDIED]
    return text if text.isascii() and text.isprintable() else _composed(text)


@lru_cache(maxsize=256)  # A workbook's rows can all share one text.
def _composed(text: str) -> str:
    # Normalising a run of accents takes the square of its length, so a long run is parted.
    parted = _RUN_OF_MARKS.sub(lambda run: f"{run[0]}\0", printable(text))
    composed = unicodedata.normalize("NFC", parted).replace("\0", "")
    return " ".join(composed.translate(_LOOK_ALIKES).split())


def is_nothing(text: str) -> bool:
    return text.casefold() in _NOTHING


def is_yes(text: str) -> bool:
    return text[:10].casefold() in _YES


def whole_number(text: str) -> int | None:
    if _EXPONENT.fullmatch(text):
        text = f"{Decimal(text).normalize():f}"
    found = _WHOLE.fullmatch(text.removeprefix("'"))
    return int(found[1]) if found else None


def read_count(text: str, name: str, line: int, tally: Tally) -> int:
    count = whole_number(text.strip("xX× "))
    if count is None:
        wrong = f"the count {quote(text)} is not a plain whole number from 0 to {MAX_COPIES}"
        raise tally.refusal(line, f"for {quote(name)}, {wrong}.")
    return count


def read_cost(text: str) -> Cost:
    """A number, X, or mana symbols: {2}{W}, 3WW or 1U/B. Any cost with an X in it is X.

    Raises ValueError for anything else.
    """
    if is_nothing(text):
        return None
    if (number := whole_number(text)) is not None:
        return number
    front = text.upper().split("//")[0].strip()[:_LONGEST_COST]
    symbols = [braced or bare for braced, bare in _SYMBOL.findall(front)]
    if not symbols or _SYMBOL.sub("", front) or not re.search("[{A-Z]", front):
        raise ValueError(text)
    if "X" in symbols:
        return "X"
    return sum(int(symbol) if symbol.isdecimal() else 1 for symbol in symbols)


def first_cost(name: str, written: Iterable[str], tally: Tally) -> Cost:
    """The first of a card's costs that can be read. An unclear one never stops an import."""
    unclear = ""
    for text in written:
        try:
            if (cost := read_cost(text)) is not None:
                return cost
        except ValueError:
            unclear = unclear or text
    if unclear:
        what = "Costs left out, not being a whole number, X or mana symbols"
        tally.mention(what, f"{quote(unclear)} for {quote(name)}")
    return None


def colour_name(letters: str) -> str:
    """Magic's colours as a faction: "UW" is "White-Blue"."""
    return "-".join(name for letter, name in COLOURS.items() if letter in letters) or "Colorless"


def split_type_line(line: str) -> tuple[str, tuple[str, ...]]:
    """Magic's "Creature — Elf Druid" as a type and traits. A second face is ignored."""
    kind, _, traits = line.split(" // ")[0].replace(" — ", " - ").partition(" - ")
    return kind, tuple(traits.split())


def magic_stats(mana_cost: str, power: str, toughness: str, loyalty: str, defense: str = "") -> str:
    """Such as "{1}{U} · 2/2", whichever source the card came from."""
    body = "/".join(filter(None, (power, toughness)))
    parts = (mana_cost, body, loyalty and f"Loyalty {loyalty}", defense and f"Defense {defense}")
    return " · ".join(filter(None, parts))


def is_link(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def image_link(text: str) -> str:
    return text if len(text) < 2000 and is_link(text) else ""
