"""Reading a deck list, as people type it and as deck sites write it, against a player's cards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from bot.cards.names import NAMES_WITH_SUGGESTIONS, did_you_mean, fold, search
from bot.decks.deck import Deck, DeckRules
from bot.engine import Refusal, count_of
from bot.engine.words import listed

MAX_BYTES = 100_000

_MAX_LINES = 1000
_LONGEST_LINE = 300
_PADDING = " \t\xa0,;|"  # What a spreadsheet puts round a cell.
_LEAD = re.compile(r"^(?:[-*•–]\s+|(?:faction|agenda)\s*:\s*)", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"[\"']?(?P<n>\d{1,4})(?:[.,]0+)?(?P<name>\D.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*?)(?:\s[xX×]\s?|[\t,;|]\s*\"?)(?P<n>\d{1,4})\"?")
_TIMES = re.compile(r"^\s*[x×]", re.IGNORECASE)
_PACK = re.compile(
    r"(?P<name>.*?\S)\s*+\((?P<pack>[^()]+)\)(?: +[\w★-]{1,10})?(?: +[*\[].{1,9})?\"*"
)
_HEADING = re.compile(
    r"((draw|plot|main) ?)?(deck|card|board|plot|character|location|attachment|event|agenda|faction"
    r"|creature|spell|land|instant|sorcery|sorceries|artifact|enchantment|planeswalker|support)s?"
    r"( \d+( cards)?)?"
)
_REST_HEADING = re.compile(r"(sideboard|maybeboard|(unused )?pool|unused( cards)?)( \d+( cards)?)?")
_REMARK = re.compile(r"#|//|(packs|version)\s*:", re.IGNORECASE)


class _Kind(Enum):
    CARD = auto()
    FACTION = auto()
    AGENDA = auto()
    BLANK = auto()
    HEADING = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class _Line:
    number: int
    kind: _Kind
    name: str = ""  # For an unknown line, its text.
    count: int = 1


@dataclass
class Reading:
    deck: Deck
    faults: list[str] = field(default_factory=list)  # What could not be read.
    notes: list[str] = field(default_factory=list)  # What was set aside, and why.


def read_deck(text: str, rules: DeckRules) -> Reading:
    """The agenda's naming is left open, since lists do not record it."""
    rows = [row.strip(_PADDING) for row in text.splitlines()]
    if len(rows) > _MAX_LINES:
        raise Refusal(f"That is too long for a deck list: the limit is {_MAX_LINES} lines.")
    if not any(rows):
        raise Refusal("That list is empty. Write one card on each line, as in “2 Name”.")
    names = _Names(rules)
    lines = [names.read(number, row) for number, row in enumerate(rows, 1)]
    notes: list[str] = []
    lines = _without_title(lines, rows, notes)
    end = _end_of_deck(lines, rows, rules)
    if spare := [line for line in lines[end:] if line.kind not in (_Kind.BLANK, _Kind.HEADING)]:
        notes.append(
            f"From line {spare[0].number} on, {count_of(sum(s.count for s in spare), 'card')} "
            "counted as the unused pool, and not as part of the deck."
        )
    lines = lines[:end]
    unknown = enumerate(line for line in lines if line.kind is _Kind.UNKNOWN)
    faults = [names.complaint(line, suggest=at < NAMES_WITH_SUGGESTIONS) for at, line in unknown]
    if len(factions := list(dict.fromkeys(_named(lines, _Kind.FACTION)))) > 1:
        faults.append(f"A deck has one faction, and this has {listed(factions)}.")
    if len(agendas := _named(lines, _Kind.AGENDA)) > 1:
        faults.append(f"A deck has at most one agenda, and this has {listed(agendas[:6])}.")
    return Reading(_deck_of(lines), faults, notes)


def written_out(deck: Deck, rules: DeckRules) -> str:
    """The deck as a list for its player to edit, which `read_deck` reads back."""
    cards = (f"{n} {title}" for title, n in deck.cards.items())
    return "\n".join(filter(None, [rules.factions.get(deck.faction), deck.agenda, *cards]))


class _Names:
    """Everything that a line may name."""

    def __init__(self, rules: DeckRules) -> None:
        entries = {title: (_Kind.CARD, title) for title in rules.cards}
        aliases = [
            (alias, t) for t, c in rules.cards.items() for alias in {c.name, rules.short_name(c)}
        ]
        uses = Counter(fold(alias) for alias, _ in aliases)
        short = {alias: (_Kind.CARD, title) for alias, title in aliases if uses[fold(alias)] == 1}
        entries |= {name: (_Kind.AGENDA, name) for name in rules.agendas}
        entries |= {name: (_Kind.FACTION, faction) for faction, name in rules.factions.items()}
        short |= {faction: (_Kind.FACTION, faction) for faction in rules.factions}
        self._packs = rules.packs
        self._exact = entries
        self._folded = {fold(name): entry for name, entry in (short | entries).items()}

    def read(self, number: int, row: str) -> _Line:
        if not row:
            return _Line(number, _Kind.BLANK)
        text = _LEAD.sub("", row)
        if len(row) <= _LONGEST_LINE and not (_REMARK.match(text) and text not in self._exact):
            for count, name in _counted(text):
                if found := self._find(name):
                    return _Line(number, *found, count)
        heading = _REMARK.match(text) or _HEADING.fullmatch(fold(row))
        if heading or _REST_HEADING.fullmatch(fold(row)) or re.fullmatch(r"[-=_*]+", row):
            return _Line(number, _Kind.HEADING)
        return _Line(number, _Kind.UNKNOWN, text[:_LONGEST_LINE])

    def complaint(self, line: _Line, *, suggest: bool) -> str:
        *_, (_, name) = _counted(line.name)
        start = f"Line {line.number}: “{line.name[:60]}”"
        if printing := _PACK.fullmatch(name.strip()):
            name = printing["name"]
            if self._packs and self._find(name):
                return f"{start} is from another pack. Only ({self._packs[0]}) cards are legal."
        known = list(self._exact) if suggest else []
        near = did_you_mean(known[at] for at in search(name, known, 1))
        return f"{start} is not one of the cards available.{near}"

    def _find(self, name: str) -> tuple[_Kind, str] | None:
        name = name.strip(_PADDING)
        if found := self._exact.get(name) or self._folded.get(fold(name)):
            return found
        printing = _PACK.fullmatch(name)
        if printing and (not self._packs or fold(printing["pack"]) in map(fold, self._packs)):
            return self._exact.get(printing["name"]) or self._folded.get(fold(printing["name"]))
        return None


def _counted(text: str) -> Iterator[tuple[int, str]]:
    """Each way to read a line as a count and a name. Some names begin with a number or an X."""
    if last := _COUNT_LAST.fullmatch(text):
        yield int(last["n"]), last["name"]
    else:
        yield 1, text
    if first := _COUNT_FIRST.fullmatch(text):
        yield int(first["n"]), first["name"]
        yield int(first["n"]), _TIMES.sub("", first["name"])


def _without_title(lines: list[_Line], rows: Sequence[str], notes: list[str]) -> list[_Line]:
    """ThronesDB's form opens with the deck's name, and other lists may."""
    written = [line for line in lines if line.kind is not _Kind.BLANK]
    if any(fold(row).startswith("packs ") for row in rows) and _named(written[1:], _Kind.FACTION):
        written = written[1:]
    for line in written:
        if line.kind is _Kind.HEADING:
            continue
        if line.kind is not _Kind.UNKNOWN or _COUNT_FIRST.fullmatch(line.name):
            return lines[line.number - 1 :]
        notes.append(f"Line {line.number}, “{line.name[:60]}”, counted as a title and not a card.")
    raise Refusal("That list names none of the cards. Write one on each line, as in “2 Name”.")


def _end_of_deck(lines: Sequence[_Line], rows: Sequence[str], rules: DeckRules) -> int:
    """Where the unused pool begins. A blank line may mean that, or only a new section."""
    for at, line in enumerate(lines):
        if line.kind is _Kind.HEADING and _REST_HEADING.fullmatch(fold(rows[line.number - 1])):
            return at
    written = [at for at, line in enumerate(lines) if line.kind is not _Kind.BLANK]
    gaps = [at + 1 for at, following in pairwise(written) if following > at + 1]
    agendas = [at for at, line in enumerate(lines) if line.kind is _Kind.AGENDA]
    if len(agendas) > 1:  # A pool holds the agendas that its deck does not use.
        gaps = [gap for gap in gaps if gap < agendas[1]]
        return gaps[-1] if gaps and _deck_of(lines[: gaps[-1]]).cards else len(lines)
    if len(gaps) == 1 and rules.is_full(_deck_of(lines[: gaps[0]])):
        following = next(lines[at] for at in written if at > gaps[0])
        return len(lines) if following.kind is _Kind.HEADING else gaps[0]
    return len(lines)


def _named(lines: Sequence[_Line], kind: _Kind) -> list[str]:
    return [line.name for line in lines if line.kind is kind for _ in range(min(line.count, 2))]


def _deck_of(lines: Sequence[_Line]) -> Deck:
    cards: Counter[str] = Counter()
    for line in lines:
        if line.kind is _Kind.CARD:
            cards[line.name] += line.count
    return Deck(
        cards=dict(+cards),
        faction=next(iter(_named(lines, _Kind.FACTION)), ""),
        agenda=next(iter(_named(lines, _Kind.AGENDA)), ""),
    )
