"""A draft in play. A move gives a new game, so one that fails or is not saved changes nothing."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import compress
from operator import or_, xor
from random import Random
from typing import Any

from propcache import cached_property

from bot.engine.cards import Card, CardList
from bot.engine.errors import Refusal
from bot.engine.format import Format, OptionsT, Position, StateT
from bot.engine.layout import Layout
from bot.engine.long_rows import Spread, Untaken
from bot.engine.own_moves import Reason
from bot.engine.prompts import GIVE, Bring, Move, Number, Pick, Prompt, decide
from bot.engine.sight import EVERYONE, CardSight
from bot.engine.table import Event, Table
from bot.engine.values import value
from bot.engine.view import Projection, View, Wish, WishList
from bot.engine.wishes import EDITS, WHOLE_LIST, Wishes, edit_wishes


@dataclass(frozen=True, slots=True)
class Advice:
    """The move that a bot would have made in a person's place."""

    label: str = ""  # Of its offer. Empty if it is the person's own move.
    cards: tuple[int, ...] = ()
    number: int | None = None


@value
class Played:
    """A move as the log keeps it."""

    seat: int
    kind: str
    before: tuple[CardSight, ...]
    took: tuple[CardSight, ...]
    said: tuple[Event, ...]
    number: int | None = None
    optional: bool = False
    automatic: bool = False
    revealed: bool = False  # Someone saw a card that they could not see before.
    untaken: Untaken | None = None  # In place of `before`, until `spelled_out`.
    chosen: tuple[int, ...] = ()  # What a private move picked or brought, for `Game.repeat`.
    reason: Reason | None = None  # Why it was automatic. Release 1.0.0 stored none.
    advice: Advice | None = None  # Kept for the review, since old positions are not.
    amounts: tuple[int, ...] = ()  # Sealed bids, by card of `before`.
    swapped: tuple[CardSight, ...] = ()  # Picked up or put down. `took` has only what is kept.

    @property
    def picked_up(self) -> tuple[CardSight, ...]:
        """Whether for good or not."""
        return self.took or (() if self.kind == GIVE else self.swapped)

    @property
    def private(self) -> bool:
        """A side move of which the table is told nothing, not even that it was made."""
        return self.optional and all(event.audience != EVERYONE for event in self.said)


def spelled_out(moves: Iterable[Played]) -> Iterator[Played]:
    """A draft's moves, from its first, each with all that lay before the player in `before`."""
    taken: set[int] = set()
    left: dict[int, CardSight] | None = None
    for move in moves:
        if (untaken := move.untaken) is None:
            yield move
        else:
            if left is None:
                left = {card: (card, EVERYONE) for card in range(untaken.of) if card not in taken}
            offered = left.copy()
            for card in untaken.but:
                del offered[card]
            yield replace(move, before=tuple(offered.values()), untaken=None)
        for card, _ in move.took:
            taken.add(card)
            if left:
                left.pop(card, None)


@dataclass(frozen=True)
class Game(Position[OptionsT, StateT]):
    format: Format[OptionsT, StateT] = field(kw_only=True)

    @classmethod
    def deal(
        cls,
        rules: Format[OptionsT, StateT],
        options: OptionsT,
        cards: CardList,
        players: int,
        seed: int,
    ) -> "Game[OptionsT, StateT]":
        rules.check_table(options, cards, players)
        table = Table(players, seed)
        return cls(options, cards.origin, table, rules.setup(table, options, cards), format=rules)

    @cached_property
    def prompts(self) -> list[Prompt | None]:
        return [self.format.prompt(self, seat) for seat in self.seats]

    @cached_property
    def waiting(self) -> list[int]:
        return [seat for seat, prompt in enumerate(self.prompts) if prompt and prompt.blocking]

    @property
    def over(self) -> bool:
        """Nobody is waited for. Side moves may remain, as at a table kept open for play."""
        return not self.waiting

    def view(self, viewer: int | None) -> View:
        if viewer not in self._views:
            self._views[viewer] = self._project(viewer)
        return self._views[viewer]

    def seats_unchanged_since(self, before: "Game[OptionsT, StateT]") -> Sequence[int]:
        """Some whose view is the same, but for who is waited for. It makes no view to find them."""
        if before is self:
            return self.seats
        changed = reduce(or_, set(map(xor, before.table.sight, self.table.sight)), 0)
        seeing_alike = (seat for seat in self.seats if not changed >> seat & 1)
        return [seat for seat in seeing_alike if before._makings(seat) == self._makings(seat)]

    def prepare_views(self) -> "Game[OptionsT, StateT]":
        """Makes slow views in the caller's thread, so that the event loop finds them ready."""
        for seat in self.seats if self.format.is_slow(self) else ():
            self.view(seat)
        return self

    def pool_as_seen(self, seat: int, viewer: int | None) -> tuple[Card | None, ...]:
        pool = self.table.with_sight(self.format.pool(self, seat))
        return Projection(self.table, viewer).cards(pool)

    def can_wish(self, seat: int) -> bool:
        """Not part of a view, since bots have no use for it."""
        return bool(self._wishes.sources(seat))

    def wish_list(self, seat: int) -> WishList:
        return self._wishes.listed(seat)

    @cached_property
    def _wishes(self) -> Wishes:
        # A position apart, since a cycle would keep every game until a full garbage collection.
        position = Position(self.options, self.origin, self.table, self.state, self.moves)
        return Wishes(self.format, position, self.prompts)

    @cached_property
    def _layouts(self) -> dict[int | None, Layout]:
        return {}

    @cached_property
    def _views(self) -> dict[int | None, View]:
        return {}

    def _layout(self, viewer: int | None) -> Layout:
        if viewer not in self._layouts:
            self._layouts[viewer] = self.format.layout(self, viewer)
        return self._layouts[viewer]

    def _makings(self, seat: int) -> object:
        """All that `_project` reads, but for who sees which card."""
        table, layout = self.table, self._layout(seat)
        own = (self.format.pool(self, seat), table.own_moves.get(seat), self._wishes.of(seat))
        scores = (self.format.points(self), layout.sums and self.waiting)
        return self.prompts[seat], layout, own, scores, table.news

    def _project(self, viewer: int | None) -> View:
        projection, layout = Projection(self.table, viewer), self._layout(viewer)
        prompt = None if viewer is None else self.prompts[viewer]
        return View(
            seat=viewer,
            headline=layout.headline,
            areas=[projection.area(area) for area in layout.areas],
            statuses=layout.statuses,
            points=self.format.points(self) if layout.shows_points else None,
            waiting=self.waiting,
            prompt=projection.prompt(prompt) if prompt else None,
            pool=() if viewer is None else self.pool_as_seen(viewer, viewer),
            news=projection.narration(self.table.news),
            options=self.options,
            origin=self.origin,
            facts=layout.facts,
            own_moves=projection.own_moves(),
            sums=layout.sums,
            gone=projection.gone(layout.gone),
            grid=projection.grid(layout.grid) if layout.grid else None,
            sales=list(map(projection.sale, layout.sales)),
            wishes=() if viewer is None else [self.table.cards[c] for c in self._wishes.of(viewer)],
        )

    def play(
        self, seat: int, move: Move, reason: Reason | None = None
    ) -> tuple["Game[OptionsT, StateT]", Played]:
        """Without a reason, the move is the player's own press."""
        prompt = self.prompts[seat]
        if prompt is None:
            raise Refusal("It is not your turn.")
        decision = decide(prompt, move)
        offer = prompt.offers[move.offer]
        offered = (o for o in prompt.offers if o is offer or not (o.optional or offer.optional))
        shown = [cards for cards in (prompt.about, *(o.cards for o in offered)) if cards]
        untaken = shown[0].untaken if len(shown) == 1 and isinstance(shown[0], Spread) else None
        before = () if untaken else dict.fromkeys(card for cards in shown for card in cards)
        after = replace(
            self,
            table=self.table.copy(),
            state=pickle.loads(pickle.dumps(self.state)),  # Several times quicker than deepcopy.
            moves=self.moves + 1,
        )
        after.table.unreported = (seat, reason)
        took: Sequence[int] = ()
        if decision.kind in EDITS:
            edit_wishes(after.table, seat, decision)
        else:
            took = self.format.apply(after, seat, decision)
        if after.table.unreported and not offer.optional:
            after.table.report(seat, f"chose “{offer.label}”", secret=True)
        if after.table.wishes and not offer.optional:
            replace(after)._wishes.settle(self._wishes, seat, took)  # Prompts may show wishes.
        sights = zip(self.table.sight, after.table.sight, strict=False)
        revealed = self.table.sight != after.table.sight and any(n & ~o for o, n in sights)
        swapped = decision.cards if decision.kind in self.format.swap_kinds else ()
        played = Played(
            seat,
            decision.kind,
            self.table.with_sight(before),
            after.table.with_sight(took),
            tuple(after.table.said),
            decision.number if isinstance(offer, Number) else None,
            offer.optional,
            automatic=reason is not None,
            revealed=revealed,
            untaken=untaken,
            reason=reason,
            amounts=decision.amounts,
            swapped=after.table.with_sight(swapped),
        )
        if played.private:
            brought = range(len(self.table.cards), len(after.table.cards))
            chosen = decision.cards if isinstance(offer, Pick) else tuple(brought)
            played = replace(played, chosen=chosen)
        return after, played

    def wish(self, seat: int, wanted: Sequence[Wish]) -> tuple["Game[OptionsT, StateT]", Played]:
        """Rewrites the seat's wish list, whether or not it is asked anything."""
        return self._with_wishes(seat, self._wishes.find(seat, wanted))

    def _with_wishes(self, seat: int, cards: list[int]) -> tuple["Game[OptionsT, StateT]", Played]:
        after = replace(self, table=self.table.copy(), moves=self.moves + 1)
        after.table.set_wishes(seat, cards)
        return after, Played(seat, WHOLE_LIST, (), (), (), optional=True, chosen=tuple(cards))

    def repeat(
        self, played: Played, cards: Sequence[Card]
    ) -> tuple["Game[OptionsT, StateT]", Played]:
        """Makes a private move again after an undo, or refuses. It was made among `cards`."""
        if played.kind == WHOLE_LIST:
            kept = self._wishes.allowed_among(played.seat, played.chosen)
            after, again = self._with_wishes(played.seat, kept)
            if len(kept) < len(played.chosen):
                after.table.tell(played.seat, "The undo also took back some of your wishes.")
            return after, again
        prompt = self.prompts[played.seat]
        if prompt is None or (at := prompt.find(played.kind)) is None:
            raise Refusal("That move is not on offer.")
        offer, faces = prompt.offers[at], tuple(cards[card] for card in played.chosen)
        if isinstance(offer, Bring):
            return self.play(played.seat, Move(at, brought=faces))
        # By title, since an undo can change which copy is wished for, and brought cards' ids.
        offered = [self.table.cards[card].title for card in offer.cards]
        picks = tuple(offered.index(face.title) for face in faces if face.title in offered)
        return self.play(played.seat, Move(at, picks, played.number))

    def for_newcomer(self, seat: int) -> "Game[OptionsT, StateT]":
        """The seat's next holder is not to be told that they made its earlier moves."""
        table = self.table.copy()
        table.own_moves.pop(seat, None)
        table.news = [
            replace(event, by=None) if event.by == seat else event for event in table.news
        ]
        return replace(self, table=table)

    def bot_move(self, seat: int) -> Move:
        if (prompt := self.prompts[seat]) and (only := prompt.only_move()):
            return only  # A strategy may count on having a choice.
        if wished := self._wishes.move(seat):
            return wished
        random = Random(f"{self.table.seed}:bot:{self.moves}")
        return self.format.strategy(self.view(seat), random)

    def advice(self, seat: int, move: Move) -> Advice | None:
        """For a legal move. None where there was nothing to decide, or a review can tell."""
        prompt = self.prompts[seat]
        assert prompt is not None
        offer = prompt.offers[move.offer]
        if offer.kind in self.format.plain_kinds or offer.optional or prompt.only_move():
            return None
        advised = self.bot_move(seat)
        theirs, bots = decide(prompt, move), decide(prompt, advised)
        if bots.amounts and bots.amounts != theirs.amounts:
            wanted = tuple(compress(bots.cards, bots.amounts))
            return Advice(f"{prompt.offers[advised.offer].label} {sum(bots.amounts)}", wanted)
        if advised.offer == move.offer and theirs.number == bots.number:
            titles = [sorted(self.table.cards[c].title for c in d.cards) for d in (theirs, bots)]
            if titles[0] == titles[1]:
                return Advice()
        return Advice(prompt.offers[advised.offer].label, bots.cards, advised.number)

    def run(
        self, bots: frozenset[int], autopilots: frozenset[int] = frozenset()
    ) -> Iterator[tuple["Game[OptionsT, StateT]", Played]]:
        """Makes forced moves and the bots' moves, one at a time, until a person must decide."""
        game = self
        while due := game._unattended_move(bots, autopilots):
            game, played = game.play(*due)
            yield game, played

    def run_out(self) -> tuple["Game[OptionsT, StateT]", list[Played]]:
        """Has bots play every seat to the end."""
        game, moves = self, []
        for game, played in self.run(frozenset(self.seats)):  # noqa: B007
            moves.append(played)
        return game, moves

    def _unattended_move(
        self, bots: frozenset[int], autopilots: frozenset[int]
    ) -> tuple[int, Move, Reason] | None:
        # Starting from a different seat each time keeps simultaneous bots level with each other.
        for seat in sorted(self.waiting, key=lambda seat: (seat - self.moves) % self.table.seats):
            prompt = self.prompts[seat]
            if prompt and (forced := prompt.only_move()):
                return seat, forced, Reason.BOT if seat in bots else prompt.unasked
            if seat in self.table.wishes and seat not in bots and (move := self._wishes.move(seat)):
                return seat, move, Reason.AUTOPILOT_WISH if seat in autopilots else Reason.WISH_LIST
            if seat in bots or seat in autopilots:
                return seat, self.bot_move(seat), Reason.BOT if seat in bots else Reason.AUTOPILOT
        return None


AnyGame = Game[Any, Any]
