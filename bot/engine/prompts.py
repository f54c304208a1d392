"""What a seat may do now, and its answer.

Formats fill prompts with card ids. A view holds the same prompts with slots in their place.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from operator import attrgetter
from typing import ClassVar, Generic

from typing_extensions import TypeVar

from bot.engine.cards import Card
from bot.engine.errors import Refusal
from bot.engine.own_moves import Reason
from bot.engine.values import value
from bot.engine.words import count_of

C = TypeVar("C", default=int)

_is_optional = attrgetter("optional")

GIVE = "give"  # The kind of a pick that puts a card back.


@value
class _Offer(Generic[C]):
    kind: str  # The move's name in the log, which everyone may read: never put a secret in it.
    label: str  # The verb on its button.
    cards: Sequence[C] = ()
    _: KW_ONLY
    arg: int = 0  # Tells apart offers of one kind: which row, which throw.
    optional: bool = False  # A side move: nobody waits for it, and no bot or clock makes it.


@value
class Act(_Offer[C]):
    """An action. With `cards` (a row to take) or `confirm`, it is shown before it counts."""

    _: KW_ONLY
    confirm: str = ""
    destructive: bool = False

    @property
    def asks_first(self) -> bool:
        """However it is given: by a button, by a command or by typing."""
        return bool(self.confirm) or self.destructive


@value
class Pick(_Offer[C]):
    """Choose exactly `count` of `cards`, face up or not. They are listed in the order given."""

    _: KW_ONLY
    count: int = 1
    labels: Sequence[str] = ()  # By card, in place of `label`: "Buy for 3".
    barred: Sequence[str] = ()  # By card: why it can be read but not chosen, or "".

    @property
    def allowed(self) -> Sequence[int]:
        if not self.barred:
            return range(len(self.cards))
        return [at for at, reason in enumerate(self.barred) if not reason]


@value
class Number(_Offer[C]):
    """Give a number from `low` to `high`. `cards` are what it is about, such as a row bid on."""

    _: KW_ONLY
    low: int
    high: int


@value
class Split(_Offer[C]):
    """Divide `cards` into two piles of any size. The move picks those of the second."""

    PILES: ClassVar = ("A", "B")
    MOST: ClassVar = 15  # Cards, since each has a button.


@value
class Bids(_Offer[C]):
    """Give an amount for each of `cards`, at most `funds` in all. No amounts means 0 for each."""

    _: KW_ONLY
    funds: int


@value
class Bring(_Offer[C]):
    """Bring up to `room` cards from outside the draft, to join the `cards` already brought."""

    _: KW_ONLY
    room: int
    distinct: bool = False
    optional: bool = True


Offer = Act[C] | Pick[C] | Number[C] | Split[C] | Bids[C] | Bring[C]


@value
class Move:
    """A player's answer. It holds positions in their prompt, never card ids."""

    offer: int
    picks: tuple[int, ...] = ()
    number: int | None = None
    brought: tuple[Card, ...] = ()
    amounts: tuple[int, ...] = ()


@value
class Decision:
    """A legal move, in the format's own terms."""

    kind: str
    arg: int = 0
    cards: tuple[int, ...] = ()  # The picked cards; for other offers, all that they named.
    number: int = 0
    brought: tuple[Card, ...] = ()
    amounts: tuple[int, ...] = ()  # By card.


@value
class Prompt(Generic[C]):
    text: str
    offers: Sequence[Offer[C]]
    _: KW_ONLY
    about: Sequence[C] = ()  # For the log: cards before the player that no offer names.
    pace: float = 1.0  # Scales a live clock.
    always_ask: bool = False  # Wait for the player even when there is only one outcome.
    # Why there is only one. Everyone is told of a FORCED move, so no secret may be its cause.
    unasked: Reason = Reason.FORCED

    @property
    def blocking(self) -> bool:
        """Whether the draft is waiting for this answer."""
        return not all(map(_is_optional, self.offers))

    def find(self, kind: str, arg: int | None = None) -> int | None:
        """The position of the first offer of a kind."""
        for at, offer in enumerate(self.offers):
            if offer.kind == kind and arg in (None, offer.arg):
                return at
        return None

    def required(self) -> list[tuple[int, Offer[C]]]:
        """The offers that can end the wait, with their positions."""
        return [
            (at, offer)
            for at, offer in enumerate(self.offers)
            if not offer.optional
            and not (isinstance(offer, Pick) and len(offer.allowed) < offer.count)
        ]

    def only_move(self) -> Move | None:
        """The move to make for the player, when there is nothing to decide."""
        if self.always_ask or len(required := self.required()) != 1:
            return None
        at, offer = required[0]
        if isinstance(offer, Pick):
            return Move(at, tuple(offer.allowed)) if len(offer.allowed) == offer.count else None
        if isinstance(offer, Number):
            return Move(at, number=offer.low) if offer.low == offer.high else None
        if isinstance(offer, Split) or (isinstance(offer, Bids) and offer.funds):
            return None
        return Move(at)


def decide(prompt: Prompt, move: Move) -> Decision:
    """Checks a move against its prompt, so that formats see only legal ones."""
    if not 0 <= move.offer < len(prompt.offers):
        raise Refusal("That is not one of your choices now.")
    offer = prompt.offers[move.offer]
    if isinstance(offer, Pick):
        return Decision(offer.kind, offer.arg, _picked(offer, move.picks))
    if isinstance(offer, Number):
        if move.number is None or not offer.low <= move.number <= offer.high:
            raise Refusal(f"Give a number from {offer.low} to {offer.high}.")
        return Decision(offer.kind, offer.arg, tuple(offer.cards), move.number)
    if isinstance(offer, Split):
        second = tuple(card for at, card in enumerate(offer.cards) if at in move.picks)
        if len(second) != len(move.picks):
            raise Refusal(f"The cards are numbered 1 to {len(offer.cards)}. Name each just once.")
        return Decision(offer.kind, offer.arg, second)
    if isinstance(offer, Bids):
        return Decision(
            offer.kind, offer.arg, tuple(offer.cards), amounts=_bid(offer, move.amounts)
        )
    if isinstance(offer, Bring):
        if not 1 <= len(move.brought) <= offer.room:
            raise Refusal(f"There is room for {count_of(offer.room, 'more card')}.")
        return Decision(offer.kind, offer.arg, tuple(offer.cards), brought=move.brought)
    return Decision(offer.kind, offer.arg, tuple(offer.cards))


def _bid(offer: Bids, amounts: tuple[int, ...]) -> tuple[int, ...]:
    amounts = amounts or (0,) * len(offer.cards)
    if len(amounts) != len(offer.cards) or min(amounts) < 0:
        raise Refusal(f"Give a bid of 0 or more for each of the {len(offer.cards)} cards.")
    if sum(amounts) > offer.funds:
        raise Refusal(
            f"That would make {sum(amounts)} in all, and you have {offer.funds}. "
            "Bid less, or erase another bid."
        )
    return amounts


def _picked(offer: Pick, picks: tuple[int, ...]) -> tuple[int, ...]:
    if len(picks) != offer.count or len(set(picks)) != offer.count:
        wanted = "one card" if offer.count == 1 else f"{offer.count} different cards"
        raise Refusal(f"Choose exactly {wanted}.")
    for at in picks:
        if not 0 <= at < len(offer.cards):
            raise Refusal("That card is not among your choices.")
        if offer.barred and offer.barred[at]:
            raise Refusal(offer.barred[at])
    return tuple(offer.cards[at] for at in picks)
