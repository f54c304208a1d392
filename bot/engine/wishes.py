"""Picking ahead: each seat's private list of the cards to take when it can.

A seat may wish for a card that lies face up, or for one in a pack that it has passed on and that
will come back. It is shown such a pack as it left it, and learns nothing more before it is back.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from propcache import cached_property

from bot.engine.errors import Refusal
from bot.engine.format import AnyFormat, Position
from bot.engine.long_rows import Spread, Untaken
from bot.engine.prompts import Act, Decision, Move, Offer, Pick, Prompt
from bot.engine.sight import EVERYONE, includes
from bot.engine.table import Table
from bot.engine.view import FACE_UP, MOST_WISHES, Wish, WishList
from bot.engine.words import who

TAKING = ("pick", "take", "buy")  # The kinds of offer that a wish can answer.
WHOLE_LIST = "wishes"  # The kind of the move that rewrites a list.
EDITS = ("wish", "unwish", "promote")


@dataclass(frozen=True)
class Wishes:
    """What the seats may wish for in one position, and what comes of their wishes."""

    rules: AnyFormat
    game: Position[Any, Any]
    prompts: Sequence[Prompt | None]

    def of(self, seat: int) -> list[int]:
        return self.game.table.wishes.get(seat, [])

    def sources(self, seat: int) -> Mapping[str, Sequence[int]]:
        """The cards that the seat may add, by where they are. On its turn it simply picks."""
        prompt, packs = self.prompts[seat], self.rules.passed_on(self.game, seat)
        waits = not (prompt and prompt.blocking)
        if waits and self._face_up and self.rules.takes_again(self.game, seat):
            return {FACE_UP: self._face_up, **packs}
        return packs

    def listed(self, seat: int) -> WishList:
        cards, packs = self.game.table.cards, self.rules.passed_on(self.game, seat)
        source_of = {card: name for name, pack in packs.items() for card in pack}
        wishes = [Wish(cards[card], source_of.get(card, FACE_UP)) for card in self.of(seat)]
        sources = self.sources(seat)
        faces = {name: [cards[c] for c in self._in_order(name, sources)] for name in sources}
        offers = (offer for prompt in self.prompts for _, offer in _taking(prompt))
        by_rows = FACE_UP in sources and any(isinstance(offer, Act) for offer in offers)
        return WishList(wishes, faces, by_rows)

    def find(self, seat: int, wanted: Sequence[Wish]) -> list[int]:
        """A different copy for each wish. One that stands already keeps its copy."""
        if len(wanted) > MOST_WISHES:
            raise Refusal(f"A wish list holds up to {MOST_WISHES} cards. Remove one first.")
        cards, sources = self.game.table.cards, self.sources(seat)
        standing = list(zip(self.of(seat), self.listed(seat).wishes, strict=True))
        found: list[int] = []
        for wish in wanted:
            kept = (card for card, each in standing if each == wish)
            there = self._in_order(wish.source, sources) if wish.source in sources else ()
            fresh = (card for card in there if cards[card].name == wish.card.name)
            copies = chain(kept, (card for card in fresh if cards[card] == wish.card))
            if (copy := next((card for card in copies if card not in found), None)) is None:
                raise Refusal(f"You cannot wish for {wish.card.title} now.")
            found.append(copy)
        return found

    def allowed_among(self, seat: int, cards: Iterable[int]) -> list[int]:
        places = [self.of(seat), *self.sources(seat).values()]
        return [card for card in cards if any(card in place for place in places)]

    def move(self, seat: int) -> Move | None:
        """The move that takes the seat's first wishes on offer, if they single one out."""
        sight = self.game.table.sight
        wishes = [card for card in self.of(seat) if includes(sight[card], seat)]
        ranked: list[tuple[list[bool], Move]] = []
        for at, offer in _taking(self.prompts[seat]) if wishes else ():
            there = [card for card in wishes if card in offer.cards]
            if isinstance(offer, Pick):
                places = {offer.cards.index(card): card for card in there}
                picks = [p for p in places if not (offer.barred and offer.barred[p])][: offer.count]
                if len(picks) == offer.count:
                    taken = [places[pick] for pick in picks]
                    ranked.append(([card in taken for card in wishes], Move(at, tuple(picks))))
            elif there and isinstance(offer, Act) and not offer.asks_first:
                ranked.append(([card in there for card in wishes], Move(at)))
        best = max((rank for rank, _ in ranked), default=None)
        moves = [move for rank, move in ranked if rank == best]
        return moves[0] if len(moves) == 1 else None

    def settle(self, before: "Wishes", mover: int, took: Sequence[int]) -> None:
        """After a move, each wish that is out of reach goes to another copy, or is dropped."""
        table = self.game.table
        for seat in list(table.wishes):
            again = self.rules.takes_again(self.game, seat)
            wishes = [c for c in self.of(seat) if again and not (seat == mover and c in took)]
            packs = self.rules.passed_on(self.game, seat).values()
            in_reach = [*packs, *self._in_sight(seat)]
            for card in [c for c in wishes if not any(c in place for place in in_reach)]:
                copies = self._copies(card, before._seen_with(seat, card), in_reach)
                if (copy := next((c for c in copies if c not in wishes), None)) is not None:
                    wishes[wishes.index(card)] = copy
                    continue
                wishes.remove(card)
                if card in took:
                    _tell_of_loss(table, seat, card, mover)
            table.set_wishes(seat, wishes)

    def _copies(
        self, card: int, among: Iterable[int], in_reach: Sequence[Sequence[int]]
    ) -> Iterator[int]:
        cards = self.game.table.cards
        alike = (other for other in among if cards[other].title == cards[card].title)
        return (other for other in alike if any(other in place for place in in_reach))

    def _seen_with(self, seat: int, card: int) -> Iterable[int]:
        """The cards that lie with it, so that a wish never moves to a pack that is unseen."""
        packs = self.rules.passed_on(self.game, seat).values()
        pack = next((sorted(each) for each in packs if card in each), None)
        return pack or chain.from_iterable(self._in_sight(seat))

    def _in_sight(self, seat: int) -> list[Sequence[int]]:
        """What lies face up on the table, and what the seat is being asked about."""
        prompt, sight = self.prompts[seat], self.game.table.sight
        offered = (o.cards for _, o in (prompt.required() if prompt else ()))
        listed = (cards for cards in offered if not isinstance(cards, Spread))
        own = [card for cards in listed for card in cards if includes(sight[card], seat)]
        return [own, *self._open_areas]

    def _in_order(self, name: str, sources: Mapping[str, Sequence[int]]) -> Sequence[int]:
        """A pack is sorted, since the order of its cards would show which have gone."""
        cards, source = self.game.table.cards, sources[name]
        return source if name == FACE_UP else sorted(source, key=lambda c: (cards[c].title, c))

    @cached_property
    def _face_up(self) -> Sequence[int]:
        """The cards of every open area that someone is now choosing from, or dividing."""
        sight = self.game.table.sight
        asked = (offer for prompt in self.prompts if prompt for _, offer in prompt.required())
        offers = [offer.cards for offer in asked if offer.kind in (*TAKING, "split")]
        if spread := next((cards for cards in offers if isinstance(cards, Spread)), None):
            return spread
        if not (offered := {c for cards in offers for c in cards if sight[c] == EVERYONE}):
            return ()
        areas = (area for area in self._open_areas if not offered.isdisjoint(area))
        return list(dict.fromkeys(chain.from_iterable(areas)))

    @cached_property
    def _open_areas(self) -> list[Sequence[int]]:
        """The board's face-up cards that are nobody's yet."""
        game, sight = self.game, self.game.table.sight
        owned = {card for seat in game.seats for card in self.rules.pool(game, seat)}

        def open_among(cards: Sequence[int | None]) -> Sequence[int]:
            if isinstance(cards, Spread):
                return cards
            return [c for c in cards if c is not None and sight[c] == EVERYONE and c not in owned]

        return [open_among(area.cards) for area in self.rules.layout(game, None).areas]


def wishing_prompt(table: Table, seat: int, open_cards: list[int]) -> Prompt:
    """For a seat that waits beside a whole list, which is too long for the wish screen's menu."""
    wishes = table.wishes.get(seat, [])
    others = Spread(Untaken(len(table.cards), tuple(wishes)), open_cards)
    offers: list[Offer] = []
    if len(wishes) < MOST_WISHES and others:
        offers.append(Pick("wish", "Add to wish list", others, optional=True))
    if wishes:
        offers.append(Pick("unwish", "Remove from wish list", tuple(wishes), optional=True))
    if len(wishes) > 1:
        offers.append(Pick("promote", "Make first wish", wishes[1:], optional=True))
    text = "Add wishes here or with /draft pick: on your turn, the first is picked for you."
    return Prompt(text, offers)


def edit_wishes(table: Table, seat: int, move: Decision) -> None:
    """Carries out an answer to `wishing_prompt`."""
    (card,) = move.cards
    rest = [each for each in table.wishes.get(seat, ()) if each != card]
    edited = {"wish": [*rest, card], "unwish": rest, "promote": [card, *rest]}
    table.set_wishes(seat, edited[move.kind])


def _tell_of_loss(table: Table, seat: int, card: int, taker: int) -> None:
    """Only if the whole table knows who took it."""
    named = (each for event in table.said if event.audience == EVERYONE for each in event.cards)
    if table.sight[card] == EVERYONE:
        table.tell(seat, f"{who(taker)} took {{cards}}, which you wished for.", [card], alert=True)
    elif (card, EVERYONE) in named:
        table.tell(seat, f"{who(taker)} took a card that you wished for.", alert=True)


def _taking(prompt: Prompt | None) -> list[tuple[int, Offer]]:
    offers = enumerate(prompt.offers if prompt else ())
    return [(at, offer) for at, offer in offers if offer.kind in TAKING and not offer.optional]
