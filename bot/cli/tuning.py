"""Settings of the interpreter itself, for a process that runs nothing but the bot."""

import gc
import sys

from bot.background import Background
from bot.overload import LASTS, Overload

# The database's thread gives up the interpreter at every statement, and waits up to this many
# seconds for a busy loop to hand it back.
_QUICK_SWITCH, _SLOW_SWITCH = 0.0005, 0.005


def favour_quick_answers() -> None:
    sys.setswitchinterval(_QUICK_SWITCH)
    # A full garbage collection stops the loop, so make it skip all that start-up loaded.
    gc.collect()
    gc.freeze()
    # Keep young collections small, since they stop the loop too, and make full ones rare. With -1
    # each takes in the middle generation, which would otherwise be gone through a second time.
    gc.set_threshold(2000, -1, 8000)


def favour_many_answers_during(overload: Overload, jobs: Background) -> None:
    """Fewer switches between threads, and so more clicks in each commit."""

    async def follow() -> None:
        sys.setswitchinterval(_SLOW_SWITCH if overload.active else _QUICK_SWITCH)
        if overload.active:
            jobs.later(follow, LASTS, follow)

    overload.on_start.append(lambda: jobs.now(follow, follow))
