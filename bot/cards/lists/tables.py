"""Rows and columns, with or without a header, wherever they came from."""

from collections.abc import Iterable, Sequence
from itertools import compress, islice, pairwise

from bot.cards.lists import columns
from bot.cards.lists.card_line import ROWS_JUDGED, counted, have_counts
from bot.cards.lists.headerless import read_without_header
from bot.cards.lists.lines import board_named, read_lines
from bot.cards.lists.ratings import with_ratings
from bot.cards.lists.reading import (
    CUBE_COBRA_EXPORT,
    MAX_COPIES,
    MAX_LINES,
    NOT_CARDS,
    TOO_LONG,
    Reading,
    Tally,
    quote,
)
from bot.cards.lists.table_row import Row, letter
from bot.cards.lists.values import is_yes, read_count, tidy, whole_number
from bot.cards.sources import all_sources
from bot.engine import Refusal
from bot.games import card_game, game_marked

HEADER_WITHIN = 20  # Rows.
MAX_COLUMNS = 200
TOTALS = {"total", "totals", "grand total", "total cards", "sum", "summe"}
_PLACEHOLDER = "Invalid Card"  # What Cube Cobra calls a card that it has lost track of.


def read_table(rows: Iterable[Row], tally: Tally, kind: str) -> Reading:
    table = list(islice((row for row in rows if any(row.cells)), MAX_LINES + 1))
    if len(table) > MAX_LINES:
        raise Refusal(TOO_LONG)
    if wide := next((row for row in table if len(row.cells) > MAX_COLUMNS), None):
        raise tally.refusal(
            wide.line, f"it has over {MAX_COLUMNS} columns. Put a card on each row."
        )
    if reading := read_by_a_game(table, tally):
        return reading
    start = find_header(table)
    if start is not None and not columns.is_header(table[start].cells):
        table[start] = _with_name_heading(table[start], tally)
    for row in table[: start or 0]:
        tally.remark(NOT_CARDS, row.line, row.text)
    if start is None:
        read_without_header(table, tally)
    elif all(len(row.filled) == 1 for row in table[start:]):
        _read_column(table[start + 1 :], tally)
    else:
        _read_under(table[start], table[start + 1 :], tally)
        if columns.is_cube_cobra(table[start].cells):
            kind, game = CUBE_COBRA_EXPORT, game_marked("Cube Cobra")
        else:
            game = _game(table[start], table[start + 1 :])
        return with_ratings(tally.reading(kind, game), tally.ratings)
    return tally.reading(kind)


def read_by_a_game(table: Sequence[Row], tally: Tally) -> Reading | None:
    """A game may have headings of its own."""
    readings = (sources.read_rows(table, tally) for sources in all_sources().values())
    return next(filter(None, readings), None)


def find_header(table: Sequence[Row]) -> int | None:
    """The row with the most known headings. A lone one counts only near the very top."""

    def known(at: int) -> int:
        fields = {columns.field_of(cell)[0] for cell in table[at].cells} - {"", "rating"}
        numbers = len(table[at].filled) > 1 and fields & {"count", "cost", "mana value"}
        return len(fields) if "name" in fields or numbers else 0

    best = max(range(min(len(table), HEADER_WITHIN)), key=known, default=None)
    if best is None or not known(best):
        return None
    narrower = all(len(row.filled) < len(table[best].filled) for row in table[:best])
    return best if known(best) > 1 or narrower or best < 3 else None


def _with_name_heading(header: Row, tally: Tally) -> Row:
    """The first heading that means nothing else is taken for the names."""
    for at, cell in enumerate(header.cells):
        if any(map(str.isalpha, cell)) and not columns.field_of(cell)[0] and cell.lower() != "id":
            tally.mention("No column is headed “name”, so names come from", quote(tidy(cell)))
            return Row(header.line, [*header.cells[:at], "name", *header.cells[at + 1 :]])
    raise tally.refusal(header.line, "the header has no column called name. Add one.")


def _game(header: Row, body: Sequence[Row]) -> str:
    """The game that a column names, as the bot's own export does."""
    at = _lists_in(header)[0].get("game")
    games = set() if at is None else {row.cell(at).lower() for row in body} - {""}
    game = card_game(games.pop() if len(games) == 1 else "")
    return game.id if game.name else ""


def _read_under(header: Row, body: Sequence[Row], tally: Tally) -> None:
    lists = _lists_in(header)
    magic = columns.is_cube_cobra(header.cells)
    if not magic:
        _mention_unused(header, body, {at for fields in lists for at in fields.values()}, tally)
    headings = [cell.casefold() for cell in header.filled]
    owners = {at: number for number, fields in enumerate(lists) for at in fields.values()}
    counts_in_names = [_has_counts_in_names(fields, body, tally) for fields in lists]
    below, entries = "", 0
    for row in body:
        if len(row.filled) == len(headings) and list(map(str.casefold, row.filled)) == headings:
            continue
        if len(row.filled) == 1 and (opened := board_named(row.text)) is not None:
            below = opened
            continue
        if row.cell(0).startswith(("# ", "// ")):
            tally.remark(NOT_CARDS, row.line, row.text)
            continue
        present = sorted({owners[at] for at in _filled_columns(row) if at in owners}) or [0]
        if (entries := entries + len(present)) > MAX_COPIES:
            raise tally.refusal(row.line, f"a list may hold at most {MAX_COPIES:,} cards.")
        for number in present:
            given = {field: row.cell(at) for field, at in lists[number].items()}
            rating = given.pop("rating", "")
            if counts_in_names[number] and given["name"]:
                copies, given["name"] = counted(tidy(given["name"]), row.line, tally)
                given["count"] = str(copies)
            if board := below or columns.other_board(given):
                tally.leave_out(tidy(board), whole_number(given.get("count", "")) or 1)
            elif any(row.cells[len(header.cells) :]):
                raise tally.refusal(
                    row.line,
                    f"{quote(row.text)} has more cells than the header. "
                    "A name with a comma in it needs double quotes around it.",
                )
            elif any(given.values()):
                _add(given, rating, row, magic, tally)


def _has_counts_in_names(fields: dict[str, int], body: Sequence[Row], tally: Tally) -> bool:
    names = (row.cell(fields["name"]) for row in body[:ROWS_JUDGED])
    if found := "count" not in fields and have_counts(names):
        what = "With no column for counts, the numbers before the names were taken, in column"
        tally.mention(what, letter(fields["name"]))
    return found


def _filled_columns(row: Row) -> Iterable[int]:
    return compress(range(len(row.cells)), row.cells)


def _mention_unused(header: Row, body: Sequence[Row], used: set[int], tally: Tally) -> None:
    unused = {at for row in body for at in _filled_columns(row)} - used
    for at, heading in enumerate(header.cells):
        if at in unused:
            tally.mention("Columns not used", quote(tidy(heading)) if heading else letter(at))


def _add(given: dict[str, str], rating: str, row: Row, magic: bool, tally: Tally) -> None:
    name = tidy(given["name"])
    if not name or name.casefold().rstrip(":") in TOTALS:
        tally.remark(NOT_CARDS, row.line, row.text)
        return
    if magic and name == _PLACEHOLDER:
        tally.leave_out(_PLACEHOLDER, 1)
        tally.remark("Cube Cobra no longer knows these, so replace them there", row.line, name)
        return
    if is_yes(given.get("voucher", "")):
        tally.mention("A voucher is drafted as one card, and its contents are not", quote(name))
    if given.get("count") == "":
        tally.remark("Read as one copy, since the count is empty", row.line, name)
    copies = read_count(tidy(given.get("count") or "1"), name, row.line, tally)
    card = columns.card_from(given if copies else {"name": name}, magic, tally)
    tally.add(card, copies, row.line)
    if rating and copies:
        tally.rate(card, rating, row.line)


def _lists_in(header: Row) -> list[dict[str, int]]:
    """Each list's columns by field. A repeated name heading means lists side by side."""
    meanings = [columns.field_of(cell) for cell in header.cells]
    best = min(meaning for meaning in meanings if meaning[0] == "name")
    names = [at for at, meaning in enumerate(meanings) if meaning == best]

    def opens_each(at: int) -> bool:  # A rating may stand before the first list alone.
        others = (meanings[name - names[0] + at][0] for name in names)
        return meanings[at][0] != "rating" or all(field == "rating" for field in others)

    lead = names[0] - next(at for at, (field, _) in enumerate(meanings) if field and opens_each(at))
    edges = [0, *(at - lead for at in names[1:]), len(meanings)]
    lists = []
    for start, end in pairwise(edges):
        ranked = sorted(range(max(start, 0), end), key=lambda at: (-meanings[at][1], -at))
        lists.append({meanings[at][0]: at for at in ranked if meanings[at][0]})
    return [fields for fields in lists if "name" in fields]


def _read_column(rows: Sequence[Row], tally: Tally) -> None:
    read_lines([(row.line, row.text) for row in rows if not columns.is_header(row.cells)], tally)
