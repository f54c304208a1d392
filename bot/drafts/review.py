"""One seat's draft, move by move, as a reader may know it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine import AnyGame, Card, Reason
from bot.engine.game import Played, spelled_out
from bot.engine.sight import EVERYONE, CardSight, Sight, includes, only
from bot.engine.words import Line
from bot.games import model_for

_THIRD_PERSON = {"You": "They", "Your": "Their", "your": "their", "you": "them"}
_SECOND_PERSON = re.compile(rf"\b({'|'.join(_THIRD_PERSON)})\b")
_BY_BOTS = (Reason.BOT, Reason.AUTOPILOT, Reason.TIME_BOT, Reason.HOST_BOT)


class Taker(NamedTuple):
    seat: int
    move: int  # Among that seat's own, from 0.


@dataclass(frozen=True, slots=True)
class Offered:
    card: Card | None
    taken: bool
    went_to: Taker | None = None  # Known once the draft is released.


@dataclass(frozen=True, slots=True)
class Summary:
    kind: str
    took: tuple[Card | None, ...]
    swapped: tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class BotChoice:
    label: str  # Empty if it is the same as the player's.
    cards: tuple[Card, ...] = ()
    number: int | None = None
    estimated: bool = False  # From the cards alone, since the rest of the position is not stored.


@dataclass(frozen=True, slots=True)
class Review:
    """One move among all of a seat's. Like a view, it leads back to no game."""

    seat: int
    moves: Sequence[Summary]
    at: int
    offered: Sequence[Offered]
    told: Sequence[Line]
    remark: str  # Who made the move, where the narration does not say.
    bot_choice: BotChoice | None

    @property
    def pool(self) -> list[Card | None]:
        """What the seat had taken before this move."""
        return [card for move in self.moves[: self.at] for card in move.took]


def review(
    game: AnyGame, moves: Iterable[Played], seat: int, at: int, reader: int | None, released: bool
) -> Review | None:
    """None if the seat has made no move. Past either end, `at` gives the first or the last."""
    record = _Record(moves, seat, max(0, at))
    if (move := record.shown) is None:
        return None
    known = _Knowledge(game, reader, released)
    # Which card was taken may be a secret even where all of them were seen.
    took = {c for (c, _), face in zip(move.took, known.taken(move.took), strict=True) if face}
    took |= {c for c, _ in move.swapped if known.card(c, dict(move.before)[c])}
    went_to = record.later_takers if released else {}
    found = Review(
        seat,
        [Summary(own.kind, known.taken(own.took), known.cards(own.swapped)) for own in record.own],
        min(max(0, at), len(record.own) - 1),
        [Offered(known.card(c, sight), c in took, went_to.get(c)) for c, sight in move.before],
        list(_narration(move, known)),
        _remark(move) if released or reader == seat else "",
        None,
    )
    return replace(found, bot_choice=_bot_choice(game, move, found.pool)) if released else found


class _Record:
    """What one pass over the moves keeps. Together they can run to hundreds of megabytes."""

    def __init__(self, moves: Iterable[Played], seat: int, at: int) -> None:
        self.own: list[Played] = []
        self.later_takers: dict[int, Taker] = {}
        earlier: list[Played] = []
        shown, turns, before_shown = None, Counter[int](), 0
        for move in moves:
            brief = Played(move.seat, move.kind, (), move.took, (), swapped=move.swapped)
            if not move.optional:
                if move.seat == seat:
                    self.own.append(brief)
                if move.seat == seat and turns[seat] <= at:
                    shown, before_shown, self.later_takers = move, len(earlier), {}
                else:
                    for card, _ in move.took:
                        self.later_takers.setdefault(card, Taker(move.seat, turns[move.seat]))
                turns[move.seat] += 1
            earlier.append(brief)
        self.shown = shown and [*spelled_out([*earlier[:before_shown], shown])][-1]


class _Knowledge:
    """What the reader saw at the time, less those of their own cards that are hidden for now."""

    def __init__(self, game: AnyGame, reader: int | None, released: bool) -> None:
        self.reader, self.released, self._cards = reader, released, game.table.cards
        pool = game.table.with_sight(() if reader is None else game.format.pool(game, reader))
        self._held = {card for card, sight in pool if includes(sight, reader)}
        self._hidden = {card for card, _ in pool} - self._held

    def card(self, card: int, sight: Sight) -> Card | None:
        seen = includes(sight, self.reader) and card not in self._hidden
        return self._cards[card] if seen or self.released else None

    def cards(self, cards: Iterable[CardSight]) -> tuple[Card | None, ...]:
        return tuple(self.card(*each) for each in cards)

    def taken(self, cards: Iterable[CardSight]) -> tuple[Card | None, ...]:
        """A card that they took unseen is known once it shows in their pool."""
        return self.cards((c, EVERYONE if c in self._held else sight) for c, sight in cards)


def _narration(move: Played, known: _Knowledge) -> Iterator[Line]:
    addressed = known.reader == move.seat and move.reason is not Reason.BOT
    for event in move.said:
        if event.audience == EVERYONE:
            yield Line(event.text, known.cards(event.cards))
        elif event.audience == only(move.seat) and (known.released or known.reader == move.seat):
            third = _SECOND_PERSON.sub(lambda word: _THIRD_PERSON[word[0]], event.text)
            yield Line(event.text if addressed else third, known.cards(event.cards))


def _remark(move: Played) -> str:
    if move.reason is Reason.BOT:
        return "A bot made this move."
    return "This move was made automatically." if move.automatic and not move.reason else ""


def _bot_choice(game: AnyGame, move: Played, pool: Sequence[Card | None]) -> BotChoice | None:
    cards = game.table.cards
    if advice := move.advice:
        return BotChoice(advice.label, tuple(cards[c] for c in advice.cards), advice.number)
    seen = {card: cards[card] for card, sight in move.before if includes(sight, move.seat)}
    took = [seen.pop(card) for card, _ in move.took if card in seen]
    if not took or move.reason in _BY_BOTS:
        return None
    rivals = [c for c in seen.values() if game.format.on_equal_terms(move.kind, took[0], c)]
    if not rivals:
        return None
    score = model_for(game.origin).scorer([card for card in pool if card])
    best = sorted([*took, *rivals], key=score, reverse=True)[: len(took)]
    same = Counter(best) == Counter(took)
    estimated = move.kind not in game.format.plain_kinds
    return BotChoice("" if same else "Pick", tuple(best), estimated=estimated)
