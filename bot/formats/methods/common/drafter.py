"""A bot's judgement of cards, in points, from its own view alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from statistics import mean

from propcache import cached_property

from bot.engine import Card, Move, Offer, Pick, Prompt, Slot, View
from bot.engine.view import faces
from bot.formats.methods.common.scoring import SMALLEST_SET, best_split, number_of, points_of
from bot.games import taste_of
from bot.picks.bots import Taste

_PAIR = 0.4  # For each of two cards that a third would make a set.
_NEARLY_DOUBLED = {1: 0.4, 2: 0.25}  # More for those of one colour or shape, by how far apart.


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

    @cached_property
    def _taste(self) -> Taste:
        return taste_of(self.view, self.random)

    @cached_property
    def _others_taste(self) -> Taste:
        return taste_of(replace(self.view, pool=()), self.random)

    def offers(self, kind: str) -> list[tuple[int, Offer[Slot]]]:
        return [(at, offer) for at, offer in self.prompt.required() if offer.kind == kind]

    def worth(self, slots: Sequence[Slot | None]) -> float:
        """What these cards would add to the bot's collection."""
        return self._added(self._held, slots) if self.situation.sets else self._taste.worth(slots)

    def worth_to_others(self, slots: Sequence[Slot | None]) -> float:
        """What they are worth by themselves, to someone whose collection is unknown."""
        return self._added([], slots) if self.situation.sets else self._others_taste.worth(slots)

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
        unseen = sum(slot is not None for slot in slots) - len(seen)
        more = unseen > 0 or self.situation.room > len(slots) or not self.situation.last_phase
        return _promise([*held, *seen], more) - _promise(held, more) + unseen * _luck(held)


def favourite(ranked: Iterable[tuple[float, Move]]) -> Move:
    return max(ranked, key=lambda scored: scored[0])[1]


def _luck(held: Sequence[Card]) -> float:
    """About what an unseen card adds: more, the more cards there are for it to join."""
    return min(1.3, 0.3 + 0.15 * len(held))


def _promise(cards: Sequence[Card], more_to_come: bool) -> float:
    """What the cards score now, and something for each set that they have begun."""
    split = best_split(tuple(cards))
    if not more_to_come:
        return points_of(split)
    pay = {at: each.points // len(each.positions) for each in split for at in each.positions}
    hopes = dict.fromkeys(range(len(cards)), 0.0)
    for one, other in combinations([at for at in hopes if pay.get(at) != 2], 2):
        a, b = cards[one], cards[other]
        gap, suited = abs(number_of(a) - number_of(b)), a.faction == b.faction or a.type == b.type
        hope = _NEARLY_DOUBLED.get(gap, 0.0) if suited else 0.0
        if one not in pay and other not in pay and (suited or gap < SMALLEST_SET):
            hope += _PAIR
        hopes[one], hopes[other] = max(hopes[one], hope), max(hopes[other], hope)
    return points_of(split) + sum(hopes.values())
