"""Rotisserie: the whole list lies face up, and is picked in a snake."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

from pydantic import BaseModel, Field

from bot.engine import (
    EVERYONE,
    Area,
    Card,
    CardList,
    Decision,
    Format,
    FormatOptions,
    Layout,
    Move,
    Pick,
    PickGrid,
    Position,
    Prompt,
    Table,
    View,
    Wording,
    count_of,
    pool_of,
)
from bot.engine.long_rows import Spread, Untaken
from bot.engine.view import MOST_WISHES
from bot.engine.wishes import wishing_prompt
from bot.formats.packs.collation import shelf_order
from bot.formats.packs.plan import require_rounds, starter_note
from bot.formats.turns import snake
from bot.games import taste_of

OPEN = "open"
_SEARCH_PACE = 2.0


class Options(FormatOptions, frozen=True):
    rounds: int = Field(45, ge=1, le=100, description="Rounds, each of one pick for each player")
    # Not written when off, so that the log of a draft from before this option stays the same.
    announce: bool = Field(
        False, description="Post each pick in the channel", exclude_if=lambda on: not on
    )


class State(BaseModel):
    picked: list[int] = []  # In order, so its length is the turn.


RotisserieGame = Position[Options, State]


class Rotisserie(Format[Options, State]):
    id = "rotisserie"
    name = "Rotisserie"
    summary = (
        "The whole list lies face up, and players take turns to pick any card from it. "
        "Good over several days: a wish list picks for you while you are away."
    )
    rules = (
        "Every card of the list is face up. Picks go round the table; the last player picks "
        "twice and the order turns back, until everyone has 45 cards by default.",
        f"While you wait, keep a private wish list of up to {MOST_WISHES} cards. When your turn "
        "comes, its first card is picked for you at once. You are told when somebody else takes "
        "the last copy of a wish.",
    )
    credit = "A traditional format, from Magic: The Gathering."
    players = range(2, 11)
    default_players = 4
    default_cards = "coc"
    options_model = Options
    state_model = State
    version = 2

    def check(self, options: Options, cards: CardList, players: int) -> None:
        require_rounds(cards, options.rounds, players, f"Rotisserie for {players}", "round")

    def describe(self, options: Options, cards: CardList, players: int) -> str:
        picks = f"{count_of(options.rounds, 'pick')} each from {len(cards.cards)} face-up cards."
        picks += " Each pick is announced in the channel." * options.announce
        return " ".join([picks, *starter_note(cards)])

    def length(self, options: Options, cards: CardList, players: int) -> int:
        return options.rounds * players

    def setup(self, table: Table, options: Options, cards: CardList) -> State:
        table.add(_shelved(cards.cards), OPEN, EVERYONE)
        return State()

    def prompt(self, game: RotisserieGame, seat: int) -> Prompt | None:
        if not self.takes_again(game, seat):
            return None
        if seat != _picker(game):
            return wishing_prompt(game.table, seat, game.table.zones[OPEN])
        text = "Pick any card.\nPress Filter to search, or type a name with /draft pick."
        return Prompt(text, [Pick("pick", "Pick", _left(game.table))], pace=_SEARCH_PACE)

    def apply(self, game: RotisserieGame, seat: int, move: Decision) -> Sequence[int]:
        took = game.table.move(move.cards, pool_of(seat), EVERYONE)
        game.state.picked += took
        game.table.report(seat, "picked {cards}", took)
        return took

    def takes_again(self, game: RotisserieGame, seat: int) -> bool:
        return len(game.table[pool_of(seat)]) < game.options.rounds

    def layout(self, game: RotisserieGame, viewer: int | None) -> Layout:
        table, picked, rounds = game.table, game.state.picked, game.options.rounds
        grid = _grid(game) if viewer is None else None
        if _picker(game) is None:
            return Layout("Every pick is made", statuses=self.pool_sizes(game), grid=grid)
        headline = f"Round {len(picked) // table.seats + 1} of {rounds}"
        if viewer is None:
            areas = [Area("Cards left", _left(table), wording=Wording.NONE)]  # For Read cards.
            left = f"{count_of(len(table[OPEN]), 'card')} left"
            return Layout(f"{headline}, {left}", areas, self.pool_sizes(game), grid=grid)
        if viewer == _picker(game):
            return Layout(headline, [Area("Cards left", _left(table))])
        wishes = tuple(table.wishes.get(viewer, ()))
        return Layout(headline, [Area("Your wish list", wishes, note="in order")] if wishes else [])

    def strategy(self, view: View, random: Random) -> Move:
        return taste_of(view, random).best_move()

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        wishes = {seat: cards for seat, cards in enumerate(state.pop("wishes")) if cards}
        return state | {"table": {"wishes": wishes}}


def _shelved(cards: Sequence[Card]) -> list[Card]:
    """In shelf order. Sorting every copy in one call would hold the interpreter too long."""
    shelves = defaultdict(list)
    for card in cards:
        shelves[shelf_order(card)].append(card)
    return [card for place in sorted(shelves) for card in shelves[place]]


def _left(table: Table) -> Spread:
    return Spread(Untaken(len(table.cards)), table.zones[OPEN])


def _grid(game: RotisserieGame) -> PickGrid[int]:
    seats, options = game.table.seats, game.options
    order = [snake(turn, seats) for turn in range(options.rounds * seats)]
    return PickGrid(seats, order, game.state.picked, options.announce)


def _picker(game: RotisserieGame) -> int | None:
    turn, players = len(game.state.picked), game.table.seats
    return snake(turn, players) if turn < game.options.rounds * players else None
