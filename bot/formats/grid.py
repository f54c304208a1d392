"""Grid: take a row or a column from nine face-up cards."""

from collections.abc import Sequence
from random import Random

from pydantic import BaseModel, Field

from bot.engine import (
    EVERYONE,
    Act,
    Area,
    CardList,
    Decision,
    Format,
    FormatOptions,
    Layout,
    Move,
    Position,
    Prompt,
    Shape,
    Table,
    View,
    count_of,
    pool_of,
)
from bot.formats.packs.collation import draw_stack, is_endless
from bot.formats.packs.plan import require_rounds, starter_note
from bot.games import taste_of

STACK, GRID, DISCARDS = "stack", "grid", "discards"
SIDE = 3
LINES = (
    ("top row", (0, 1, 2)),
    ("middle row", (3, 4, 5)),
    ("bottom row", (6, 7, 8)),
    ("left column", (0, 3, 6)),
    ("middle column", (1, 4, 7)),
    ("right column", (2, 5, 8)),
)


class Options(FormatOptions, frozen=True):
    grids: int = Field(18, ge=1, le=40, description="How many grids are dealt")


class State(BaseModel):
    cells: list[int | None]  # Row by row.
    grid: int = 0
    picks: int = 0  # From this grid.


GridGame = Position[Options, State]


class Grid(Format[Options, State]):
    id = "grid"
    name = "Grid"
    summary = (
        "Nine cards lie face up in a square. Each player takes a row or a column, "
        "and then nine more are dealt."
    )
    rules = (
        "The draft is 18 grids by default, each of nine face-up cards in three rows.",
        "In turn, each player takes whatever remains of one row or column that is not empty. "
        "The leftovers are discarded, and the next player picks first from the next grid.",
        "With three or four players, the gaps are refilled once, after the first pick.",
    )
    credit = "Designed by Jason Waddell for Magic: The Gathering cubes."
    players = range(2, 5)
    default_players = 2
    default_cards = "coc"
    options_model = Options
    state_model = State

    def check(self, options: Options, cards: CardList, players: int) -> None:
        if not is_endless(cards):
            each = _cards_a_grid(players)
            require_rounds(cards, options.grids, each, f"Grid for {players}", "grid")

    def describe(self, options: Options, cards: CardList, players: int) -> str:
        grids = f"{count_of(options.grids, 'grid')}, each giving you up to three cards."
        return " ".join([grids, *starter_note(cards)])

    def length(self, options: Options, cards: CardList, players: int) -> int:
        return options.grids * players

    def setup(self, table: Table, options: Options, cards: CardList) -> State:
        needed = options.grids * _cards_a_grid(table.seats)
        table.add(draw_stack(cards, needed, table.random()), STACK)
        return State(cells=_filled(table, [None] * SIDE**2))

    def prompt(self, game: GridGame, seat: int) -> Prompt | None:
        state = game.state
        if seat != _turn(game):
            return None
        offers = [
            Act("take", f"Take {name}", cards, arg=line)
            for line, (name, cells) in enumerate(LINES)
            if (cards := [card for cell in cells if (card := state.cells[cell]) is not None])
        ]
        return Prompt("Take a row or a column.", offers)

    def apply(self, game: GridGame, seat: int, move: Decision) -> Sequence[int]:
        table, state = game.table, game.state
        took = table.move(move.cards, pool_of(seat), EVERYONE)
        table.report(seat, f"took the {LINES[move.arg][0]}: {{cards}}", took)
        state.cells = [None if card in took else card for card in state.cells]
        state.picks += 1
        if state.picks == table.seats:
            table.move(table[GRID], DISCARDS, EVERYONE)
            state.grid, state.picks = state.grid + 1, 0
            state.cells = _filled(table, [None] * SIDE**2)
        elif state.picks == 1 and table.seats > 2:
            state.cells = _filled(table, state.cells)
        return took

    def takes_again(self, game: GridGame, seat: int) -> bool:
        return (seat - game.state.grid) % game.table.seats >= game.state.picks

    def layout(self, game: GridGame, viewer: int | None) -> Layout:
        statuses = self.pool_sizes(game)
        if _turn(game) is None:
            return Layout("Every grid is drafted", statuses=statuses)
        grid = Area("The grid", game.state.cells, Shape.GRID, rows=[SIDE] * SIDE)
        return Layout(f"Grid {game.state.grid + 1} of {game.options.grids}", [grid], statuses)

    def strategy(self, view: View, random: Random) -> Move:
        return taste_of(view, random).best_move()


def _cards_a_grid(players: int) -> int:
    return SIDE**2 + (SIDE if players > 2 else 0)


def _turn(game: GridGame) -> int | None:
    state = game.state
    return (
        (state.grid + state.picks) % game.table.seats if state.grid < game.options.grids else None
    )


def _filled(table: Table, cells: Sequence[int | None]) -> list[int | None]:
    fresh = iter(table.deal(STACK, GRID, cells.count(None), EVERYONE))
    return [next(fresh, None) if card is None else card for card in cells]
