"""Picking from packs that go round the table, everyone at their own speed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

from pydantic import BaseModel, Field

from bot.engine import (
    EVERYONE,
    NOBODY,
    Area,
    CardList,
    Decision,
    Format,
    Layout,
    Move,
    Pick,
    Position,
    Prompt,
    Table,
    View,
    count_of,
    only,
    pool_of,
    who,
)
from bot.formats.packs.collation import deal_packs, pack_zone
from bot.formats.packs.plan import USUAL_SIZE, PackOptions, Packs
from bot.formats.turns import direction
from bot.games import taste_of

BURNED = "burned"
RECENT_PICKS = 3
_SHORTEST_PACE = 0.3
_REVIEW_PACE = 1.0

Rhythm = tuple[tuple[int, ...], tuple[int, ...]]
"""A round's picks and burns by pass. The last of each repeats."""


class PassingOptions(PackOptions, frozen=True):
    peek: bool = Field(True, description="Players may look at their picks during a pack")


class State(BaseModel):
    rhythms: tuple[Rhythm, ...]  # By round.
    totals: tuple[int, ...]  # By seat: the cards that it will end with.
    round: int = 0
    queues: list[list[int]] = []  # By seat: its packs, each named by its opener, oldest first.
    passes: list[int] = []  # By pack.
    turns_left: list[int] = []  # By seat, in this round.
    burning: list[int] = []  # The seats that have picked and have still to burn.
    gone: dict[int, list[int]] = {}  # By pack: what was picked or burned from it, in order.


OptionsT = TypeVar("OptionsT", bound=PassingOptions)


class PassingDraft(Format[OptionsT, State]):
    """A seat's view changes only by its own move, or when a pack reaches it while it has none."""

    state_model = State
    usual_packs = 3
    plain_kinds = ("pick",)

    def picks_and_burns(self, options: OptionsT) -> tuple[int | None, int | None]:
        """For every pass. None leaves it to the list, and then to one pick and no burn."""
        return None, None

    def check(self, options: OptionsT, cards: CardList, players: int) -> None:
        self._packs(options, cards).check(players, self.players)

    def describe(self, options: OptionsT, cards: CardList, players: int) -> str:
        packs = self._packs(options, cards)
        picks, burns = self._rhythms(options, packs)[0]
        total = sum(taken for taken, _ in self._turns(options, packs))
        verbs = f"Pick {picks[0]}" + (f", burn {burns[0]}" if burns[0] else "")
        parts = [
            packs.describe(self.players),
            f"{verbs} and pass the rest on: you end with {total} cards.",
        ]
        if not options.peek:
            parts.append("You may look at your picks only between packs.")
        return " ".join(parts)

    def length(self, options: OptionsT, cards: CardList, players: int) -> int:
        return sum(
            taken < held for taken, held in self._turns(options, self._packs(options, cards))
        )

    def setup(self, table: Table, options: OptionsT, cards: CardList) -> State:
        packs = self._packs(options, cards)
        deal_packs(table, packs)
        rhythms, totals = self._rhythms(options, packs), [0] * table.seats
        for round_, rhythm in enumerate(rhythms):
            for seat, taken in _turns_of_round(table, round_, rhythm):
                totals[seat] += taken
        state = State(rhythms=rhythms, totals=tuple(totals))
        _open_round(table, state)
        return state

    def prompt(self, game: Position[OptionsT, State], seat: int) -> Prompt | None:
        state = game.state
        if not (pack := _current_pack(game.table, state, seat)):
            return None
        passes = state.passes[state.queues[seat][0]]
        picks, burns = _at_pass(state.rhythms[state.round], passes)
        picks, burns = min(picks, len(pack)), min(burns, len(pack))
        pace = pace_for(len(pack))
        if seat in state.burning:
            text = f"Burn {_cards(burns)}: nobody gets what you burn."
            return Prompt(text, [Pick("burn", "Burn", pack, count=burns)], pace=pace)
        text = f"Pick {_cards(picks)}."
        pace *= 1 + (picks - 1) / 4
        if state.round and not passes:
            text += " This is a new pack, so there is time to review your pool."
            pace += _REVIEW_PACE
        return Prompt(text, [Pick("pick", "Pick", pack, count=picks)], pace=pace)

    def apply(self, game: Position[OptionsT, State], seat: int, move: Decision) -> Sequence[int]:
        table, state = game.table, game.state
        state.gone.setdefault(state.queues[seat][0], []).extend(move.cards)
        if move.kind == "burn":
            table.report(seat, "burned {cards}", move.cards, secret=True)
            table.move(move.cards, BURNED)
            state.burning.remove(seat)
            _pass_on(table, state, seat)
            return ()
        if not game.options.peek:
            table.hide(table[pool_of(seat)])
        took = table.move(move.cards, pool_of(seat), only(seat) if game.options.peek else NOBODY)
        if len(took) > RECENT_PICKS or not game.options.peek:
            table.report(seat, f"picked {count_of(len(took), 'card')}", secret=True)
        else:
            table.report(seat, "picked {cards}", took, secret=True)
        _, burns = _at_pass(state.rhythms[state.round], state.passes[state.queues[seat][0]])
        if burns and _current_pack(table, state, seat):
            state.burning.append(seat)
        else:
            _pass_on(table, state, seat)
        return took

    def layout(self, game: Position[OptionsT, State], viewer: int | None) -> Layout:
        table, state = game.table, game.state
        if state.round == len(state.rhythms):
            return Layout("Every pack is empty", statuses=self.pool_sizes(game))
        stage, step = f"Pack {state.round + 1} of {len(state.rhythms)}", direction(state.round)
        if viewer is None:
            statuses = [
                f"{len(table[pool_of(seat)])}/{state.totals[seat]} cards{_queue_note(state, seat)}"
                for seat in game.seats
            ]
            return Layout(f"{stage}, passing {_side(state.round)}", statuses=statuses)
        if pack := _current_pack(table, state, viewer):
            number = state.passes[state.queues[viewer][0]] + 1
            note = f"goes next to {who((viewer + step) % table.seats)}"
            areas = [Area("Your pack", pack, note=note)]
            return Layout(f"{stage}, pick {number}", areas, gone=_gone_since(table, state, viewer))
        if state.turns_left[viewer]:
            headline = f"{stage}: your next pack comes from {who((viewer - step) % table.seats)}"
        else:
            headline = f"{stage}: the others are finishing"
        return Layout(headline, latest_picks(table, viewer) if game.options.peek else [])

    def passed_on(self, game: Position[OptionsT, State], seat: int) -> Mapping[str, Sequence[int]]:
        state = game.state
        packs = game.seats if state.round < len(state.rhythms) else ()
        coming = sorted(filter(None, (_as_left(game.table, state, seat, pack) for pack in packs)))
        return {f"from pick {visit + 1}": cards for visit, cards in coming}

    def strategy(self, view: View, random: Random) -> Move:
        assert view.prompt is not None
        taste, offer = taste_of(view, random), view.prompt.offers[0]
        if isinstance(offer, Pick) and offer.kind == "burn":  # What it likes may come round again.
            return Move(0, taste.worst(offer))
        return taste.best_move()

    def _packs(self, options: OptionsT, cards: CardList) -> Packs:
        return Packs.planned(options, cards, self.usual_packs)

    def _rhythms(self, options: OptionsT, packs: Packs) -> tuple[Rhythm, ...]:
        picks, burns = self.picks_and_burns(options)
        return tuple(
            (
                (own.picks or (1,)) if picks is None or packs.kept_whole(round_) else (picks,),
                (own.burns or (0,)) if burns is None else (burns,),
            )
            for round_, own in enumerate(packs.plan.rounds)
        )

    def _turns(self, options: OptionsT, packs: Packs) -> Iterator[tuple[int, int]]:
        for round_, rhythm in enumerate(self._rhythms(options, packs)):
            yield from _passes_of_pack(max(packs.sizes(round_)), rhythm)


def pace_for(cards: int) -> float:
    """The share of the full clock that is given for a pack of this many cards."""
    return _SHORTEST_PACE + (1 - _SHORTEST_PACE) * min(1, cards / USUAL_SIZE)


def latest_picks(table: Table, seat: int) -> list[Area]:
    pool = table[pool_of(seat)]
    note = f"{count_of(len(pool), 'card')} in all"
    latest = pool[::-1][:RECENT_PICKS]
    return [Area("Your latest picks", latest, note=note, worth_a_picture=False)] if pool else []


def _cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"


def _side(round_: int) -> str:
    return "left" if direction(round_) > 0 else "right"


def _queue_note(state: State, seat: int) -> str:
    if queued := len(state.queues[seat]):
        return f", {count_of(queued, 'pack')} waiting"
    return "" if state.turns_left[seat] else ", done with this pack"


@lru_cache(maxsize=1024)
def _at_pass(rhythm: Rhythm, passes: int) -> tuple[int, int]:
    picks, burns = (counts[min(passes, len(counts) - 1)] for counts in rhythm)
    return max(1, picks), burns


@lru_cache(maxsize=1024)
def _taken(rhythm: Rhythm, first: int, until: int) -> int:
    """How many cards those passes pick or burn."""
    return sum(sum(_at_pass(rhythm, passes)) for passes in range(first, until))


def _passes_of_pack(size: int, rhythm: Rhythm) -> Iterator[tuple[int, int]]:
    """For each pass: how many cards are taken, and out of how many."""
    passes = 0
    while size > 0:
        picks, burns = _at_pass(rhythm, passes)
        yield min(picks, size), size
        size -= picks + burns
        passes += 1


def _turns_of_round(table: Table, round_: int, rhythm: Rhythm) -> Iterator[tuple[int, int]]:
    """Every turn of a round that is still unopened: the seat, and the cards that it takes."""
    for opener in range(table.seats):
        life = _passes_of_pack(len(table[pack_zone(round_, opener)]), rhythm)
        for passes, (taken, _) in enumerate(life):
            yield (opener + passes * direction(round_)) % table.seats, taken


def _current_pack(table: Table, state: State, seat: int) -> tuple[int, ...]:
    queue = state.queues[seat]
    return table[pack_zone(state.round, queue[0])] if queue else ()


def _gone_since(table: Table, state: State, seat: int) -> list[int]:
    """What the others took from the seat's pack since it was last here. Never its own pick."""
    pack, rhythm = state.queues[seat][0], state.rhythms[state.round]
    if (passes := state.passes[pack]) < table.seats:
        return []
    theirs = _taken(rhythm, passes - table.seats + 1, passes)
    gone = state.gone.get(pack, [])
    end = len(gone) - (_at_pass(rhythm, passes)[0] if seat in state.burning else 0)
    # A pack that release 1.0.0 opened has only the end of its record.
    return gone[end - theirs : end] if end >= theirs else []


def _as_left(table: Table, state: State, seat: int, pack: int) -> tuple[int, list[int]] | None:
    """A pack that will be back with a choice in it: the pass when the seat had it, and its rest."""
    passes, rhythm, step = state.passes[pack], state.rhythms[state.round], direction(state.round)
    visit = passes - 1 - (passes - 1 - (seat - pack) * step) % table.seats
    if visit < 0 or state.queues[seat][:1] == [pack]:
        return None
    holder, back = (pack + passes * step) % table.seats, visit + table.seats
    since = _taken(rhythm, visit + 1, passes)
    if holder in state.burning and state.queues[holder][0] == pack:
        since += _at_pass(rhythm, passes)[0]
    gone, left = state.gone.get(pack, []), table[pack_zone(state.round, pack)]
    on_return = len(left) + since - _taken(rhythm, visit + 1, back)
    # A pack that release 1.0.0 opened has only the end of its record.
    if not left or on_return <= _at_pass(rhythm, back)[0] or since > len(gone):
        return None
    return visit, [*left, *gone[len(gone) - since :]]


def _pass_on(table: Table, state: State, seat: int) -> None:
    rest = _current_pack(table, state, seat)
    pack, neighbour = state.queues[seat].pop(0), (seat + direction(state.round)) % table.seats
    state.passes[pack] += 1
    state.turns_left[seat] -= 1
    table.hide(rest)
    if rest:
        state.queues[neighbour].append(pack)
    for each in (seat, neighbour):
        table.show(_current_pack(table, state, each), only(each))
    if not any(state.queues):
        state.round += 1
        _open_round(table, state)


def _open_round(table: Table, state: State) -> None:
    seats, state.gone = range(table.seats), {}
    for seat in seats:
        table.show(table[pool_of(seat)], only(seat))
    while state.round < len(state.rhythms):
        state.queues = [[seat] if table[pack_zone(state.round, seat)] else [] for seat in seats]
        if any(state.queues):
            break
        state.round += 1
    else:
        table.news = [event for event in table.news if event.audience != EVERYONE]  # None is open.
        return
    turns = [seat for seat, _ in _turns_of_round(table, state.round, state.rhythms[state.round])]
    state.turns_left = [turns.count(seat) for seat in seats]
    state.passes = [0] * table.seats
    for seat in seats:
        table.show(_current_pack(table, state, seat), only(seat))
    table.say(f"Pack {state.round + 1} is open, and passes to the {_side(state.round)}.")
