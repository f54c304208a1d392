"""A pick's cost against an earlier commit's: `python -m benchmarks.cost [--json]`. Linux only.

Both bots run at once, each with the same load as `benchmarks.load` gives it, so that a busy
machine slows them alike. It exits 1 if a target is missed or either bot logs an error.
"""

import argparse
import asyncio
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.figures import missed, verdict
from benchmarks.load import PODS_A_SERVER
from benchmarks.wire.crowd import JOY, crowd_and_bot, run_lightly
from benchmarks.wire.latency import add_latency_options, latency_from
from benchmarks.wire.process import ROOT

FIRST_RELEASE = "22e3afe"
AT_MOST = {"cpu_ratio": 0.5, "upload_ratio": 1, "errors_logged": 0}
_SHOWN = (
    *("picks", "cpu_ms_per_pick", "loop_cpu_ms_per_pick", "upload_kb_per_pick"),
    *("prompts_with_picture", "ack_p99_ms"),
)


def _check_out(commit: str, folder: Path) -> None:
    archive = folder / "source.tar"
    subprocess.run(["git", "archive", "-o", archive, commit, "bot", "cogs"], cwd=ROOT, check=True)
    with tarfile.open(archive) as source:
        source.extractall(folder, filter="data")


async def _measure(
    source: Path, together: asyncio.Barrier, arguments: argparse.Namespace
) -> dict[str, Any]:
    async with crowd_and_bot(arguments.pick_seconds, arguments.set) as crowd:
        crowd.bot.source = source
        pods = crowd.add_servers([JOY] * arguments.pods, PODS_A_SERVER)
        await crowd.start()
        crowd.discord.latency = latency_from(arguments)
        await together.wait()
        async with crowd.drafting(pods):
            await asyncio.sleep(arguments.pick_seconds)
            return await crowd.measure(arguments.seconds)


async def run(earlier: Path, arguments: argparse.Namespace) -> dict[str, Any]:
    together = asyncio.Barrier(2)
    ours, theirs = await asyncio.gather(
        *(_measure(s, together, arguments) for s in (ROOT, earlier))
    )
    figures = {
        "cpu_ratio": round(ours["cpu_ms_per_pick"] / theirs["cpu_ms_per_pick"], 3),
        "upload_ratio": round(ours["upload_kb_per_pick"] / theirs["upload_kb_per_pick"], 3),
        "errors_logged": ours["errors_logged"] + theirs["errors_logged"],
        "now": {name: ours[name] for name in _SHOWN},
        arguments.against: {name: theirs[name] for name in _SHOWN},
    }
    # Going without pictures would be a cheap way to win.
    pictured = {"prompts_with_picture": theirs["prompts_with_picture"] - 0.01}
    return figures | {"missed": missed(ours | figures, AT_MOST, pictured)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--against", default=FIRST_RELEASE, metavar="COMMIT", help="by default, release 1.0.0")
    add("--pods", type=int, default=50, help="for each bot")
    add("--seconds", type=float, default=300, help="by default, about one whole pack")
    add("--pick-seconds", type=float, default=20, help="a player's mean time over a pick")
    add_latency_options(parser)
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting of both bots")
    add("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        _check_out(arguments.against, Path(folder))
        return verdict(run_lightly(run(Path(folder), arguments)), as_json=arguments.json)


if __name__ == "__main__":
    sys.exit(main())
