"""Writing CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Iterable

# Apostrophes count too, so that `unguard` can tell a guard from a name that begins with one.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def safe_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that could pass for a formula gets a leading apostrophe. Numbers stay numbers.

    Encode it as `utf-8-sig`, or Excel will garble the accents.
    """
    out = io.StringIO()
    csv.writer(out).writerows(map(_guard, row) for row in rows)
    return out.getvalue()


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
