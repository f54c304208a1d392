"""Housman: swap cards between a hidden hand and a face-up spread, then keep the hand."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from pydantic import BaseModel, Field

from bot.engine import (
    EVERYONE,
    Area,
    CardList,
    Decision,
    Format,
    FormatOptions,
    Layout,
    Move,
    Pick,
    Position,
    Prompt,
    Table,
    View,
    count_of,
    only,
    who,
)
from bot.engine.prompts import GIVE
from bot.engine.view import faces
from bot.formats.owed import RECEIVE, is_owing, owe, receive, receiving
from bot.formats.packs.collation import draw_stack, is_endless
from bot.formats.packs.plan import require_rounds, starter_note
from bot.games import taste_of

STACK, SPREAD, TAKEN, DISCARDS = "stack", "spread", "taken", "discards"


class Options(FormatOptions, frozen=True):
    rounds: int = Field(9, ge=1, le=30, description="How many hands each player keeps")
    hand: int = Field(5, ge=1, le=15, description="Cards in a hand")
    spread: int = Field(9, ge=1, le=15, description="Face-up cards in a round")
    swaps: int = Field(3, ge=1, le=10, description="Swaps for each player in a round")


class State(BaseModel):
    round: int = 0
    swaps: int = 0  # Made by everyone in this round.


HousmanGame = Position[Options, State]


class Housman(Format[Options, State]):
    id = "housman"
    name = "Housman"
    summary = (
        "You hold a hidden hand beside a face-up spread. Take turns to swap a card with the "
        "spread, and after three swaps keep your hand."
    )
    rules = (
        "There are 9 rounds. In each, everyone is dealt a hidden hand of 5, and 9 cards are laid "
        "face up. The host can change every number.",
        "On your turn, take a face-up card, and then put down another from your hand in its "
        "place. Everyone sees both, and you cannot pass.",
        "After three swaps each, the hands join their players' pools and the spread is "
        "discarded. The next player begins the next round. House: up to four can play.",
    )
    credit = "Designed by Myles Housman for Magic: The Gathering cubes."
    players = range(2, 5)
    default_players = 2
    default_cards = "coc"
    options_model = Options
    state_model = State
    swap_kinds = ("take", GIVE)

    def check(self, options: Options, cards: CardList, players: int) -> None:
        if not is_endless(cards):
            each = _cards_a_round(options, players)
            require_rounds(cards, options.rounds, each, f"Housman for {players}", "round")

    def describe(self, options: Options, cards: CardList, players: int) -> str:
        swaps, spread = count_of(options.swaps, "swap"), count_of(options.spread, "face-up card")
        rounds = (
            f"{count_of(options.rounds, 'round')}, each with a hand of {options.hand} to keep "
            f"after {swaps} with {spread}."
        )
        return " ".join([rounds, *starter_note(cards)])

    def length(self, options: Options, cards: CardList, players: int) -> int:
        return 2 * options.rounds * options.swaps * players

    def setup(self, table: Table, options: Options, cards: CardList) -> State:
        needed = options.rounds * _cards_a_round(options, table.seats)
        table.add(draw_stack(cards, needed, table.random()), STACK)
        _deal(table, options)
        return State()

    def prompt(self, game: HousmanGame, seat: int) -> Prompt | None:
        table = game.table
        if is_owing(table) or seat != _turn(game):
            return receiving(table, seat)
        if table[TAKEN]:
            give = Pick(GIVE, "Put down", table[_hand(seat)])
            return Prompt("Put down a card from your hand.", [give], about=table[TAKEN])
        take = Pick("take", "Take", table[SPREAD])
        return Prompt("Take a face-up card. You then put one down.", [take])

    def apply(self, game: HousmanGame, seat: int, move: Decision) -> Sequence[int]:
        """A swap gains nothing yet, since the card may be put down again."""
        table, state = game.table, game.state
        if move.kind == RECEIVE:
            return receive(table, seat, "kept {cards}")
        if move.kind == "take":
            table.report(seat, "took {cards}", table.move(move.cards, TAKEN, EVERYONE))
            return ()
        table.report(seat, "put down {cards}", table.move(move.cards, SPREAD, EVERYONE))
        table.move(table[TAKEN], _hand(seat), EVERYONE)
        state.swaps += 1
        if state.swaps == game.options.swaps * table.seats:
            for each in game.seats:
                owe(table, each, table[_hand(each)])
            table.move(table[SPREAD], DISCARDS, EVERYONE)
            state.round, state.swaps = state.round + 1, 0
            _deal(table, game.options)
        return ()

    def layout(self, game: HousmanGame, viewer: int | None) -> Layout:
        table, state, options = game.table, game.state, game.options
        statuses = self.pool_sizes(game)
        if (turn := _turn(game)) is None:
            return Layout("Every round is drafted", statuses=statuses)
        swap = f"swap {state.swaps // table.seats + 1} of {options.swaps}"
        headline = f"Round {state.round + 1} of {options.rounds}, {swap}"
        spread = Area("Face up", table[SPREAD])
        if viewer is None:
            held = [table[_hand(seat)] + table[TAKEN] * (seat == turn) for seat in game.seats]
            hands = [Area(f"{who(seat)}'s hand", held[seat]) for seat in game.seats]
            return Layout(headline, [spread, *hands], statuses)
        hand = Area("Your hand", table[_hand(viewer)], key="hand")
        if viewer == turn and table[TAKEN]:
            return Layout(headline, [hand, Area("You took", table[TAKEN]), spread], statuses)
        return Layout(headline, [spread, hand], statuses)

    def strategy(self, view: View, random: Random) -> Move:
        """Takes what suits its pool and its hand best, and puts down what suits its pool least."""
        assert view.prompt is not None
        [offer] = view.prompt.offers
        assert isinstance(offer, Pick)
        if offer.kind == GIVE:
            return Move(0, taste_of(view, random).worst(offer))
        held = replace(view, pool=[*view.pool, *faces(view.area("hand").cards)])
        return taste_of(held, random).best_move()


def _hand(seat: int) -> str:
    return f"hand.{seat}"


def _cards_a_round(options: Options, players: int) -> int:
    return options.spread + options.hand * players


def _turn(game: HousmanGame) -> int | None:
    state = game.state
    playing = state.round < game.options.rounds
    return (state.round + state.swaps) % game.table.seats if playing else None


def _deal(table: Table, options: Options) -> None:
    table.deal(STACK, SPREAD, options.spread, EVERYONE)
    for seat in range(table.seats):
        table.deal(STACK, _hand(seat), options.hand, only(seat))
