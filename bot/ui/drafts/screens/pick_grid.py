"""Everyone's picks: the newest rounds for the board, every round in pages, and announcements."""

from math import ceil

from bot.cards.lists.writing import csv_file
from bot.decks.exports import TextFile
from bot.drafts.record import DraftView
from bot.engine import Card, PickGrid, Refusal
from bot.engine.words import name_cards
from bot.ui.messages.paging import MENU_SIZE, page_of
from bot.ui.messages.screen import Button, Menu, Option, Screen, control_id, pager
from bot.ui.messages.text import clip, escape
from bot.ui.pictures.scene import GridCell, GridRow, GridScene, Scene

Grid = PickGrid[Card | None]

_ROWS_ON_BOARD, _ROWS_A_PAGE = 6, 8  # Of the picture, over all its bands.
_LONGEST_NAME, _LONGEST_TITLE = 24, 60  # So that a round of ten fits a field.
_MOST_LINES, _LONGEST_MESSAGE = 25, 2000


def show_newest_rounds(screen: Screen, draft: DraftView, grid: Grid) -> None:
    """The text has the last two, which is every pick since any player's own."""
    begun = range(grid.rounds_begun)
    screen.fields += [_round_field(draft, grid, round_) for round_ in begun[-2:]]
    screen.scene = _scene(draft, grid, begun[-_rounds_in(_ROWS_ON_BOARD, grid) :])


def all_picks_button(draft: DraftView) -> Button:
    return Button("All picks", control_id("picks", "open", draft.id))


def all_picks_screen(draft: DraftView, page: int) -> Screen:
    if (grid := draft.public_view.grid) is None:
        raise Refusal(f"{draft.title} has no grid of picks. /draft log has its moves.")
    begun = range(grid.rounds_begun)
    size = max(_rounds_in(_ROWS_A_PAGE, grid), ceil(grid.rounds / MENU_SIZE))
    _, page, pages = page_of(begun, page, size)
    spans = [begun[first : first + size] for first in begun[::size]]
    options = [Option(_span(each), str(at), chosen=at == page) for at, each in enumerate(spans)]
    menu = Menu("Go to a round…", control_id("picks", "jump", draft.id), options)
    return Screen(
        title=f"{escape(draft.title)} · {_span(spans[page])} of {grid.rounds}",
        fields=[_round_field(draft, grid, round_) for round_ in spans[page]],
        footer="The attached file has every round, for a spreadsheet.",
        rows=[menu, pager(page, pages, "picks", "page", draft.id)] if pages > 1 else [],
        scene=_scene(draft, grid, spans[page]),
        files=[_spreadsheet(draft, grid)],
    )


def announcement_screen(draft: DraftView, grid: Grid, turns: range) -> Screen:
    """One message, however many picks. "Gets" is as true of a wish or a timeout as of a tap."""
    names = draft.names
    lines = [
        f"Pick {turn + 1} (round {turn // grid.seats + 1}): "
        f"{names[grid.order[turn]]} gets {_title(grid, turn)}."
        for turn in turns
    ]
    heading = f"**{escape(draft.title)}** · "
    following = [f"Next: {escape(names[seat])}." for seat in grid.order[turns.stop :][:1]]
    screen = Screen(rows=[[all_picks_button(draft)]])
    if len(lines) <= _MOST_LINES:
        screen.content = heading + "\n".join([*map(escape, lines), *following])
    if not 0 < len(screen.content) <= _LONGEST_MESSAGE:
        many = f"Picks {turns.start + 1} to {turns.stop} are in the attached file."
        screen.content = heading + "\n".join([many, *following])
        screen.files = [TextFile(f"draft-{draft.id}-picks.txt", "\n".join(lines) + "\n")]
    return screen


def _rounds_in(rows: int, grid: Grid) -> int:
    return rows // GridScene.bands(grid.seats)


def _span(rounds: range) -> str:
    first, last = rounds.start + 1, rounds.stop
    return f"Rounds {first} to {last}" if first < last else f"Round {first}"


def _title(grid: Grid, turn: int) -> str:
    return name_cards([grid.cards[turn]]) if turn < len(grid.cards) else ""


def _is_due(draft: DraftView, grid: Grid, turn: int) -> bool:
    return draft.in_play and turn == len(grid.cards)


def _round_field(draft: DraftView, grid: Grid, round_: int) -> tuple[str, str]:
    """In the order of picking. Those still to pick share a line."""
    lines, later = [], []
    for turn in grid.turns(round_):
        name = escape(clip(draft.names[grid.order[turn]], _LONGEST_NAME))
        if title := _title(grid, turn):
            lines.append(f"**{name}** · {escape(clip(title, _LONGEST_TITLE))}")
        elif _is_due(draft, grid, turn):
            lines.append(f"⏳ **{name}** to pick")
        elif draft.in_play:
            later.append(name)
    lines += [f"Then {', '.join(later)}"] * bool(later)
    return f"Round {round_ + 1} {grid.arrow(round_)}", "\n".join(lines)


def _scene(draft: DraftView, grid: Grid, rounds: range) -> Scene:
    def cell(turn: int) -> GridCell:
        card = grid.cards[turn] if turn < len(grid.cards) else None
        faction = card.faction if card else ""
        return GridCell(_title(grid, turn), faction, _is_due(draft, grid, turn))

    seats = range(grid.seats)
    rows = [GridRow(r + 1, grid.arrow(r), [cell(grid.turn(r, s)) for s in seats]) for r in rounds]
    return Scene(grid=GridScene(draft.names, rows))


def _spreadsheet(draft: DraftView, grid: Grid) -> TextFile:
    seats = range(grid.seats)
    rows = [
        [r + 1, grid.arrow(r), *(_title(grid, grid.turn(r, seat)) for seat in seats)]
        for r in range(grid.rounds)
    ]
    text = csv_file([["Round", "Direction", *draft.names], *rows])
    return TextFile(f"draft-{draft.id}-picks.csv", text)
