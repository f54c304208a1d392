import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.engine import Refusal
from bot.storage.database import Database

INSERT = "INSERT INTO facts VALUES (?, '') RETURNING name"


async def test_a_faulty_write_is_undone_whole_and_spares_those_committed_with_it(database):
    before, faulty, after = await asyncio.gather(
        database.write((INSERT, ["a"])),
        database.write((INSERT, ["b"]), (INSERT, ["a"])),
        database.write((INSERT, ["c"])),
        return_exceptions=True,
    )
    assert (before, after) == ([("a",)], [("c",)])
    assert isinstance(faulty, sqlite3.IntegrityError)
    assert await database.read("SELECT name FROM facts") == [("a",), ("c",)]


async def test_writing_goes_on_after_every_task_was_cancelled_in_mid_commit(database):
    writing = asyncio.create_task(database.write((INSERT, ["a"])))
    await asyncio.sleep(0)
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.wait(others)
    assert writing.cancelled()
    assert await database.write((INSERT, ["b"])) == [("b",)]


async def test_commits_wait_for_the_disk(database):
    assert await database.write(("PRAGMA journal_mode", [])) == [("wal",)]
    assert await database.write(("PRAGMA synchronous", [])) == [(2,)]


async def test_an_old_sqlite_is_refused_before_any_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    database = Database(tmp_path / "test.sqlite3")
    with pytest.raises(Refusal, match=r"needs SQLite 3\.35"):
        await database.open()
    await database.close()
    assert not database.path.exists()


async def test_closing_keeps_what_was_deferred_and_refuses_what_comes_after(database):
    database.write_with_next("note", (INSERT, ["a"]))
    await database.close()
    with pytest.raises(Refusal, match="is stopping"):
        await database.write((INSERT, ["b"]))
    with closing(sqlite3.connect(database.path)) as reopened:
        assert reopened.execute("SELECT name FROM facts").fetchall() == [("a",)]
