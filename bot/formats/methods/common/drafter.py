"""A bot's judgement of cards, in points, from its own view alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from statistics import mean

from bot.engine import Card, Move, Offer, Pick, Prompt, Slot, View
from bot.engine.strategy import taste_for
from bot.engine.view import faces
from bot.formats.methods.common.scoring import SMALLEST_SET, number_of

_UNSEEN = 0.6  # About what a card adds to a collection, on average.
_PAIR = 0.35  # What two cards of a kind are worth, as a share of what they would score in a set.


@dataclass(frozen=True, slots=True)
class Situation:
    """What a bot needs to know that the table does not show."""

    method: str
    sets: bool  # Whether sets score.
    room: int  # Cards that the viewer still lacks in this phase.
    last_phase: bool  # Collections are scored after it.


@dataclass(frozen=True)
class Drafter:
    view: View
    situation: Situation
    random: Random

    @property
    def prompt(self) -> Prompt[Slot]:
        assert self.view.prompt is not None
        return self.view.prompt

    @property
    def point(self) -> float:
        """What keeping a point is worth. Without sets, points buy cards and nothing else."""
        return 1.0 if self.situation.sets else 0.25

    @cached_property
    def _held(self) -> list[Card]:
        return [card for card in self.view.pool if card]

    def offers(self, kind: str) -> list[tuple[int, Offer[Slot]]]:
        return [(at, offer) for at, offer in self.prompt.required() if offer.kind == kind]

    def worth(self, slots: Sequence[Slot | None]) -> float:
        """What these cards would add to the bot's collection."""
        return self._added(self._held, slots)

    def worth_to_others(self, slots: Sequence[Slot | None]) -> float:
        """What they are worth by themselves, to someone whose collection is unknown."""
        return self._added([], slots)

    def usual(self, groups: Iterable[Sequence[Slot | None]]) -> float:
        """What the bot can expect if it leaves the choice among these to others."""
        return mean(self.worth(group) for group in groups)

    def best(self, kind: str | None = None) -> Move:
        """The move that gains most, of those of one kind or of all."""
        ranked = []
        for at, offer in self.offers(kind) if kind else self.prompt.required():
            if isinstance(offer, Pick):
                for picks in combinations(offer.allowed, offer.count):
                    worth = self.worth([offer.cards[pick] for pick in picks])
                    ranked.append((worth + self.whim(), Move(at, picks)))
            else:
                ranked.append((self.worth(offer.cards) + self.whim(), Move(at)))
        return favourite(ranked)

    def whim(self) -> float:
        """Too small to matter, except between equals."""
        return self.random.random() / 100

    def _added(self, held: list[Card], slots: Sequence[Slot | None]) -> float:
        seen = faces(slots)
        if not self.situation.sets:
            taste = taste_for(held)
            return sum(taste(slot.card) for slot in slots if slot)
        unseen = sum(slot is not None for slot in slots) - len(seen)
        more_to_come = unseen or self.situation.room > len(slots) or not self.situation.last_phase
        pair = _PAIR if more_to_come else 0.0
        return _promise([*held, *seen], pair) - _promise(held, pair) + unseen * _UNSEEN


def favourite(ranked: Iterable[tuple[float, Move]]) -> Move:
    return max(ranked, key=lambda scored: scored[0])[1]


def _promise(cards: Sequence[Card], pair: float) -> float:
    """Each card at what its best set would pay, whether or not sets compete for cards."""
    alike = Counter(value for card in cards for value in (card.faction, card.type, card.cost))
    numbers: dict[str | None, set[int]] = {}
    for card in cards:
        for suit in (card.faction, card.type, None):
            numbers.setdefault(suit, set()).add(number_of(card))
    share = (0.0, 0.0, pair, 1.0)  # By how many cards of a set are in hand.

    def toward_run(card: Card, suit: str | None) -> int:
        number, held = number_of(card), numbers[suit]
        lows = range(number - SMALLEST_SET + 1, number + 1)
        return max(len(held.intersection(range(low, low + SMALLEST_SET))) for low in lows)

    def best_pay(card: Card) -> float:
        plain = max(alike[card.faction], alike[card.type], alike[card.cost], toward_run(card, None))
        doubled = max(toward_run(card, card.faction), toward_run(card, card.type))
        return max(share[min(plain, SMALLEST_SET)], 2 * share[doubled])

    return sum(map(best_pay, cards))
