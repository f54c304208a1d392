"""Runs the bot with its event loop under cProfile, from one SIGUSR1 to the next."""

import asyncio
import cProfile
import os
import pstats
import signal
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path

from benchmarks.wire.process import RUN, BotProcess
from bot.cli import main


def launcher(profile: Path | None) -> tuple[str, ...]:
    return (__name__, str(profile.resolve())) if profile else RUN


@asynccontextmanager
async def profiling(bot: BotProcess, profile: Path | None) -> AsyncIterator[None]:
    """Profiles a bot that `launcher` started, stops it, and prints the costliest calls."""
    if profile is None:
        yield
        return
    os.kill(bot.pid, signal.SIGUSR1)
    yield
    os.kill(bot.pid, signal.SIGUSR1)
    await asyncio.sleep(0.1)
    await bot.stop()
    stats = pstats.Stats(str(profile), stream=sys.stderr)
    stats.sort_stats("cumulative").print_stats(r"[/\\](bot|cogs)[/\\]", 40)
    stats.sort_stats("tottime").print_stats(20)


if __name__ == "__main__":
    profiler = cProfile.Profile(time.thread_time)  # CPU time leaves out waits for other threads.
    actions = cycle((profiler.enable, lambda: profiler.dump_stats(sys.argv[1])))
    signal.signal(signal.SIGUSR1, lambda *_: next(actions)())
    sys.exit(main(["run"]))
