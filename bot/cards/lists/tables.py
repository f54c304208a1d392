"""Rows and columns, with or without a header, wherever they came from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bot.cards.lists import columns
from bot.cards.lists.lines import GROUP, card_named, is_numbering, read_lines
from bot.cards.lists.reading import GAMES, MAX_LINES, TOO_LONG, Reading, Tally, quote
from bot.cards.lists.values import read_count, tidy, whole_number
from bot.engine import Card, Refusal

HEADER_WITHIN = 20  # Rows.
MAX_COLUMNS = 200
_TOTALS = {"total", "totals", "grand total", "total cards", "sum", "summe"}
_LARGEST_GUESSED_COUNT = 99
_NOT_CARDS = "Not read as cards"


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return tidy(", ".join(self.filled))


def read_table(rows: Iterable[Row], tally: Tally, kind: str) -> Reading:
    table = list(islice((row for row in rows if any(row.cells)), MAX_LINES + 1))
    if len(table) > MAX_LINES:
        raise Refusal(TOO_LONG)
    if wide := next((row for row in table if len(row.cells) > MAX_COLUMNS), None):
        raise tally.refusal(
            wide.line, f"it has over {MAX_COLUMNS} columns. Put a card on each row."
        )
    start = find_header(table)
    for row in table[: start or 0]:
        tally.remark(_NOT_CARDS, row.line, row.text)
    if start is None:
        _read_without_header(table, tally)
    elif all(len(row.filled) == 1 for row in table[start:]):
        _read_column(table[start + 1 :], tally)
    else:
        _read_under(table[start], table[start + 1 :], tally)
        if columns.is_cube_cobra(table[start].cells):
            return tally.reading("a Cube Cobra export", "mtg")
        return tally.reading(kind, _game(table[start], table[start + 1 :]))
    return tally.reading(kind)


def find_header(table: Sequence[Row]) -> int | None:
    """The row with the most known headings. A lone one counts only near the very top."""

    def known(at: int) -> int:
        cells = table[at].cells
        return sum(bool(columns.field_of(c)[0]) for c in cells) * columns.is_header(cells)

    best = max(range(min(len(table), HEADER_WITHIN)), key=known, default=None)
    if best is None or not known(best):
        return None
    narrower = all(len(row.filled) < len(table[best].filled) for row in table[:best])
    return best if known(best) > 1 or narrower or best < 3 else None


def _game(header: Row, body: Sequence[Row]) -> str:
    """The game that a column names, as the bot's own export does."""
    at = _lists_in(header)[0].get("game")
    games = set() if at is None else {row.cell(at).lower() for row in body} - {""}
    return games.pop() if len(games) == 1 and games <= GAMES.keys() else ""


def _read_under(header: Row, body: Sequence[Row], tally: Tally) -> None:
    lists = _lists_in(header)
    magic = columns.is_cube_cobra(header.cells)
    used = {at for fields in lists for at in fields.values()}
    for at, heading in enumerate(header.cells):
        if not magic and at not in used and any(row.cell(at) for row in body):
            tally.mention("Columns not used", quote(tidy(heading)) if heading else _letter(at))
    headings = [cell.casefold() for cell in header.filled]
    for row in body:
        if [cell.casefold() for cell in row.filled] == headings:
            continue
        if row.cell(0).startswith("# ") or (len(row.filled) == 1 and row.cell(0).startswith("#")):
            tally.remark(_NOT_CARDS, row.line, row.text)
            continue
        for fields in lists:
            given = {field: row.cell(at) for field, at in fields.items()}
            if board := columns.other_board(given):
                tally.leave_out(tidy(board), whole_number(given.get("count", "")) or 1)
            elif any(row.cells[len(header.cells) :]):
                raise tally.refusal(
                    row.line,
                    f"{quote(row.text)} has more cells than the header. "
                    "A name with a comma in it needs double quotes around it.",
                )
            elif any(given.values()):
                _add(given, row, magic, tally)


def _add(given: dict[str, str], row: Row, magic: bool, tally: Tally) -> None:
    name = tidy(given["name"])
    if not name or name.casefold().rstrip(":") in _TOTALS:
        tally.remark(_NOT_CARDS, row.line, row.text)
        return
    if given.get("count") == "":
        tally.remark("Read as one copy, since the count is empty", row.line, name)
    try:
        copies = read_count(tidy(given.get("count") or "1"))
        card = columns.card_from(given, magic) if copies else Card(name=name)
    except ValueError as error:
        raise tally.refusal(row.line, f"for {quote(name)}, {error}") from None
    tally.add(card, copies, row.line)


def _lists_in(header: Row) -> list[dict[str, int]]:
    """Each list's columns by field. A repeated name heading means lists side by side."""
    meanings = [columns.field_of(cell) for cell in header.cells]
    best = min(meaning for meaning in meanings if meaning[0] == "name")
    names = [at for at, meaning in enumerate(meanings) if meaning == best]
    lead = names[0] - next(at for at, (field, _) in enumerate(meanings) if field)
    edges = [0, *(at - lead for at in names[1:]), len(meanings)]
    lists = []
    for start, end in pairwise(edges):
        ranked = sorted(range(max(start, 0), end), key=lambda at: (-meanings[at][1], -at))
        lists.append({meanings[at][0]: at for at in ranked if meanings[at][0]})
    return [fields for fields in lists if "name" in fields]


def _read_column(rows: Sequence[Row], tally: Tally) -> None:
    read_lines([(row.line, row.text) for row in rows if not columns.is_header(row.cells)], tally)


def _read_without_header(table: Sequence[Row], tally: Tally) -> None:
    if all(len(row.filled) == 1 for row in table):
        _read_column(table, tally)
    elif len(table[0].filled) > 1 and all(map(GROUP.fullmatch, table[0].filled)):
        cells = [(row.line, cell) for row in table[1:] for cell in row.filled]
        read_lines(cells, tally)  # A column for each colour or type.
    else:
        _guess_columns(table, tally)


def _guess_columns(table: Sequence[Row], tally: Tally) -> None:
    full = [row for row in table if len(row.filled) > 1]
    filled = {
        at: cells
        for at in range(max(len(row.cells) for row in full))
        if (cells := [tidy(row.cell(at)) for row in full if row.cell(at)])
    }
    numeric = [at for at, cells in filled.items() if _mostly_numbers(cells)]
    variety = {at: len(set(cells)) for at, cells in filled.items() if at not in numeric}
    if not variety:
        raise Refusal("No column holds card names. Add a header row with a column called name.")
    name = next(at for at, kinds in variety.items() if kinds * 2 > max(variety.values()))
    fields = {"name": name}
    for at in numeric:
        if (field := _meaning(filled[at], after_name=at > name)) and field not in fields:
            fields[field] = at
    if fields.keys() != {"name", "count"} or len(filled) > 2 or fields["count"] > name:
        guess = "There is no header (add one, such as count, name, cost), so this was assumed"
        for field, at in fields.items():
            tally.mention(guess, f"column {_letter(at)} is the {field}")
        for at in sorted(filled.keys() - fields.values()):
            tally.mention(guess, f"column {_letter(at)} is not used")
    _read_guessed(table, full[0], fields, tally)


def _read_guessed(table: Sequence[Row], first: Row, fields: dict[str, int], tally: Tally) -> None:
    titled = sum(len(row.filled) == 1 for row in table) * 4 <= len(table)
    board = ""
    for row in table:
        given = {field: row.cell(at) for field, at in fields.items()}
        label = row.text.strip("#/: ").casefold()
        foreign_header = row is first and given.get("count", "1").isalpha()
        if label in ("maybeboard", "sideboard"):
            board = label
        elif board:
            tally.leave_out(board, whole_number(given.get("count", "")) or 1)
        elif (titled and row.line < first.line) or foreign_header or row.text.startswith("#"):
            tally.remark(_NOT_CARDS, row.line, row.text)
        elif len(row.filled) == 1 and not given["name"]:
            read_lines([(row.line, row.text)], tally)
        else:
            card = card_named(tidy(given["name"])[:300])
            printing = {"name": card.name, "set": card.set_code, "number": card.number}
            _add(given | printing, row, False, tally)


def _mostly_numbers(cells: Sequence[str]) -> bool:
    numbers = sum(not cell.strip("0123456789xX×.,-+$€£ ") for cell in cells)
    return numbers * 2 >= len(cells)


def _meaning(cells: Sequence[str], after_name: bool) -> str:
    """What a column of numbers is: counts, costs, or else ids, years or prices."""
    numbers = [whole_number(cell.strip("xX× ")) for cell in cells]
    known = Counter(number for number in numbers if number is not None)
    large = sum(n for number, n in known.items() if number > _LARGEST_GUESSED_COUNT)
    unique = len(known) == known.total() >= 10
    if not known or large * 2 > known.total() or unique or is_numbering(list(known.elements())):
        return ""
    if after_name and (0 in known or any(cell.upper() == "X" for cell in cells)):
        return "cost"
    return "count" if known.total() * 2 >= len(cells) else ""


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
