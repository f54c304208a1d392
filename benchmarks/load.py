"""Many live pods at once: `python -m benchmarks.load --pods N --seconds S [--json]`. Linux only.

Pods of eight draft Tower of Joy with pictures, each player taking about 20 seconds to choose and
confirm. The bot has its default settings, and Discord its limits. Measuring begins once everyone
has had time to click. It exits 1 if a target is missed or the bot logs an error.
"""

import argparse
import asyncio
import sys
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.figures import missed, verdict
from benchmarks.floor import measure_floor
from benchmarks.wire.crowd import JOY, Kind, crowd_and_bot, run_lightly
from benchmarks.wire.latency import Latency, add_latency_options, latency_from
from benchmarks.wire.profiling import launcher, profiling

PODS_A_SERVER = 20
# The slow drafts' people take minutes, so they are notified of each turn. Hours would not show.
MIX = (
    JOY,
    Kind("booster start", 8, {"cards": "joy", "packs": 2}),
    Kind("tower start", 4),
    Kind("booster start", 8, {"cards": "joy", "clock": "8h"}, slowness=6),
    Kind("pick2 start", 4, {"cards": "joy"}),
    Kind("methods start", 4),
    Kind("winston start", 2, {"cards": "joy"}, slowness=0.5),
    Kind("rotisserie start", 4, {"cards": "joy", "clock": "8h"}, slowness=4),
    Kind("rochester start", 6, {"cards": "joy"}, slowness=0.5),
    Kind("grid start", 2, {"cards": "joy"}),
)


def targets(latency: Latency) -> dict[str, float]:
    """The most that each figure may be. Time on the network is not held against the bot."""
    network = (latency.seconds + latency.jitter) * 1000
    return {
        "ack_p99_ms": 250 + network,
        "late_acks": 0,
        "next_pack_p99_ms": 1000 + 2 * network,
        "rate_limited": 0,
        "errors_logged": 0,
    }


async def run(arguments: argparse.Namespace) -> dict[str, Any]:
    module, latency = launcher(arguments.profile), latency_from(arguments)
    async with crowd_and_bot(arguments.pick_seconds, arguments.set, module) as crowd:
        kinds = list(islice(cycle(MIX if arguments.mix else [JOY]), arguments.pods))
        pods = crowd.add_servers(kinds, PODS_A_SERVER)
        await crowd.start(paced=arguments.paced_start)
        crowd.discord.latency = latency
        async with crowd.drafting(pods):
            await asyncio.sleep(arguments.pick_seconds)
            async with profiling(crowd.bot, arguments.profile):
                figures = await crowd.measure(arguments.seconds)
        if arguments.log:
            print(crowd.bot.output, file=sys.stderr)
    del figures["picks_by_server"]
    at_most = targets(latency) | {"peak_rss_mb": 400 + max(100, arguments.pods)}
    if not arguments.no_floor:
        figures |= await measure_floor()
        at_most["floor_ratio"] = 5
    if arguments.pods >= 100 and not arguments.mix:  # With fewer, nearly each pick edits a board.
        at_most["global_calls_per_pick"] = 0.5
    asked = {"pods": arguments.pods, "seconds": arguments.seconds}
    figures["art_downloaded"] = len(crowd.art.downloaded)
    return {**asked, **figures, "missed": missed(figures, at_most)}


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--pods", type=int, default=10)
    add("--seconds", type=float, default=60)
    add("--pick-seconds", type=float, default=20, help="a player's mean time over a pick")
    add("--mix", action="store_true", help="nine formats, with one draft in five a slow one")
    add_latency_options(parser)
    add("--paced-start", action="store_true", help="start the pods on the measured bot")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting of the bot")
    add("--profile", type=Path, metavar="FILE", help="profile the bot's loop, which slows it")
    add("--no-floor", action="store_true", help="leave out what benchmarks.floor measures")
    add("--log", action="store_true", help="print what the bot logged")
    add("--json", action="store_true")
    arguments = parser.parse_args(argv)
    return verdict(run_lightly(run(arguments)), as_json=arguments.json)


if __name__ == "__main__":
    sys.exit(main())
