"""The table: where each card lies, who can see it there, and what has just been said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from bot.engine.cards import Card
from bot.engine.own_moves import OwnLine, OwnMoves, Reason, as_own, as_public
from bot.engine.sight import EVERYONE, NOBODY, CardSight, Sight, only
from bot.engine.values import value

NEWS_KEPT = 8


def pool_of(seat: int) -> str:
    """The zone for the cards that a seat has gained."""
    return f"pool.{seat}"


@value
class Event:
    text: str
    cards: tuple[CardSight, ...]
    audience: Sight
    by: int | None = None  # The seat that has this among its own moves instead.


@dataclass(slots=True)
class Table:
    """Zones of card ids, bottom first. Wherever a card goes, it is hidden unless told otherwise."""

    seats: int
    seed: int
    draws: int = 0
    zones: dict[str, list[int]] = field(default_factory=dict)
    sight: list[Sight] = field(default_factory=list)
    news: list[Event] = field(default_factory=list)
    alerts: dict[int, int] = field(default_factory=dict)
    own_moves: dict[int, OwnMoves] = field(default_factory=dict)
    wishes: dict[int, list[int]] = field(default_factory=dict)  # By seat, most wanted first.
    # None of these is in a snapshot: cards are stored once, and the rest last for one move.
    cards: tuple[Card, ...] = ()
    said: list[Event] = field(default_factory=list)
    unreported: tuple[int, Reason | None] | None = None  # Who is moving and why, until `report`.

    def __getitem__(self, zone: str) -> tuple[int, ...]:
        return tuple(self.zones.get(zone, ()))

    def copy(self) -> "Table":
        return replace(
            self,
            zones={name: ids.copy() for name, ids in self.zones.items()},
            sight=self.sight.copy(),
            news=self.news.copy(),
            alerts=self.alerts.copy(),
            own_moves=self.own_moves.copy(),
            wishes=self.wishes.copy(),
            said=[],
            unreported=None,
        )

    def random(self) -> Random:
        """A fresh generator. The seed and a counter are all the random state there is to save."""
        self.draws += 1
        return Random(f"{self.seed}:{self.draws}")

    def add(self, cards: Iterable[Card], zone: str, seen_by: Sight = NOBODY) -> list[int]:
        """Brings new physical copies into the draft, and returns their ids."""
        first = len(self.cards)
        self.cards += tuple(cards)
        ids = list(range(first, len(self.cards)))
        self.sight += [seen_by] * len(ids)
        self.zones.setdefault(zone, []).extend(ids)
        return ids

    def move(self, cards: Iterable[int], to: str, seen_by: Sight = NOBODY) -> list[int]:
        """Puts cards on top of a zone, in the order given, from wherever they lie."""
        ids = list(cards)
        leaving = set(ids)
        for name, zone in list(self.zones.items()):
            if not leaving.isdisjoint(zone):
                self.zones[name] = [card for card in zone if card not in leaving]
        self.zones.setdefault(to, []).extend(ids)
        for card in ids:
            self.sight[card] = seen_by
        return ids

    def top(self, zone: str, count: int = 1) -> tuple[int, ...]:
        """Up to `count` cards, topmost first."""
        return self[zone][::-1][:count]

    def deal(self, source: str, to: str, count: int = 1, seen_by: Sight = NOBODY) -> list[int]:
        """Moves up to `count` cards, one at a time, from the top of `source`."""
        return self.move(self.top(source, count), to, seen_by)

    def shuffle(self, zone: str) -> None:
        self.random().shuffle(self.zones.setdefault(zone, []))
        self.hide(self[zone])

    def show(self, cards: Iterable[int], to: Sight = EVERYONE) -> None:
        for card in cards:
            self.sight[card] = Sight(self.sight[card] | to)

    def hide(self, cards: Iterable[int]) -> None:
        for card in cards:
            self.sight[card] = NOBODY

    def set_wishes(self, seat: int, cards: Sequence[int]) -> None:
        self.wishes[seat] = list(cards)
        if not cards:
            del self.wishes[seat]

    def with_sight(self, cards: Iterable[int]) -> tuple[CardSight, ...]:
        return tuple((card, self.sight[card]) for card in cards)

    def say(self, text: str, cards: Sequence[int] = ()) -> None:
        """Narrates to everyone. `{cards}` names, for each reader, only those they see right now."""
        self._narrate(Event(text, self.with_sight(cards), EVERYONE))

    def tell(self, seat: int, text: str, cards: Sequence[int] = (), *, alert: bool = False) -> None:
        """Narrates to one seat. An alert notifies them even though it is not their turn."""
        self._narrate(Event(text, self.with_sight(cards), only(seat)))
        if alert:
            self.alerts[seat] = self.alerts.get(seat, 0) + 1

    def report(
        self,
        seat: int,
        deed: str,
        cards: Sequence[int] = (),
        *,
        own: str = "",
        secret: bool = False,
    ) -> None:
        """Narrates what a seat did, such as "picked {cards}", as done by whoever really did it.

        `own` words it differently for that seat, and nobody else hears of a `secret` deed.
        """
        reason = None
        if self.unreported and self.unreported[0] == seat:
            reason, self.unreported = self.unreported[1], None
            if reason is None:
                self.start_afresh(seat)
        line = OwnLine(as_own(own or deed, reason), self.with_sight(cards), reason)
        if reason is Reason.BOT:
            self.own_moves.pop(seat, None)
        else:
            self.own_moves[seat] = self.own_moves.get(seat, OwnMoves()).plus(line)
        if secret:
            self.said.append(Event(line.text, line.cards, only(seat)))
        else:
            self._narrate(Event(as_public(seat, deed, reason), line.cards, EVERYONE, seat))

    def start_afresh(self, seat: int) -> None:
        """Forgets what only this seat was told."""
        self.own_moves.pop(seat, None)
        private = only(seat)
        self.news = [event for event in self.news if event.audience != private]

    def _narrate(self, event: Event) -> None:
        self.said.append(event)
        self.news.append(event)
        # Trimmed by audience, or a vanishing public line would show that a private one came.
        same = [at for at, old in enumerate(self.news) if old.audience == event.audience]
        if len(same) > NEWS_KEPT:
            del self.news[same[0]]
