"""The one projection of a game for a seat or for the public. Nothing else may leave the engine."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, cast, overload

from bot.engine.cards import Card, Origin
from bot.engine.layout import Area, PickGrid, Sale, Shape
from bot.engine.long_rows import Spread
from bot.engine.own_moves import OwnMoves
from bot.engine.prompts import Offer, Prompt
from bot.engine.sight import EVERYONE, CardSight, includes
from bot.engine.table import Event, Table
from bot.engine.values import value
from bot.engine.words import Line, count_of

MOST_WISHES = 15
FACE_UP = "on the table"


class Slot(NamedTuple):
    card: Card | None  # None when it is face down to this viewer.
    ref: int  # Links an offer's card to its place in the areas. It lasts for this view only.


@dataclass(frozen=True, slots=True)
class SpreadSlots(Sequence[Slot]):
    """The slots of a `Spread`, made as they are read."""

    _spread: Spread
    _cards: tuple[Card, ...] = field(repr=False)  # The table's. A spread is seen by everyone.

    def __len__(self) -> int:
        return len(self._spread)

    @overload
    def __getitem__(self, at: int) -> Slot: ...
    @overload
    def __getitem__(self, at: slice) -> list[Slot]: ...
    def __getitem__(self, at: int | slice) -> Slot | list[Slot]:
        if isinstance(at, slice):
            return list(map(self._slot, self._spread[at]))
        return self._slot(self._spread[at])

    def __iter__(self) -> Iterator[Slot]:
        return map(self._slot, self._spread)

    @property
    def whole(self) -> Sequence[Card]:
        """All that was laid out, whether taken since or not."""
        return self._cards[: self._spread.untaken.of]

    def position(self, card: int) -> int | None:
        """Where a card of `whole` lies, if it is still here."""
        return self._spread.position(card)

    def _slot(self, card: int) -> Slot:
        return Slot(self._cards[card], -2 - card)  # Below every ref that `Projection` gives.


class Wish(NamedTuple):
    card: Card
    source: str  # FACE_UP, or words for a pack, such as "from pick 3".


@dataclass(frozen=True, slots=True)
class WishList:
    """All that a seat may know for picking ahead."""

    wishes: Sequence[Wish]  # Most wanted first.
    sources: Mapping[str, Sequence[Card]]  # What it may wish for now, with what it has.
    by_rows: bool  # The face-up cards are taken several at a time.

    def others(self) -> Iterator[Wish]:
        """Every copy that is not yet wished for."""
        wished = Counter(self.wishes)
        for source, cards in self.sources.items():
            for wish in (Wish(card, source) for card in cards):
                if wished[wish]:
                    wished[wish] -= 1
                else:
                    yield wish


@value
class View:
    seat: int | None
    headline: str
    areas: Sequence[Area[Slot]]
    statuses: Sequence[str]
    points: Sequence[int] | None
    waiting: Sequence[int]  # The seats that the draft is waiting for.
    prompt: Prompt[Slot] | None
    pool: Sequence[Card | None]
    news: Sequence[Line]  # Oldest first, without the viewer's own moves.
    options: Any
    origin: Origin
    facts: object = None
    # The viewer's last press and all that was done for them since, oldest first. Show every line.
    own_moves: Sequence[Line] = ()
    gone: Sequence[Card] = ()  # Taken from this pack since the viewer passed it on, by title.
    grid: PickGrid[Card | None] | None = None
    sums: Sequence[str] = ()  # By seat, once there is a score: what `points` add up from.
    sales: Sequence[Sale[Card | None]] = ()
    wishes: Sequence[Card] = ()

    def score(self, seat: int) -> str:
        """As its sum where it is one, and empty where no points are shown."""
        if not self.points:
            return ""
        return " = ".join([*self.sums[seat : seat + 1], count_of(self.points[seat], "point")])

    def area(self, key: str) -> Area[Slot]:
        return next(area for area in self.areas if area.key == key)


def faces(slots: Iterable[Slot | None]) -> list[Card]:
    """The cards that can be read among some slots."""
    return list(each_face(slots))


def each_face(slots: Iterable[Slot | None]) -> Iterator[Card]:
    """For a question that the first few may settle: the slots can be those of a whole list."""
    return (slot.card for slot in slots if slot and slot.card)


@dataclass(slots=True)
class Projection:
    """Swaps ids for what a seat, or the public (None), may know. Other cards become anonymous."""

    table: Table
    viewer: int | None
    _slots: dict[int, Slot] = field(default_factory=dict)

    def area(self, real: Area) -> Area[Slot]:
        cards: Sequence[Slot | None]
        if isinstance(real.cards, Spread):
            cards = SpreadSlots(real.cards, self.table.cards)
        elif real.shape is Shape.PILE and real.cards and real.cards[-1] is not None:
            # Buried cards get no ref, or an offer would show how deep its card lies.
            cards = [*[Slot(None, -1)] * (len(real.cards) - 1), self._slot(real.cards[-1])]
        else:
            cards = [None if card is None else self._slot(card) for card in real.cards]
        return replace(cast("Area[Slot]", real), cards=cards)

    def grid(self, real: PickGrid[int]) -> PickGrid[Card | None]:
        cards = self.cards(self.table.with_sight(real.cards))
        return PickGrid(real.seats, real.order, cards, real.announced)

    def sale(self, real: Sale[int]) -> Sale[Card | None]:
        [card] = self.cards(self.table.with_sight([real.card]))
        return Sale(card, real.winner, real.price, real.bids)

    def prompt(self, real: Prompt) -> Prompt[Slot]:
        offers, about = list(map(self._offer, real.offers)), list(map(self._slot, real.about))
        return replace(cast("Prompt[Slot]", real), offers=offers, about=about)

    def cards(self, cards: Iterable[CardSight]) -> tuple[Card | None, ...]:
        known = self.table.cards
        return tuple(known[card] if includes(sight, self.viewer) else None for card, sight in cards)

    def narration(self, events: Iterable[Event]) -> list[Line]:
        told = [event for event in events if includes(event.audience, self.viewer)]
        own = [at for at, e in enumerate(told) if e.by is not None and e.by == self.viewer]
        moves = self._own_moves().moves
        pressed = own[-moves] if 0 < moves <= len(own) else 0
        return [
            Line(event.text, self.cards(event.cards), event.audience != EVERYONE, at < pressed)
            for at, event in enumerate(told)
            if at not in own
        ]

    def own_moves(self) -> list[Line]:
        lines = self._own_moves().told()
        return [Line(each.text, self.cards(each.cards), each.reason is not None) for each in lines]

    def gone(self, cards: Iterable[int]) -> list[Card]:
        """Sorted, since the order in which they went would tell who took which."""
        return sorted((self.table.cards[card] for card in cards), key=lambda card: card.title)

    def _own_moves(self) -> OwnMoves:
        own = None if self.viewer is None else self.table.own_moves.get(self.viewer)
        return own or OwnMoves()

    def _offer(self, real: Offer) -> Offer[Slot]:
        offer = cast("Offer[Slot]", real)
        if isinstance(real.cards, Spread):
            return replace(offer, cards=SpreadSlots(real.cards, self.table.cards))
        return replace(offer, cards=list(map(self._slot, real.cards)))

    def _slot(self, card: int) -> Slot:
        if card not in self._slots:
            visible = includes(self.table.sight[card], self.viewer)
            self._slots[card] = Slot(self.table.cards[card] if visible else None, len(self._slots))
        return self._slots[card]
