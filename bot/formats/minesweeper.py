"""Minesweeper: take a face-up card from a face-down grid, and its neighbours turn up."""

from collections.abc import Sequence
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
    Refusal,
    Shape,
    Table,
    View,
    count_of,
    pool_of,
)
from bot.formats.packs.collation import draw_stack, is_endless
from bot.formats.packs.plan import require_rounds, starter_note
from bot.formats.turns import snake
from bot.games import taste_of

STACK, GRID, DISCARDS = "stack", "grid", "discards"


class Options(FormatOptions, frozen=True):
    grids: int = Field(4, ge=1, le=10, description="How many grids are dealt")
    width: int = Field(10, ge=3, le=12, description="Cards across a grid")
    height: int = Field(9, ge=3, le=12, description="Cards down a grid")
    picks: int = Field(9, ge=1, le=45, description="Picks for each player from a grid")

    @property
    def cells(self) -> int:
        return self.width * self.height


class State(BaseModel):
    cells: list[int | None]  # Row by row.
    grid: int = 0
    picks: int = 0  # From this grid.


MinesweeperGame = Position[Options, State]


class Minesweeper(Format[Options, State]):
    id = "minesweeper"
    name = "Minesweeper"
    summary = (
        "A large grid lies face down, but for its corners and its centre. Take a face-up card, "
        "and the cards around it turn up."
    )
    rules = (
        "The draft is 4 grids of 10 by 9 cards, with 9 picks for each player from each. The host "
        "can change every number.",
        "The four corners start face up, and so does the centre: the middle two cards when one "
        "side is even, four when both are, and a cross of five when neither is.",
        "Take a face-up card. The cards above it, below it and on either side turn face up. Picks "
        "go round the table; the last player picks twice and the order turns back.",
        "What is left of a grid is discarded, and the next player picks first from the next one. "
        "House: up to eight can play.",
    )
    credit = "A format from Magic: The Gathering cubes. We found no record of its designer."
    players = range(2, 9)
    default_players = 4
    default_cards = "coc"
    options_model = Options
    state_model = State

    def check(self, options: Options, cards: CardList, players: int) -> None:
        if options.picks * players > options.cells:
            raise Refusal(
                f"{players} players with {options.picks} picks each take "
                f"{options.picks * players} cards from a grid, and a grid of {options.width} by "
                f"{options.height} has {options.cells}. Choose a larger grid, or at most "
                f"{count_of(options.cells // players, 'pick')}."
            )
        if not is_endless(cards):
            require_rounds(cards, options.grids, options.cells, "Minesweeper", "grid")

    def describe(self, options: Options, cards: CardList, players: int) -> str:
        grids = f"{count_of(options.grids, 'grid')} of {options.width} by {options.height}"
        picks = f"{grids}, each giving you {count_of(options.picks, 'card')}."
        return " ".join([picks, *starter_note(cards)])

    def length(self, options: Options, cards: CardList, players: int) -> int:
        return options.grids * options.picks * players

    def setup(self, table: Table, options: Options, cards: CardList) -> State:
        table.add(draw_stack(cards, options.grids * options.cells, table.random()), STACK)
        return State(cells=_deal(table, options))

    def prompt(self, game: MinesweeperGame, seat: int) -> Prompt | None:
        picks = game.state.picks
        if seat != _picker(game, picks):
            return None
        cards = _face_up(game)
        turned = (len(_face_down_around(game, card)) for card in cards)
        labels = [f"Pick, turning up {count or 'none'}" for count in turned]
        again = seat == _picker(game, picks + 1)
        text = "Pick a card. The pick after it is yours too." if again else "Pick a card."
        return Prompt(text, [Pick("pick", "Pick", cards, labels=labels)])

    def apply(self, game: MinesweeperGame, seat: int, move: Decision) -> Sequence[int]:
        table, state = game.table, game.state
        [card] = took = table.move(move.cards, pool_of(seat), EVERYONE)
        table.report(seat, "picked {cards}", took)
        state.picks += 1
        if _picker(game, state.picks) is None:
            table.move(table[GRID], DISCARDS)
            state.grid, state.picks, state.cells = state.grid + 1, 0, _deal(table, game.options)
        else:
            table.show(_face_down_around(game, card))
            state.cells[state.cells.index(card)] = None
        return took

    def takes_again(self, game: MinesweeperGame, seat: int) -> bool:
        turns = range(game.state.picks, game.options.picks * game.table.seats)
        return any(_picker(game, turn) == seat for turn in turns)

    def layout(self, game: MinesweeperGame, viewer: int | None) -> Layout:
        state, options, statuses = game.state, game.options, self.pool_sizes(game)
        if not state.cells:
            return Layout("Every grid is drafted", statuses=statuses)
        pick = f"pick {state.picks // game.table.seats + 1} of {options.picks}"
        grid = Area("The grid", state.cells, Shape.MAP, rows=[options.width] * options.height)
        areas = [grid, Area("Face up", _face_up(game))]
        return Layout(f"Grid {state.grid + 1} of {options.grids}, {pick}", areas, statuses)

    def strategy(self, view: View, random: Random) -> Move:
        return taste_of(view, random).best_move()


def _picker(game: MinesweeperGame, turn: int) -> int | None:
    """Who has this turn in the grid that is on the table."""
    seats = game.table.seats
    in_play = game.state.cells and turn < game.options.picks * seats
    return (game.state.grid + snake(turn, seats)) % seats if in_play else None


def _face_up(game: MinesweeperGame) -> list[int]:
    sight = game.table.sight
    return [card for card in game.state.cells if card is not None and sight[card] == EVERYONE]


def _face_down_around(game: MinesweeperGame, card: int) -> list[int]:
    cells = game.state.cells
    around = (cells[cell] for cell in _neighbours(cells.index(card), game.options))
    return [each for each in around if each is not None and game.table.sight[each] != EVERYONE]


def _neighbours(cell: int, options: Options) -> list[int]:
    y, x = divmod(cell, options.width)
    return [
        down * options.width + across
        for down, across in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x))
        if 0 <= down < options.height and 0 <= across < options.width
    ]


def _deal(table: Table, options: Options) -> list[int | None]:
    """The next grid, with its corners and centre face up. Empty once the stack is."""
    if not (cards := table.deal(STACK, GRID, options.cells)):
        return []
    width, height = options.width, options.height
    corners = [y * width + x for y in (0, height - 1) for x in (0, width - 1)]
    centre = [y * width + x for y in _middle(height) for x in _middle(width)]
    cross = _neighbours(centre[0], options) if len(centre) == 1 else []
    table.show(cards[cell] for cell in (*corners, *centre, *cross))
    return [*cards]


def _middle(length: int) -> range:
    return range((length - 1) // 2, length // 2 + 1)
