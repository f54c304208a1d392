"""The process that draws. In a thread, drawing would compete with clicks for the interpreter."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import TypeVar

from bot.ui.pictures.tiles import Tiles

S = TypeVar("S")
T = TypeVar("T")

TIMEOUT = 30  # Seconds for one picture, with the start of the process, on a busy machine.

_tiles = Tiles()  # Filled in the drawing process only.


class DrawingProcess:
    """Runs in the bot. Its calls block, and are for one thread only."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()

    def run(self, draw: Callable[[S, Tiles], T], subject: S, art: Mapping[str, str]) -> T:
        """Replaces a process that died or hangs. Only a hang loses the picture."""
        job = partial(_with_art, draw, subject, art)
        try:
            return self._run_once(job)
        except BrokenProcessPool:
            return self._run_once(job)

    def close(self, *, wait: bool = True) -> None:
        while self._processes:
            self._processes.pop().kill()
        if pool := self._pool:
            self._pool = None
            pool.shutdown(wait)

    def _run_once(self, job: Callable[[], T]) -> T:
        try:
            return (self._pool or self._start()).submit(job).result(TIMEOUT)
        except (BrokenProcessPool, TimeoutError):
            self.close(wait=False)  # Waiting could hang, if the process died while answering.
            raise

    def _start(self) -> ProcessPoolExecutor:
        others = set(multiprocessing.active_children())
        with _isolated():
            # A forked process would keep the bot's sockets and its lock on the data.
            pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _exit_with_the_bot)
            pool.submit(int)  # The first job starts the process.
        # Before Python 3.14, a pool has no way to kill its own processes.
        self._pool, self._processes = pool, set(multiprocessing.active_children()) - others
        return pool


@contextmanager
def _isolated() -> Iterator[None]:
    """A process spawned inside neither reruns the main script nor imports the working folder."""
    main, safe_path = sys.modules["__main__"], os.environ.get("PYTHONSAFEPATH")
    sys.modules["__main__"] = ModuleType("__main__")
    os.environ["PYTHONSAFEPATH"] = safe_path or "1"
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if not safe_path:
            del os.environ["PYTHONSAFEPATH"]


def _exit_with_the_bot() -> None:
    """The drawing process ends when the bot does, even by a kill, and not before."""
    for meant_for_the_bot in (signal.SIGINT, signal.SIGTERM):
        signal.signal(meant_for_the_bot, signal.SIG_IGN)

    def watch() -> None:
        if bot := multiprocessing.parent_process():
            bot.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _with_art(draw: Callable[[S, Tiles], T], subject: S, art: Mapping[str, str]) -> T:
    _tiles.art = art
    return draw(subject, _tiles)
