"""Which packs a draft opens: the host's options, then what the list says, then the usual."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import ceil

from pydantic import Field

from bot.engine import CardList, FormatOptions, Refusal, count_of
from bot.engine.cards import PackLayout, PackPlan, PackRound, PackSlot
from bot.engine.words import listed

USUAL_SIZE = 15
SMALLEST_SIZE = 2
_WHOLE_LIST = ""  # The one sheet, and the one layout, of a list that has no collation.


class PackOptions(FormatOptions, frozen=True):
    packs: int | None = Field(
        None, ge=1, le=12, description="Packs for each player (default: the list's, or 3)"
    )
    size: int | None = Field(
        None, ge=SMALLEST_SIZE, le=30, description="Cards in a pack (default: the list's, or 15)"
    )
    no_duplicates: bool | None = Field(
        None, description="No pack holds a card twice (default: the list's, or off)"
    )


@dataclass(frozen=True, slots=True)
class Packs:
    """A complete plan: it has layouts, and one round for each of a player's packs."""

    cards: CardList
    plan: PackPlan

    @classmethod
    def planned(cls, options: PackOptions, cards: CardList, usual_packs: int) -> "Packs":
        plan = cards.packs or PackPlan(sheets={}, duplicate_protection=False)
        each = options.packs or plan.packs_each or len(plan.rounds) or usual_packs
        own = _with_every_round(plan, each)
        if not plan.layouts or options.size not in (None, max(cls(cards, own).sizes(0))):
            own = _with_every_round(_from_whole_list(cards, plan, options.size or USUAL_SIZE), each)
        if options.no_duplicates is not None:
            own = own.model_copy(update={"duplicate_protection": options.no_duplicates})
        return cls(cards, own)

    @property
    def rounds(self) -> range:
        return range(len(self.plan.rounds))

    @property
    def collated(self) -> bool:
        """Whether the list's own layouts are in force."""
        return _WHOLE_LIST not in self.plan.layouts

    def sizes(self, round_: int) -> set[int]:
        layouts = (self.plan.layouts[name] for name in self.plan.rounds[round_].layouts)
        return {sum(slot.count for slot in layout.slots) for layout in layouts}

    def kept_whole(self, round_: int) -> bool:
        """Whether the list gives this round's packs to their openers, as it might a starter."""
        picks = self.plan.rounds[round_].picks
        return bool(picks) and picks[0] >= max(self.sizes(round_))

    def one_of_each_kind(self) -> "Packs":
        """With one round for each kind of pack that is drafted, such as each set of a block."""
        rounds = self.plan.rounds
        drafted = [rounds[at] for at in self.rounds if not self.kept_whole(at)] or rounds[:1]
        kinds = {tuple(round_.layouts): round_ for round_ in drafted}
        return Packs(self.cards, self.plan.model_copy(update={"rounds": tuple(kinds.values())}))

    def check(self, players: int, seats: range) -> None:
        """Raises a Refusal that says what is missing and what would fit."""
        each = len(self.rounds)
        short = self._shortages(players, each)
        if not short:
            return
        most = self._most_players(seats)
        packs = next((n for n in reversed(self.rounds) if not self._shortages(players, n)), 0)
        size = 0 if self.collated else len(self.cards.cards) // (players * each)
        fits = [f"{most} players"] if most else []
        fits += [f"{count_of(packs, 'pack')} each"] if packs else []
        fits += [f"a pack size of {size}"] if size >= SMALLEST_SIZE else []
        advice = f"It has enough for {listed(fits, 'or')}." if fits else "Choose a longer list."
        raise Refusal(
            f"{self.cards.name} is too short for {players} players with {self._summary()} each. "
            f"{' '.join(short[:3])} {advice}"
        )

    def describe(self, seats: range) -> str:
        parts = [f"Each player opens {self._summary()}."]
        if (most := self._most_players(seats)) < seats[-1]:
            parts.append(f"The list has enough for {most} players.")
        if self.cards.packs and self.cards.packs.layouts and not self.collated:
            parts.append("At this pack size the list's own mix of rarities is not used.")
        elif self.plan.duplicate_protection and not self.collated:
            parts.append("A pack repeats a card only if the list leaves no other way.")
        return " ".join([*parts, *starter_note(self.cards)])

    def _most_players(self, seats: range) -> int:
        return next((n for n in reversed(seats) if not self._shortages(n, len(self.rounds))), 0)

    def _summary(self) -> str:
        def kind(round_: int) -> str:
            low, high = min(self.sizes(round_)), max(self.sizes(round_))
            size = str(low) if low == high else f"{low} to {high}"
            return f"{size} (kept whole)" if self.kept_whole(round_) else size

        runs = groupby(self.rounds, kind)
        return listed(f"{count_of(len(list(run)), 'pack')} of {size}" for size, run in runs)

    def _shortages(self, players: int, each: int) -> list[str]:
        """A sentence for each sheet that is shorter than its average demand."""
        demand: defaultdict[str, Fraction] = defaultdict(Fraction)
        for round_ in self.plan.rounds[:each]:
            for layout, layout_share in _shares(round_.layouts):
                for slot in self.plan.layouts[layout].slots:
                    for sheet, share in _shares(slot.sheets):
                        demand[sheet] += players * slot.count * layout_share * share
        sentences = []
        for sheet, wanted in demand.items():
            needed = min(1, ceil(wanted)) if self.plan.never_runs_out(sheet) else ceil(wanted)
            if (held := len(self.plan.sheets.get(sheet, ()))) < needed:
                cards = count_of(needed, f"{sheet} card".lstrip())
                sentences.append(f"That takes {cards}, and it has {held}: {needed - held} too few.")
        return sentences


def require_cards(cards: CardList, needed: int, draft: str, would_fit: str) -> None:
    """Refuses a list that is too short. `would_fit` is a smaller draft, or "" if there is none."""
    if (held := len(cards.cards)) < needed:
        advice = f"Choose a longer list, or {would_fit}." if would_fit else "Choose a longer list."
        raise Refusal(
            f"{draft} takes {needed} cards, and {cards.name} has {held}: "
            f"{needed - held} too few. {advice}"
        )


def require_rounds(cards: CardList, rounds: int, each: int, draft: str, noun: str) -> None:
    """For rounds of `each` cards, which the format calls by `noun`."""
    fit = len(cards.cards) // each
    require_cards(cards, rounds * each, draft, count_of(fit, noun) if fit else "")


def starter_note(cards: CardList) -> list[str]:
    return [f"Everyone also has the Starter of {len(cards.starter)} cards."] * bool(cards.starter)


def _from_whole_list(cards: CardList, plan: PackPlan, size: int) -> PackPlan:
    slot = PackSlot(count=size, sheets={_WHOLE_LIST: 1}, balanced=bool(plan.colours))
    orders = () if plan.layouts else plan.orders.values()  # Then the list is its one sheet.
    return plan.model_copy(
        update={
            "sheets": {_WHOLE_LIST: cards.cards},
            "layouts": {_WHOLE_LIST: PackLayout(slots=(slot,))},
            "orders": dict(zip([_WHOLE_LIST], orders, strict=False)),
            "weights": {},
            # Picks and burns that were written for the list's own layouts are dropped with them.
            "rounds": () if plan.layouts else plan.rounds,
        }
    )


def _with_every_round(plan: PackPlan, each: int) -> PackPlan:
    weights = {name: layout.weight for name, layout in plan.layouts.items()}
    given = plan.rounds or (PackRound(),)
    cycled = (given[at % len(given)] for at in range(each))
    rounds = tuple(r.model_copy(update={"layouts": r.layouts or weights}) for r in cycled)
    return plan.model_copy(update={"rounds": rounds})


def _shares(weights: dict[str, int]) -> Iterator[tuple[str, Fraction]]:
    total = sum(weights.values())
    return ((name, Fraction(weight, total)) for name, weight in weights.items() if weight)
