"""Summing up a benchmark, and printing it."""

import json
import math
from collections.abc import Iterable, Mapping


def percentile_ms(seconds: Iterable[float], percent: float) -> float | None:
    """By nearest rank. None if there is nothing to rank."""
    ranked = sorted(seconds)
    return round(ranked[math.ceil(len(ranked) * percent / 100) - 1] * 1000, 2) if ranked else None


def report(figures: Mapping[str, object], *, as_json: bool) -> None:
    lines = (f"{name}: {value}" for name, value in figures.items())
    print(json.dumps(figures) if as_json else "\n".join(lines))
