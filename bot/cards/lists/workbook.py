"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.cards.lists.reading import (
    MAX_BYTES,
    MAX_LINES,
    MAX_SPARSE_LINES,
    TOO_LARGE,
    TOO_LONG,
    Reading,
    Tally,
    quote,
)
from bot.cards.lists.rows import Row
from bot.cards.lists.tables import MAX_COLUMNS, find_header, read_table
from bot.cards.lists.values import printable
from bot.engine import Refusal


def read_workbook(raw: bytes) -> Reading:
    """The first tab with a header, or else the first with anything on it."""
    try:
        tabs = _tabs(raw)
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets every kind through from a damaged file.
        raise Refusal("That workbook is damaged. Save it again as .xlsx or as CSV.") from error
    headed = (title for title, rows in tabs.items() if find_header(rows) is not None)
    chosen = next(headed, next(iter(tabs), ""))
    tally = Tally("Row")
    for title in tabs:
        if title != chosen:
            tally.mention(f"Only the tab {quote(chosen)} was read, and not", quote(title))
    rows = tabs.get(chosen, [])
    width = max((len(row.cells) for row in rows), default=0)
    squared = (Row(row.line, [row.cell(at) for at in range(width)]) for row in rows)
    return read_table(squared, tally, "a workbook")


def _tabs(raw: bytes) -> dict[str, list[Row]]:
    import openpyxl  # Slow to import, and seldom needed.

    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        # zipfile never unpacks more than a member's declared size.
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise Refusal(f"{TOO_LARGE} unpacked, and this is larger. Save the one tab as CSV.")
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("That is not an Excel workbook. Save the list as .xlsx, CSV or text.")
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        tabs, budget = {}, iter(range(MAX_SPARSE_LINES))
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some writers get it wrong.
                values = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
                tabs[sheet.title] = list(islice(_rows(values, budget), MAX_LINES + 1))
    return {title: rows for title, rows in tabs.items() if rows}


def _rows(rows: Iterable[tuple[object, ...]], budget: Iterator[int]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        if next(budget, None) is None:
            raise Refusal(TOO_LONG)
        if values.count(None) < len(values):
            filled = [at for at, value in enumerate(values) if value is not None]
            cells = values[: filled[-1] + 1]
            yield Row(number, ["" if v is None else printable(str(v)) for v in cells])
