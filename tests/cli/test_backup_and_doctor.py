import os
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot.background import Background
from bot.cli import main
from bot.drafts.draft import Person
from bot.drafts.learning import Learning
from bot.drafts.library import Library
from bot.drafts.lobby import Lobbies
from bot.drafts.plan import Plan
from bot.drafts.service import Drafts
from bot.formats import format_named
from bot.matches.ratings import Ratings
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.lessons import LessonStore
from bot.storage.maintenance import sole_use
from bot.storage.results import ResultStore

LIVE = Path("data/draftnight.sqlite3")


@pytest.fixture
async def _two_drafts():
    """Draft 1 is under way, and draft 2 is a lobby."""
    database = Database(LIVE)
    await database.open()
    drafts, people = Drafts(database, lambda: 1.0), [Person(1, "Al"), Person(2, "Bo")]
    library, jobs = Library(Settings(offline=True), database), Background()
    await jobs.close()
    learning = Learning(drafts, library, LessonStore(database), jobs)
    ratings = Ratings(ResultStore(database))
    lobbies = Lobbies(drafts, library, learning, 50, lambda _: "", ratings.of_people)
    for _ in range(2):
        await lobbies.open(Plan(1, 1, people[0], format_named("viper")), people)
    async with drafts.edit(1) as change:
        await lobbies.start(change)
    await drafts.close()
    await database.close()


pytestmark = pytest.mark.usefixtures("_two_drafts")


@pytest.fixture
def run(capsys):
    def command(*arguments, status=0):
        assert main(arguments) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_a_backup_has_what_is_committed_and_does_not_wait_for_a_writer(run):
    with closing(sqlite3.connect(LIVE, isolation_level=None)) as bot:
        bot.execute("INSERT INTO facts VALUES ('committed', '')")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("INSERT INTO facts VALUES ('unfinished', '')")
        run("backup", "it's 100%?.db")
    assert sql("it's 100%?.db", "SELECT name FROM facts") == [("committed",)]
    assert sql("it's 100%?.db", "SELECT * FROM snapshots") == sql(LIVE, "SELECT * FROM snapshots")
    assert Path("it's 100%?.db").stat().st_mode & 0o077 == 0


def test_a_backup_replaces_an_earlier_one(run):
    run("backup", "b.db")
    sql(LIVE, "INSERT INTO facts VALUES ('new', '')")
    run("backup", "b.db")
    assert sql("b.db", "SELECT name FROM facts") == [("new",)]
    assert sorted(each.name for each in Path().iterdir()) == ["b.db", "data"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (str(LIVE), "the bot's own files"),
        (f"data/../{LIVE}-wal", "the bot's own files"),
        ("data/draftnight.lock", "the bot's own files"),
        ("symbolic", "the bot's own files"),
        ("hard", "the bot's own files"),
        ("notes.txt", "is not a backup"),
        ("other-bot.sqlite3", "is not a backup"),
        ("other-program.db", "is not a backup"),
        ("data", "is a folder"),
        ("missing/b.db", "cannot be written: No such file or directory"),
    ],
)
def test_a_backup_overwrites_nothing_else(run, target, cause):
    Path("symbolic").symlink_to(LIVE)
    Path("hard").hardlink_to(LIVE)
    Path("notes.txt").write_text("mine")
    Path("other-bot.sqlite3").write_bytes(LIVE.read_bytes())
    sql("other-program.db", "CREATE TABLE recipes (name)")
    before = {each: each.read_bytes() for each in Path().rglob("*") if each.is_file()}

    assert cause in run("backup", target, status=1)
    assert {each: each.read_bytes() for each in before} == before


def test_a_full_disk_leaves_the_earlier_backup_whole(run):
    resource = pytest.importorskip("resource")
    run("backup", "b.db")
    earlier = Path("b.db").read_bytes()
    ran = subprocess.run(
        [sys.executable, "-B", "-m", "bot", "backup", "b.db"],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, "disk is full" in ran.stderr) == (1, True)
    assert Path("b.db").read_bytes() == earlier
    assert sorted(each.name for each in Path().iterdir()) == ["b.db", "data"]


DAMAGE = {
    "is damaged": lambda sound: sound[:4096].ljust(len(sound), b"\xff"),
    "is damaged (file is not a database)": lambda _: b"name,cost\n" * 100,
    "newer release": lambda sound: sound[:60] + (999).to_bytes(4) + sound[64:],
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_an_unusable_database_is_named_never_backed_up_and_can_be_restored(run, cause):
    run("backup", "b.db")
    LIVE.write_bytes(damaged := DAMAGE[cause](LIVE.read_bytes()))
    assert cause in run("doctor", status=1)
    assert cause in run("backup", "b.db", status=1)

    run("restore", "b.db")
    assert "2 open drafts" in run("doctor")
    [kept] = Path("data").glob(f"replaced-*/{LIVE.name}")
    assert kept.read_bytes() == damaged


def test_a_restore_that_is_refused_changes_nothing(run):
    run("backup", "b.db")
    Path("empty.db").touch()
    Path("cut.db").write_bytes(Path("b.db").read_bytes()[:20_000])
    before = LIVE.read_bytes()

    assert "no database at nope.db" in run("restore", "nope.db", status=1)
    assert "holds no Draftnight database" in run("restore", "empty.db", status=1)
    assert "cut.db is damaged" in run("restore", "cut.db", status=1)
    assert "the bot's own database" in run("restore", str(LIVE), status=1)
    with sole_use(LIVE.parent):
        assert "Stop it first" in run("restore", "b.db", status=1)
    assert LIVE.read_bytes() == before


def test_a_restore_on_a_new_machine(run, monkeypatch):
    run("backup", "b.db")
    monkeypatch.setenv("DRAFTNIGHT_DATA_DIR", "new/data")
    assert "no database at" in run("backup", "c.db", status=1)
    assert "no database yet" in run("doctor")
    assert not Path("new").exists()
    run("restore", "b.db")
    assert "2 open drafts" in run("doctor")


def test_doctor_never_prints_the_token(run, monkeypatch):
    monkeypatch.setenv("DRAFTNIGHT_TOKEN", "hush-hush")
    said = run("doctor")
    assert "No problems found" in said
    assert "hush" not in said


def test_doctor_lists_every_problem(run, monkeypatch):
    monkeypatch.setenv("DRAFTNIGHT_TOKEN", "“pasted”")
    monkeypatch.setenv("DRAFTNIGHT_JOY_SOURCE", "ToJ.json")
    sql(LIVE, "UPDATE snapshots SET snapshot = '{}'")
    said = run("doctor", status=1)
    assert "3 problems" in said
    assert "characters that no token has" in said
    assert "1 open draft cannot be loaded: #1." in said
    assert "joy_source cannot be read" in said


def test_doctor_names_a_wrong_setting(run):
    Path("config.toml").write_text("data_dir = 'config.toml/data'")
    assert "Check data_dir" in run("doctor", status=1)
    Path("config.toml").write_text("max_open_drafts = 0")
    assert "max_open_drafts" in run("doctor", status=1)


@pytest.mark.parametrize("command", ["doctor", "backup new", "restore old", "run"])
def test_an_old_sqlite_is_named_with_the_version_needed(run, monkeypatch, command):
    run("backup", "old")
    monkeypatch.setenv("DRAFTNIGHT_TOKEN", "token")
    monkeypatch.setattr("discord.Client.login", lambda *_: pytest.fail("it went on to log in"))
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    said = run(*command.split(), status=1)
    assert "needs SQLite 3.35 or later" in said
    assert "has SQLite 3.34.1" in said


def test_doctor_names_the_version_and_says_whether_backups_are_scheduled(run, monkeypatch):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    said = run("doctor")
    assert f"Draftnight {project['version']}" in said
    assert "No backups are scheduled" in said
    monkeypatch.setenv("DRAFTNIGHT_BACKUP_HOURS", "6")
    assert "every 6 hours" in run("doctor")
