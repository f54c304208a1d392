"""The short configurations of each format, read from the top of its golden playthrough."""

from itertools import takewhile
from pathlib import Path

PLAYTHROUGHS = Path(__file__).parents[1] / "playthroughs"


def headers(format_id):
    lines = (PLAYTHROUGHS / f"{format_id}.txt").read_text(encoding="utf-8").splitlines(True)
    return list(takewhile(lambda line: line.startswith("#"), lines))


def variants(format_id):
    """`# players=3 size=12` as `(3, {"size": "12"})`, for each such line."""
    given = [dict(pair.split("=") for pair in line[1:].split()) for line in headers(format_id)]
    return [(int(options.pop("players")), options) for options in given]
