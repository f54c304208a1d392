"""What a reader returns, and the limits that every reader keeps to."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import ValidationError

from bot.cards.variants import told_apart
from bot.engine import Card, CardList, Refusal, count_of
from bot.engine.cards import PackPlan
from bot.engine.words import listed

MAX_BYTES = 5_000_000
MAX_JSON_BYTES = 4 * MAX_BYTES  # A cube or a set from a service describes each card at length.
MAX_LINES = 20_000
MAX_SPARSE_LINES = 10 * MAX_LINES  # With a table's empty rows, and lines within its cells.
MAX_COPIES = 100_000
MAX_DEPTH = 20
MAX_TEXT = 4 * MAX_BYTES  # Written out for each card, where a file has a text once for many.
TOO_LARGE = f"A card list may be at most {MAX_BYTES // 10**6} MB"
TOO_LONG = f"A card list may have at most {MAX_LINES:,} lines, and this one has more."
TOO_WORDY = (
    f"A list's cards may have at most {MAX_TEXT // 10**6} MB of text in all, and these have more."
)
TOO_DEEP = f"That file is nested more than {MAX_DEPTH} levels deep, which no card list is."
NOT_CARDS = "Not read as cards"
CUBE_COBRA_EXPORT = "a Cube Cobra export"
_MAX_NAME = 200
CELL_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,6}[!?])")


@dataclass(frozen=True)
class Reading:
    cards: tuple[Card, ...]  # One entry per copy.
    kind: str  # What the file turned out to be, such as "a spreadsheet".
    warnings: tuple[str, ...] = ()
    left_out: int = 0  # Copies. The warnings say why.
    name: str = ""
    game: str = ""
    packs: PackPlan | None = None
    starter: tuple[Card, ...] = ()  # Its cards are among `cards`, but are never dealt.
    complete: bool = False  # Its cards came with all their facts.
    stand_ins: bool = False  # Its facts are put in Magic's terms, whatever the game.

    @property
    def different(self) -> list[Card]:
        # Copies are mostly one object, which is far quicker to tell than equal facts.
        return list(dict.fromkeys({id(card): card for card in self.cards}.values()))

    def as_list(self, name: str) -> CardList:
        starter = set(self.starter)
        dealt = tuple(card for card in self.cards if card not in starter) if starter else self.cards
        return told_apart(
            CardList(name=name, game=self.game, cards=dealt, packs=self.packs, starter=self.starter)
        )

    def warned(self, *warnings: str) -> "Reading":
        return replace(self, warnings=(*self.warnings, *warnings))

    def with_cards(self, change: Callable[[Card], Card]) -> "Reading":
        """Changes each different card once, in the list and on its sheets alike."""
        changed = {card: change(card) for card in self.different}
        packs = self.packs
        if packs:
            sheets = {name: tuple(map(changed.get, s, s)) for name, s in packs.sheets.items()}
            packs = packs.model_copy(update={"sheets": sheets})
        return replace(self, cards=tuple(changed[card] for card in self.cards), packs=packs)


class RatingCell(NamedTuple):
    title: str
    text: str
    place: str  # Such as "line 4".


class Tally:
    """Gathers a list's cards, and whatever its owner should be told."""

    def __init__(self, place: str = "Line") -> None:
        self.cards: list[Card] = []
        self.ratings: list[RatingCell] = []  # What one means depends on the others.
        self._place = place
        self._spellings: dict[str, str] = {}
        self._left_out: Counter[str] = Counter()
        self._remarks: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, card: Card, copies: int, line: int) -> None:
        if len(card.name) > _MAX_NAME:
            raise self.refusal(line, f"{quote(card.name)} is too long for a card's name.")
        if CELL_ERROR.fullmatch(card.name):
            raise self.refusal(line, f"the name is a spreadsheet's error, {card.name}.")
        if len(self.cards) + copies > MAX_COPIES:
            raise self.refusal(line, f"a list may hold at most {MAX_COPIES:,} cards.")
        if not copies:
            self.remark("Skipped, with a count of 0", line, card.name)
        spelling = self._spellings.setdefault(card.name.casefold(), card.name)
        if spelling != card.name:
            card = card.model_copy(update={"name": spelling})
        self.cards += [card] * copies

    def rate(self, card: Card, text: str, line: int) -> None:
        self.ratings.append(RatingCell(card.title, text, f"{self._place.lower()} {line}"))

    def leave_out(self, section: str, copies: int) -> None:
        self._left_out[section] += copies

    def remark(self, what: str, line: int, text: str) -> None:
        """Remarks of one kind become one warning."""
        self.mention(what, f"{quote(text)} ({self._place.lower()} {line})")

    def mention(self, what: str, item: str) -> None:
        self._remarks[what].append(item)

    def refusal(self, line: int, cause: str) -> Refusal:
        return Refusal(f"{self._place} {line}: {cause}")

    def reading(self, kind: str, game: str = "") -> Reading:
        warnings = [f"{what}: {some(items)}." for what, items in self._remarks.items()]
        if self._left_out:
            parts = (f"{count_of(n, 'card')} in {quote(s)}" for s, n in self._left_out.items())
            warnings.insert(0, f"Left out: {some(parts)}.")
        if not self.cards:
            raise Refusal(" ".join(["That list has no cards to draft.", *warnings[:2]]))
        return Reading(tuple(self.cards), kind, tuple(warnings), self._left_out.total(), game=game)


def size_limit(filename: str) -> int:
    """For deciding, before a file is read, how much of it to take."""
    return MAX_JSON_BYTES if filename.lower().endswith(".json") else MAX_BYTES


def check_length(text: str) -> None:
    if text.rstrip().count("\n") >= MAX_LINES:
        raise Refusal(TOO_LONG)


def invalid(place: str, error: ValidationError, *within: str) -> Refusal:
    """Names the first wrong field. `within` are the keys that lead to what was validated."""
    problem = error.errors()[0]
    where = ".".join(map(str, (*within, *problem["loc"])))
    return Refusal(f"In {place}, {quote(where)} is wrong: {problem['msg']}.")


def quote(text: str) -> str:
    return f"“{text[:59]}…”" if len(text) > 60 else f"“{text}”"


def some(items: Iterable[str], most: int = 8) -> str:
    every = list(dict.fromkeys(items))
    return listed(every if len(every) <= most else [*every[:most], f"{len(every) - most:,} more"])
