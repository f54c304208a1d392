"""Four times too many pods: `python -m benchmarks.overload --pods N [--json]`. Linux only.

Give it the pods that `benchmarks.load` shows this machine to carry. They draft alone, then with
twice and four times as many, and then alone again. Three more pods draft throughout on a
10-second clock, which their people always beat: two in a server of their own, and one in a crowded
server. It exits 1 if a target is missed.
"""

import argparse
import asyncio
import statistics
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.figures import missed, verdict
from benchmarks.load import PODS_A_SERVER, targets
from benchmarks.wire.crowd import JOY, Crowd, Kind, crowd_and_bot, run_lightly
from benchmarks.wire.latency import add_latency_options, latency_from
from benchmarks.wire.ledger import read_only
from benchmarks.wire.players import Pod

RECOVERY_SECONDS = 15
AT_MOST = {"memory_growth": 1.05, "timeouts": 0}
AT_LEAST = {
    "share_of_best_rate": 0.8,
    "least_server_share": 0.7,
    "small_server_share": 0.4,
    "overloads_logged": 1,
}
_HURRIED_PICK = 3  # Seconds on average, and at most three times that.
_SHOWN = (
    *("ack_p99_ms", "late_acks", "next_pack_p99_ms", "prompts_with_picture"),
    *("bot_cpu_share", "fake_cpu_share", "rss_trend_mb"),
)


def _timeouts(database: Path) -> int:
    sql = "SELECT count(*) FROM steps, json_each(moves) WHERE value ->> 'reason' LIKE 'time%'"
    with closing(read_only(database)) as connection:
        return int(connection.execute(sql).fetchone()[0])


async def _offer(
    crowd: Crowd, pods: list[Pod], arguments: argparse.Namespace
) -> dict[str, dict[str, Any]]:
    """What `Crowd.measure` gives for each load."""
    carried, loads = arguments.pods, {}

    async def measure(name: str, settling: float) -> None:
        logged = len(crowd.bot.output)
        await asyncio.sleep(settling)
        loads[name] = await crowd.measure(arguments.seconds)
        loads[name]["overloads_logged"] = crowd.bot.output[logged:].lower().count("overloaded")

    async with crowd.drafting(pods[:carried]):
        await measure("carried", arguments.pick_seconds)
        async with crowd.drafting(pods[carried : 2 * carried]):
            await measure("twice", arguments.pick_seconds)
            async with crowd.drafting(pods[2 * carried :]):
                await measure("four_times", arguments.pick_seconds)
        await measure("afterwards", RECOVERY_SECONDS)
    return loads


async def run(arguments: argparse.Namespace) -> dict[str, Any]:
    latency = latency_from(arguments)
    hurried = Kind(JOY.command, 8, {"clock": "10s"}, _HURRIED_PICK / arguments.pick_seconds)
    async with crowd_and_bot(arguments.pick_seconds, arguments.set) as crowd:
        pods = crowd.add_servers([JOY] * 4 * arguments.pods, PODS_A_SERVER)
        small, crowded = crowd.discord.add_guild(), pods[0].channel.guild_id
        assert crowded
        await crowd.start()
        crowd.discord.latency = latency
        async with crowd.drafting([crowd.add_pod(at, hurried) for at in (small, small, crowded)]):
            loads = await _offer(crowd, pods, arguments)
        timeouts, log = _timeouts(crowd.bot.database), crowd.bot.output
    if arguments.log:
        print(log, file=sys.stderr)
    peak, after = loads["four_times"], loads["afterwards"]
    shares = [peak["picks_by_server"].get(pod.channel.guild_id, 0) for pod in pods[::PODS_A_SERVER]]
    mean, in_small = max(1, statistics.mean(shares)), peak["picks_by_server"].get(small, 0)
    figures = {
        "share_of_best_rate": round(peak["picks"] / max(e["picks"] for e in loads.values()), 2),
        "least_server_share": round(min(shares) / mean, 2),
        # It has a tenth of their players, and would get about that share if servers took no turns.
        "small_server_share": round(in_small / mean, 2),
        "memory_growth": round(peak["rss_trend_mb"][-1] / peak["rss_trend_mb"][0], 3),
        "timeouts": timeouts,
        "picks_on_the_clock": in_small,
        "overloads_logged": peak["overloads_logged"],
    }
    by_load = {
        name: {"picks_per_second": round(each["picks"] / arguments.seconds, 1)}
        | {figure: each[figure] for figure in _SHOWN}
        for name, each in loads.items()
    }
    too_slow = [f"{name} afterwards" for name in missed(after, targets(latency))]
    return figures | by_load | {"missed": missed(figures, AT_MOST, AT_LEAST) + too_slow}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--pods", type=int, required=True, help=f"a multiple of {PODS_A_SERVER // 4}")
    add("--seconds", type=float, default=60, help="at each load")
    add("--pick-seconds", type=float, default=20, help="a player's mean time over a pick")
    add_latency_options(parser)
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting of the bot")
    add("--log", action="store_true", help="print what the bot logged")
    add("--json", action="store_true")
    arguments = parser.parse_args()
    return verdict(run_lightly(run(arguments)), as_json=arguments.json)


if __name__ == "__main__":
    sys.exit(main())
