"""Tables without a header, whose columns have to be told by what is in them."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest

from bot.cards.lists.card_line import ROWS_JUDGED, have_counts, is_numbering
from bot.cards.lists.lines import GROUP, read_lines
from bot.cards.lists.reading import MAX_COPIES, NOT_CARDS, Tally
from bot.cards.lists.table_row import Row, letter
from bot.cards.lists.values import first_cost, read_count, tidy, whole_number
from bot.engine import Refusal

_LARGEST_GUESSED_COUNT = 99
_CELLS_JUDGED = 100_000  # Of a table that has more, the top is enough to tell its columns by.


def read_without_header(table: Sequence[Row], tally: Tally) -> None:
    full = [row for row in table if len(row.filled) > 1]
    if not full:
        read_lines([(row.line, row.text) for row in table], tally)
    elif all(map(GROUP.fullmatch, full[0].filled)):  # A column for each colour or type.
        below = table[table.index(full[0]) + 1 :]
        _skip(table[: table.index(full[0])], tally)
        if sum(len(row.filled) for row in below) > MAX_COPIES:
            raise Refusal(f"A list may hold at most {MAX_COPIES:,} cards.")
        read_lines([(row.line, cell) for row in below for cell in row.filled], tally)
    else:
        fields = _guess_columns(full, tally)
        # Lone cells above a regular table are its title.
        start = table.index(full[0]) if len(full) * 3 >= len(table) * 2 else 0
        if "count" in fields and table[start].cell(fields["count"]).replace(" ", "").isalpha():
            start += table[start] is full[0]  # A title, or a header in another language.
        _skip(table[:start], tally)
        _read_rows(table[start:], fields, tally)


def _skip(rows: Sequence[Row], tally: Tally) -> None:
    for row in rows:
        tally.remark(NOT_CARDS, row.line, row.text)


def _read_rows(rows: Sequence[Row], fields: dict[str, int], tally: Tally) -> None:
    """Rewrites the rows as a plain list, whose reader knows headings, boards and printings."""
    lines, costs = [], {}
    names = (row.cell(fields["name"]) for row in rows[:ROWS_JUDGED])
    as_written = "count" not in fields and have_counts(names)
    for row in rows:
        given = {field: tidy(row.cell(at)) for field, at in fields.items()}
        if len(row.filled) == 1 or row.cell(0).startswith(("# ", "// ")):
            lines.append((row.line, row.text))
        elif not given["name"]:
            _skip([row], tally)
        else:
            costs[row.line] = first_cost(given["name"], [given.get("cost", "")], tally)
            copies = read_count(given.get("count") or "1", given["name"], row.line, tally)
            lines.append((row.line, given["name"] if as_written else f"{copies}x {given['name']}"))
    read_lines(lines, tally, costs if "cost" in fields else None)


def _guess_columns(full: Sequence[Row], tally: Tally) -> dict[str, int]:
    by_column = zip_longest(*(row.cells for row in full), fillvalue="")
    judged = _CELLS_JUDGED // max(len(row.cells) for row in full)
    filled = {
        at: cells
        for at, column in enumerate(by_column)
        if (cells := [tidy(cell) for cell in islice(filter(None, column), judged)])
    }
    numeric = [at for at, cells in filled.items() if _mostly_numbers(cells)]
    variety = {at: len(set(cells)) for at, cells in filled.items() if at not in numeric}
    if not variety:
        raise Refusal("No column holds card names. Add a header row with a column called name.")
    varied = [at for at, kinds in variety.items() if kinds * 2 > max(variety.values())]
    name = next((at for at in varied if have_counts(filled[at][:ROWS_JUDGED])), varied[0])
    fields = {"name": name}
    for at in numeric:
        if (field := _meaning(filled[at], after_name=at > name)) and field not in fields:
            fields[field] = at
    if fields.keys() != {"name", "count"} or len(filled) > 2 or fields["count"] > name:
        guess = "There is no header (add one, such as count, name, cost), so this was assumed"
        for field, at in fields.items():
            tally.mention(guess, f"column {letter(at)} is the {field}")
        for at in sorted(filled.keys() - fields.values()):
            tally.mention(guess, f"column {letter(at)} is not used")
    return fields


def _mostly_numbers(cells: Sequence[str]) -> bool:
    numbers = sum(not cell.strip("0123456789xX×.,-+$€£E ") for cell in cells)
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
