"""Reads VTES decks: plain names, Lackey, JOL, VDB text and links, and tournament reports.

The first call loads the catalogue, so call these off the event loop.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from bot.cards.names import NAMES_WITH_SUGGESTIONS, closest, fold
from bot.cards.sources import Problem
from bot.engine import Card, Refusal
from bot.games.vtes.exports import in_crypt
from bot.games.vtes.sources.catalogue import catalogue

_LINES_SAMPLED = 200
_LONGEST_LINE = 500
_LONGEST_LINK = 50_000  # It could hold every card of the game.
_MOST_NAMES = 20_000  # In links, and in lines with commas, which past it are read as one name.
_LONGEST_MARK, _MOST_MARKS = 20, 3

_TYPE = (
    "crypt|library|vampires?|imbued|masters?|actions?|action modifiers?|political actions?|ally|"
    "allies|equipment|retainers?|reactions?|combat|events?|powers?|convictions?"
)
_HEADING = re.compile(rf"(?:{_TYPE})(?: ?/ ?(?:{_TYPE}))*:? ?(?:[(\[]\d.*|\d+)?:?", re.IGNORECASE)
_DECK_BEGINS = re.compile(r"\s*(?:crypt|library):? *[(\[]\d+ (?:cards|vampires)", re.IGNORECASE)
_REMARK = re.compile(
    r"#|//|--|[-=_*—–\s]+$|(?:deck name|name|author|created by|description):", re.IGNORECASE
)
_COMMENT = re.compile(r" (?:--|—|//|#).*")
_VDB_LINK = re.compile(r"\s*https://vdb\.im/\S*#((?:\d{6}=\d{1,3};?)+)\s*")
_COUNTS = (
    re.compile(r"(?P<count>\d{1,5}) ?[x×*] ?(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<count>\d{1,5}) (?P<name>.+)"),
    re.compile(r"(?P<name>.+) [x×] ?(?P<count>\d{1,5})", re.IGNORECASE),
    re.compile(r"\d{1,3}[.)] ?(?P<name>.+)(?P<count>)"),  # A numbered list, not a count.
)
_CRYPT_COLUMNS = re.compile(r"(?P<name>.+?) \d{1,2} .*?(?:: ?G?(?P<group>\d|ANY))?", re.IGNORECASE)
_MARK = re.compile(
    r"[ (\[,]+(?:g(?:roup)? ?(?P<group>\d)|(?P<adv>adv(?:anced)?))[)\]]?$", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    card: Card
    count: int


@dataclass(slots=True)
class Deck:
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # Lines that gave no card.
    guesses: list[Problem] = field(default_factory=list)  # Lines that may mean another version.

    @property
    def cards(self) -> Counter[Card]:
        """The crypt first."""
        counts: Counter[Card] = Counter()
        for entry in sorted(self.entries, key=lambda entry: not in_crypt(entry.card)):
            counts[entry.card] += entry.count
        return +counts


@dataclass(frozen=True, slots=True)
class _Match:
    name: str
    count: int | None
    cards: list[Card]


def looks_like_vtes(text: str) -> bool:
    """Whether most of the lines that should be cards are VTES cards."""
    known = [bool(_match(line).cards) for _, line in islice(_card_lines(text), _LINES_SAMPLED)]
    return 2 * sum(known) > len(known)


def read_deck(text: str) -> Deck:
    deck = Deck()
    for number, line in _card_lines(text):
        match = _match(line)
        count = 1 if match.count is None else match.count
        if not match.cards:
            near = _near(match.name) if len(deck.problems) < NAMES_WITH_SUGGESTIONS else ()
            cause = f"there is no VTES card called “{match.name}”."
            deck.problems.append(Problem(number, match.name, cause, near, count))
            continue
        first, *others = match.cards
        # Deck tools always write a count, and mark every version of a vampire but the oldest.
        if others and (match.count is None or others[0].name != first.name):
            cause = f"“{match.name}” could be more than one card."
            versions = tuple(catalogue().by_name.get(fold(match.name), match.cards))
            deck.problems.append(Problem(number, match.name, cause, versions, count))
            continue
        if others:
            cause = f"“{match.name}” was read as {first.title}."
            deck.guesses.append(Problem(number, match.name, cause, tuple(others), count))
        deck.entries.append(Entry(number, first, count))
    return deck


def _card_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not headings, comments or a tournament report's preamble."""
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    begins = next((at for at, line in enumerate(lines) if _DECK_BEGINS.match(line)), 0)
    linked = parted = 0
    for number, raw in enumerate(lines[begins:], begins + 1):
        if len(raw) <= _LONGEST_LINK and (link := _VDB_LINK.fullmatch(raw)):
            if (linked := linked + link[1].count("=")) > _MOST_NAMES:
                raise Refusal(f"Line {number}: links may name at most {_MOST_NAMES:,} cards.")
            for card_id, count in re.findall(r"(\d+)=(\d+)", link[1]):
                card = catalogue().by_id.get(card_id)
                yield number, f"{count} {card.title if card else card_id}"
            continue
        line = " ".join(raw.split(maxsplit=_LONGEST_LINE))[:_LONGEST_LINE].lstrip("•·").strip()
        if line and not _REMARK.match(line) and not _HEADING.fullmatch(line):
            parts = _parts_of(line) if parted < _MOST_NAMES else []
            parted += len(parts)
            several = sum(bool(_match(part).cards) for part in parts) > 1
            yield from ((number, name) for name in (parts if several else [line]))


def _parts_of(line: str) -> list[str]:
    """People also type several names on one line, though a name may itself hold a comma."""
    parts = [part.strip() for part in line.split(";" if ";" in line else ",") if part.strip()]
    return parts if len(parts) > 1 and not _match(line).cards else []


def _match(line: str) -> _Match:
    """Tries the whole line first, since names such as 419 Operation look like counts."""
    readings: list[tuple[str, int | None]] = []
    for text in dict.fromkeys((line, _COMMENT.sub("", line))):
        counted = [found for pattern in _COUNTS if (found := pattern.fullmatch(text))]
        readings.append((text, None))
        readings += [(f["name"], int(f["count"]) if f["count"] else None) for f in counted]
    for name, count in readings:
        if cards := _versions(name):
            return _Match(name, count, cards)
    name, count = readings[-1]
    for text, copies in reversed(readings):
        if columns := _CRYPT_COLUMNS.fullmatch(text):
            cards = _versions(columns["name"], columns["group"])
            if cards and in_crypt(cards[0]):
                return _Match(columns["name"], copies, cards)
            if columns["group"] and text == name:
                name = columns["name"]
    return _Match(name, count, [])


def _versions(name: str, group: str | None = None) -> list[Card]:
    """The cards that a name fits, given its marks: "Theo Bell (G2 ADV)"."""
    advanced = False
    for _ in range(_MOST_MARKS):
        mark = _MARK.search(name, max(0, len(name) - _LONGEST_MARK))
        if not mark or fold(name) in catalogue().by_name:
            break
        name, group, advanced = (
            name[: mark.start()],
            mark["group"] or group,
            bool(mark["adv"]) or advanced,
        )
    cards = catalogue().by_name.get(fold(name), [])
    if group:
        cards = [card for card in cards if card.details.get("group") in (group, "ANY")]
    exact = [card for card in cards if ("advanced" in card.details) == advanced]
    return exact if advanced else exact or cards


def _near(name: str) -> tuple[Card, ...]:
    return tuple(closest(name, catalogue().crypt + catalogue().library))
