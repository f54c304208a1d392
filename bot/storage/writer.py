"""The thread that commits. Writes that arrive during one commit share the next."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from queue import SimpleQueue
from threading import Thread
from typing import Any

Statement = tuple[str, Sequence[object]]
_Outcome = list[Any] | Exception
# Statements whose fate nobody waits for, those that stand or fall together, and who waits for them.
_Write = tuple[Sequence[Statement], Sequence[Statement], asyncio.Future[list[Any]]]


class Writer:
    """aiosqlite makes a trip to its thread for each statement, and an executor needs three futures
    for each commit. Either costs a click more than its SQL does.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._waiting = SimpleQueue[_Write | None]()
        self._thread = Thread(target=self._run, name="database", daemon=True)
        self._thread.start()

    async def write(self, notes: Sequence[Statement], statements: Sequence[Statement]) -> list[Any]:
        """Gives the last statement's rows. The `notes` go first, and may fail unnoticed."""
        done: asyncio.Future[list[Any]] = self._loop.create_future()
        self._waiting.put((notes, statements, done))
        return await done

    async def close(self) -> None:
        """After all that is waiting."""
        self._waiting.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        with closing(self._connection):
            while True:
                taken = [self._waiting.get()]
                taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
                if batch := [write for write in taken if write]:
                    groups = [
                        each for notes, statements, _ in batch for each in (notes, statements)
                    ]
                    outcomes = _commit(self._connection, groups)[1::2]
                    self._loop.call_soon_threadsafe(_report, batch, outcomes)
                if None in taken:
                    return


def _commit(
    connection: sqlite3.Connection, groups: Sequence[Sequence[Statement]]
) -> list[_Outcome]:
    """Each group's rows, or its error. A group that fails does not fail the others."""
    try:
        with connection:
            return [_execute(connection, group) for group in groups]
    except Exception as error:
        if len(groups) == 1 or getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            return [error] * len(groups)
        return [_commit(connection, [group])[0] for group in groups]


def _execute(connection: sqlite3.Connection, statements: Sequence[Statement]) -> list[Any]:
    rows = []
    for statement in statements:
        rows = connection.execute(*statement).fetchall()
    return rows


def _report(batch: Sequence[_Write], outcomes: Sequence[_Outcome]) -> None:
    for (_, _, done), outcome in zip(batch, outcomes, strict=True):
        if done.cancelled():
            continue
        if isinstance(outcome, Exception):
            done.set_exception(outcome)
        else:
            done.set_result(outcome)
