"""Keyed background jobs. There are no idle workers: a task exists only while it has work."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]

_GIVING_WAY = 0.02  # Seconds.


class Background:
    """Each key has at most one timer and one running task, so jobs never pile up or overlap."""

    def __init__(self, gives_way: Callable[[], bool] = lambda: False) -> None:
        self._gives_way = gives_way
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self._due = OrderedDict[Hashable, Job]()
        self._starting = False
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._began: dict[Hashable, float] = {}
        self._next: dict[Hashable, Job] = {}
        self._closed = False

    def now(self, key: Hashable, job: Job) -> None:
        """Runs the job at once, or after the one that is running under this key."""
        self.cancel(key)
        if self._closed:
            return
        self._next[key] = job
        if key not in self._tasks:
            self._began[key] = time.monotonic()
            self._tasks[key] = asyncio.create_task(self._drain(key))

    def later(self, key: Hashable, seconds: float, job: Job, *, urgent: bool = False) -> None:
        """Sets the key's timer, in place of any earlier one.

        Unless urgent, timers that run out form a line, so that thousands do not hold up the
        clicks. One job starts at each turn of the event loop, and fewer while `gives_way` holds.
        """
        self.cancel(key)
        if seconds <= 0:
            self.now(key, job)
        elif not self._closed:
            loop = asyncio.get_running_loop()
            self._timers[key] = loop.call_later(
                seconds, self.now if urgent else self._line_up, key, job
            )

    def is_set(self, key: Hashable) -> bool:
        return key in self._timers

    def running_for(self, key: Hashable) -> float:
        """Seconds for which the key's jobs have run without a break. 0 if none is running."""
        return time.monotonic() - self._began[key] if key in self._began else 0

    def cancel(self, key: Hashable) -> None:
        """Clears the key's timer. A running job goes on."""
        if timer := self._timers.pop(key, None):
            timer.cancel()
            self._due.pop(key, None)

    async def close(self) -> None:
        self._closed = True
        for key in list(self._timers):
            self.cancel(key)
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _line_up(self, key: Hashable, job: Job) -> None:
        if not self._starting:
            self._starting = True
            asyncio.get_running_loop().call_soon(self._start_next)
        self._due[key] = job

    def _start_next(self) -> None:
        if self._due:
            self.now(*self._due.popitem(last=False))
        self._starting = bool(self._due)
        if self._starting:
            pause = _GIVING_WAY if self._gives_way() else 0
            asyncio.get_running_loop().call_later(pause, self._start_next)

    async def _drain(self, key: Hashable) -> None:
        try:
            while job := self._next.pop(key, None):
                try:
                    await job()
                except Exception:
                    log.exception("Background job %s failed", key)
        finally:
            del self._tasks[key], self._began[key]
