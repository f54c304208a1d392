"""`python -m benchmarks.holds [--json] [--all | --only NAME ...]`"""

import argparse
import asyncio
import gc
import os
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import report
from benchmarks.holds.meter import Case, Meter
from bot.cli.tuning import favour_quick_answers
from bot.discovery import modules_with
from tests.support.discord import simulated_server

LIMIT_MS = 100
_PATIENCE_SECONDS = 3600
_USUAL = (  # One of each kind, and those that come nearest to the limit.
    "pick2",
    "tower",
    "sealed-largest-packs",
    "shapes-hardest-hand",
    "one-long-text",
    "autocompletes",
    "list-csv",
    "list-commas",
    "list-xlsx-shared-text",
    "cube-cobra",
    "brought-to-tower",
)


async def measure(case: Case) -> dict[str, float]:
    meter = Meter()
    with tempfile.TemporaryDirectory() as folder:
        async with simulated_server(Path(folder)) as server:
            server.env.settle_timeout = _PATIENCE_SECONDS
            gc.unfreeze()  # Or the bots of earlier cases would never be freed.
            favour_quick_answers()
            await case(server, meter)
    return meter.longest_ms


def main() -> None:
    modules = modules_with("CASES", "benchmarks.holds")
    cases: dict[str, Case] = {name: case for each in modules for name, case in each.CASES.items()}
    parser = argparse.ArgumentParser(description="The longest holds of the event loop")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--all", action="store_true", help="every case, and not the usual few")
    parser.add_argument("--only", nargs="+", choices=cases, metavar="NAME", help=", ".join(cases))
    arguments = parser.parse_args()
    # On one core, a worker thread cannot run up CPU time while the loop waits for another core.
    os.sched_setaffinity(0, {random.choice(list(os.sched_getaffinity(0)))})
    holds: dict[str, float] = {}
    for name in arguments.only or (cases if arguments.all else _USUAL):
        steps = asyncio.run(measure(cases[name]))
        print(name, steps, file=sys.stderr)
        holds |= {f"{name}: {step}": ms for step, ms in steps.items()}
    longest = max(holds, key=holds.__getitem__)
    figures = {
        "longest_hold_ms": holds[longest],
        "longest_hold": longest,
        "over_limit": [step for step, ms in holds.items() if ms > LIMIT_MS],
    }
    report(figures | ({"holds_ms": holds} if arguments.json else holds), as_json=arguments.json)


if __name__ == "__main__":
    main()
