"""The SQLite connection: durable writes, migrations, and failures put into plain words."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

from bot.engine import Refusal
from bot.storage.writer import Statement, Writer

log = logging.getLogger(__name__)

_OLDEST_SQLITE = (3, 35)  # For RETURNING, and ON CONFLICT without a target.
_BUSY_SECONDS = 1.0  # Short enough to refuse a click within Discord's three seconds.
_BACKLOG = 48  # Writes. Beside a busy event loop, so many wait about a tenth of a second.
_CAUSES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full. Whoever runs the bot must free some space.",
    sqlite3.SQLITE_IOERR: "The bot's disk is full or failing. Whoever runs the bot must check it.",
    sqlite3.SQLITE_BUSY: "Another program has locked the bot's database. Try again shortly.",
    sqlite3.SQLITE_READONLY: "The bot may not write to its database. Check the file's permissions.",
    sqlite3.SQLITE_CANTOPEN: "The bot cannot open its database. Check data_dir's permissions.",
    sqlite3.SQLITE_CORRUPT: "The bot's database is damaged. Restore it from a backup.",
    sqlite3.SQLITE_NOTADB: "The bot's database is damaged. Restore it from a backup.",
}


class StorageFailure(Refusal):
    """The database could not be used, and is as it was."""


def unusable_folder(folder: Path, error: OSError) -> StorageFailure:
    return StorageFailure(f"The folder {folder} cannot be used: {error.strerror}. Check data_dir.")


@contextmanager
def _explained_failures() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        log.warning("%s (%s)", cause, error)
        raise StorageFailure(f"Nothing was changed. {cause}") from error


def require_sqlite() -> None:
    """Refuses an SQLite that cannot run our SQL. Its JSON functions were optional before 3.38."""
    needed = ".".join(map(str, _OLDEST_SQLITE))
    problem = (
        f"Draftnight needs SQLite {needed} or later, with its JSON functions, "
        f"and this Python has SQLite {sqlite3.sqlite_version}"
    )
    advice = "Use a Python that brings its own, such as one from uv or conda-forge, or use Docker."
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageFailure(f"{problem}. {advice}")
    with closing(sqlite3.connect(":memory:")) as trial:
        try:
            trial.execute("SELECT json_valid('1')")
        except sqlite3.OperationalError:
            raise StorageFailure(f"{problem} without them. {advice}") from None


def migrations() -> dict[int, str]:
    scripts = files("bot.storage").joinpath("migrations").iterdir()
    return {int(each.name[:3]): each.read_text("utf-8") for each in scripts}


def _connect_and_migrate(path: Path) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        connection = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False
        )
        on_failure.callback(connection.close)
        [(current,)] = connection.execute("PRAGMA user_version")
        scripts = migrations()
        if current > max(scripts):
            raise StorageFailure(
                f"{path} was written by a newer release of Draftnight, and is untouched. "
                "Install that release again, or restore an older backup."
            )
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON;"  # Or erased people would stay in the file's free space.
        )
        for number in sorted(scripts):
            if number > current:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {scripts[number]}\nPRAGMA user_version = {number}; COMMIT;"
                )
        on_failure.pop_all()
    return connection


class Database:
    """One connection writes and another reads, so a read never sees an unfinished transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: Writer | None = None
        self._reader = aiosqlite.connect(path, timeout=_BUSY_SECONDS)
        self._deferred: dict[Hashable, Statement] = {}
        self._writing = 0
        self._held: list[asyncio.Future[None]] = []

    async def open(self) -> None:
        require_sqlite()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _explained_failures():
                self._writer = Writer(await asyncio.to_thread(_connect_and_migrate, self.path))
                await self._reader
        except OSError as error:
            raise unusable_folder(self.path.parent, error) from error
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        await self._reader.close()
        if writer := self._writer:
            self._writer = None
            with suppress(sqlite3.Error):
                await writer.write(list(self._deferred.values()), ())
            await writer.close()

    async def read(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with _explained_failures():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def wait_for_reads(self) -> None:
        """Until those that are waiting now are done."""
        await self.read("SELECT 1")

    async def write(self, *statements: Statement) -> list[Any]:
        """Commits all or none, and gives the rows of the last statement's RETURNING clause."""
        if self._writer is None:
            raise StorageFailure("Nothing was changed. The bot is stopping. Try again shortly.")
        notes, self._deferred = list(self._deferred.values()), {}
        self._writing += 1
        try:
            with _explained_failures():
                return await self._writer.write(notes, statements)
        finally:
            self._writing -= 1
            while self._held and self._writing < _BACKLOG:
                self._held.pop().set_result(None)

    def when_keeping_up(self, callback: Callable[[], None]) -> None:
        """Calls it at the event loop's next turn or, if many writes are waiting, once few are."""
        loop = asyncio.get_running_loop()
        if self._writing < _BACKLOG:
            loop.call_soon(callback)
        else:  # Through a future, so that it runs in its caller's context and not a writer's.
            self._held.append(loop.create_future())
            self._held[-1].add_done_callback(lambda _: callback())

    def write_with_next(self, key: Hashable, statement: Statement) -> None:
        """For a note that may be lost: it costs no commit, but goes just before the next write.

        It takes the place of one with the same key that is still waiting.
        """
        self._deferred[key] = statement

    async def fact(self, name: str) -> str | None:
        """One of the few values that the bot keeps about itself."""
        rows = await self.read("SELECT value FROM facts WHERE name = ?", [name])
        return rows[0][0] if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        await self.write(("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, value]))


class Store:
    """The queries on some of the tables."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in await self._database.read(sql, parameters)]

    async def _text(self, sql: str, *parameters: object) -> str | None:
        """The first column of the first row, if there is one."""
        return next(iter(await self._column(sql, *parameters)), None)
