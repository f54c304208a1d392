"""Silent Auction: everyone bids in secret on every card of a face-up pack."""

from collections.abc import Sequence
from math import ceil
from random import Random
from typing import NamedTuple, cast

from pydantic import BaseModel, Field

from bot.engine import (
    Area,
    Bids,
    CardList,
    Decision,
    Format,
    Layout,
    Move,
    Position,
    Prompt,
    Sale,
    Table,
    View,
    count_of,
    only,
)
from bot.formats.owed import RECEIVE, is_owing, owe, owed_to, receive, receiving
from bot.formats.packs.collation import deal_packs, pack_zone
from bot.formats.packs.plan import PackOptions, Packs
from bot.games import taste_of

USUAL_PACKS = 3
_PACE = 3  # A whole pack's bids take as long as this many picks.
_MOST_NAMED = 3  # Of the cards won from a pack. More would crowd the next one off a phone.
_WANTED = 1.6  # A bot bids on this many times its share of a pack.
_OVERBID = {False: 1.5, True: 2.2}  # By `second_price`: what it bids for each 1 it means to spend.


class Options(PackOptions, frozen=True):
    funds: int = Field(200, ge=1, le=999, description="What each player has for the whole draft")
    second_price: bool = Field(False, description="A winner pays the second highest bid")


class State(BaseModel):
    packs: list[str]  # The zones of those to be sold, in order.
    funds: list[int]
    sold: int = 0  # Packs.
    bids: dict[int, tuple[int, ...]] = Field(default_factory=dict)  # Secret until all are in.
    sales: list[Sale[int]] = Field(default_factory=list)  # Of the last pack.


class _Facts(NamedTuple):
    packs_left: int  # With the one on sale.
    players: int


AuctionGame = Position[Options, State]


class SilentAuction(Format[Options, State]):
    id = "silent-auction"
    name = "Silent Auction"
    summary = (
        "A pack lies face up, and everyone bids in secret on the cards that they want. Each card "
        "goes to its highest bid, and your funds must last the whole draft."
    )
    rules = (
        "There are 3 packs of 15 cards for each player, and everyone has 200 funds for the whole "
        "draft, unless the list or the host says otherwise. Funds are public.",
        "One pack lies face up. All bid in secret on its cards, at most their funds in total. A "
        "card that you do not bid on counts as a bid of 0, so you may still win it.",
        "Cards are settled from left to right, and only the winner pays: their bid or, if the "
        "host chose so, the second highest. A tie goes to whoever has more funds left, then to "
        "whoever has fewer cards, then to chance. All bids are then shown.",
        "House: up to eight can play, and a pack that the list keeps whole is given, not sold.",
    )
    credit = "A format from Magic: The Gathering cubes. We found no record of its designer."
    players = range(2, 9)
    default_players = 4
    default_cards = "coc"
    options_model = Options
    state_model = State

    def check(self, options: Options, cards: CardList, players: int) -> None:
        Packs.planned(options, cards, USUAL_PACKS).check(players, self.players)

    def describe(self, options: Options, cards: CardList, players: int) -> str:
        packs = Packs.planned(options, cards, USUAL_PACKS).describe(self.players)
        price = "the second highest bid" if options.second_price else "their bid"
        return f"{packs} Everyone has {options.funds} funds, and a card's winner pays {price}."

    def length(self, options: Options, cards: CardList, players: int) -> int:
        packs = Packs.planned(options, cards, USUAL_PACKS)
        return _PACE * players * sum(not packs.kept_whole(round_) for round_ in packs.rounds)

    def setup(self, table: Table, options: Options, cards: CardList) -> State:
        packs = Packs.planned(options, cards, USUAL_PACKS)
        deal_packs(table, packs)
        state = State(packs=[], funds=[options.funds] * table.seats)
        for round_ in packs.rounds:
            for seat in range(table.seats):
                if packs.kept_whole(round_):
                    table.move(table[pack_zone(round_, seat)], owed_to(seat), only(seat))
                elif table[pack_zone(round_, seat)]:
                    state.packs.append(pack_zone(round_, seat))
        table.show(_pack(table, state))
        return state

    def prompt(self, game: AuctionGame, seat: int) -> Prompt | None:
        state, pack = game.state, _pack(game.table, game.state)
        if is_owing(game.table) or not pack or seat in state.bids:
            return receiving(game.table, seat)
        return Prompt("Bid.", [Bids("bid", "Bid", pack, funds=state.funds[seat])], pace=_PACE)

    def apply(self, game: AuctionGame, seat: int, move: Decision) -> Sequence[int]:
        table, state = game.table, game.state
        if move.kind == RECEIVE:
            return _collect(table, seat, state.sales)
        state.bids[seat] = move.amounts
        cards = count_of(sum(map(bool, move.amounts)), "card")
        deed = f"bid {sum(move.amounts)} on {cards}" if any(move.amounts) else "bid nothing"
        table.report(seat, deed, secret=True)
        if len(state.bids) == table.seats:
            self._settle(game)
        return ()

    def layout(self, game: AuctionGame, viewer: int | None) -> Layout:
        state = game.state
        statuses = [
            f"{cards}, {state.funds[seat]} funds" + ", has bid" * (seat in state.bids)
            for seat, cards in enumerate(self.pool_sizes(game))
        ]
        if not (pack := _pack(game.table, state)):
            return Layout("Every pack is sold", statuses=statuses, sales=state.sales)
        others = ", ".join(str(state.funds[seat]) for seat in game.seats if seat != viewer)
        return Layout(
            f"Pack {state.sold + 1} of {len(state.packs)}: secret bids",
            [Area("For sale", pack, note="" if viewer is None else f"others' funds: {others}")],
            statuses if viewer is None else (),
            facts=_Facts(len(state.packs) - state.sold, game.table.seats),
            sales=state.sales,
        )

    def strategy(self, view: View, random: Random) -> Move:
        """Shares a pack's part of its funds among the cards that it wants, by their worth."""
        assert view.prompt is not None
        [offer], facts = view.prompt.offers, cast("_Facts", view.facts)
        assert isinstance(offer, Bids)
        taste = taste_of(view, random)
        worths = [taste.worth([slot]) * random.uniform(0.85, 1.15) for slot in offer.cards]
        best = sorted(range(len(worths)), key=lambda at: -worths[at])
        wanted = best[: ceil(_WANTED * len(best) / facts.players)]
        share = min(1, _OVERBID[view.options.second_price] / facts.packs_left)
        funds, weight = int(offer.funds * share), sum(worths[at] for at in wanted)
        amounts = [0] * len(worths)
        for at in wanted:
            amounts[at] = min(funds, round(funds * worths[at] / max(weight, 1e-9)))
            funds, weight = funds - amounts[at], weight - worths[at]
        return Move(0, amounts=tuple(amounts))

    def _settle(self, game: AuctionGame) -> None:
        table, state, random = game.table, game.state, game.table.random()
        held = [len(self.pool(game, seat)) for seat in game.seats]
        state.sales = []
        for at, card in enumerate(_pack(table, state)):
            bids = tuple(state.bids[seat][at] for seat in game.seats)
            claims = [(bids[s], state.funds[s], -held[s], random.random()) for s in game.seats]
            winner = claims.index(max(claims))
            price = sorted(bids)[-2 if game.options.second_price else -1]
            state.funds[winner] -= price
            held[winner] += 1
            owe(table, winner, [card])
            state.sales.append(Sale(card, winner, price, bids))
        state.sold, state.bids = state.sold + 1, {}
        table.say(f"Pack {state.sold} is sold.")
        for seat in game.seats:
            if not table[owed_to(seat)]:
                table.tell(seat, f"You won no card of pack {state.sold}.")
        table.show(_pack(table, state))


def _collect(table: Table, seat: int, sales: Sequence[Sale[int]]) -> Sequence[int]:
    won = sorted((sale for sale in sales if sale.winner == seat), key=lambda sale: -sale.price)
    if not won:
        return receive(table, seat, f"received {count_of(len(table[owed_to(seat)]), 'card')}")
    more = f", with {len(won) - _MOST_NAMED} more," * (len(won) > _MOST_NAMED)
    deed = f"won {{cards}}{more} for {sum(sale.price for sale in won)}"
    return receive(table, seat, deed, [sale.card for sale in won[:_MOST_NAMED]])


def _pack(table: Table, state: State) -> tuple[int, ...]:
    return table[state.packs[state.sold]] if state.sold < len(state.packs) else ()
