"""`draftnight doctor`: checks the settings and the data. It contacts nobody and repairs nothing."""

import asyncio
import shutil
import tempfile
from argparse import Namespace
from collections.abc import Iterator

from bot import __version__
from bot.cards.builtin import BuiltinCards
from bot.cards.lists.values import is_link
from bot.cli.subcommands import AddParser
from bot.cli.subcommands.run import require_token
from bot.drafts.draft import RECORD, Status
from bot.engine import Refusal, count_of
from bot.engine.snapshot import load_game
from bot.engine.words import listed
from bot.settings import Settings, load_settings
from bot.storage import maintenance
from bot.storage.database import migrations, require_sqlite, unusable_folder

_LEAST_FREE_MB = 100


def register(add_parser: AddParser) -> None:
    add_parser("doctor", "check the settings and the database").set_defaults(handler=_doctor)


def _doctor(_arguments: Namespace) -> None:
    settings, problems = load_settings(), []
    print(f"This is Draftnight {__version__}. The settings are valid.")
    for check in (_token, _folder, _database, _backups, _joy_source):
        try:
            for finding in check(settings):
                print(finding, flush=True)
        except Refusal as problem:
            problems.append(f"- {problem}")
    if problems:
        raise Refusal("\n".join([f"Found {count_of(len(problems), 'problem')}:", *problems]))
    print("No problems found.")


def _token(settings: Settings) -> Iterator[str]:
    if settings.token is None:
        yield "No bot token is set. Only `draftnight run` needs one."
    else:
        require_token(settings)
        yield "A bot token is set. `draftnight run` shows whether Discord accepts it."


def _folder(settings: Settings) -> Iterator[str]:
    folder = settings.data_dir.absolute()
    try:
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()
        free = shutil.disk_usage(nearest).free // 10**6
    except OSError as error:
        raise unusable_folder(folder, error) from error
    if free < _LEAST_FREE_MB:
        raise Refusal(f"The disk of {folder} has only {free} MB free. Free some space.")
    yield f"The data folder is {folder}, with {free:,} MB free."


def _database(settings: Settings) -> Iterator[str]:
    require_sqlite()
    path = settings.database
    try:
        path.open("r+b").close()
    except (FileNotFoundError, NotADirectoryError):
        yield "There is no database yet. The bot makes one when it first runs."
        return
    except OSError as error:
        raise Refusal(f"The bot could not write to {path}: {error.strerror}.") from error
    version = maintenance.check(path)
    yield f"The database is sound, and takes {path.stat().st_size / 10**6:,.1f} MB."
    if version < max(migrations()):
        yield "It is from an older release. The bot upgrades it when it next starts."
        return
    loads = {number: _loads(*saved) for number, *saved in maintenance.open_drafts(path)}
    if broken := [f"#{number}" for number, sound in loads.items() if not sound]:
        raise Refusal(
            f"{count_of(len(broken), 'open draft')} cannot be loaded: {listed(broken)}. "
            "The bot logs the cause when it starts, and runs the others as usual."
        )
    if loads:
        yield f"It has {count_of(len(loads), 'open draft')}, with none that fails to load."


def _loads(record: str | None, dealt: str | None, snapshot: str | None) -> bool:
    try:
        draft = RECORD.validate_json(record or "")
        rules = draft.rules
        if draft.status not in (Status.LOBBY, Status.CANCELLED):
            load_game(rules, dealt or "", snapshot or "")
    except Exception:  # A damaged save may raise anything, and affects only its own draft.
        return False
    return True


def _backups(settings: Settings) -> Iterator[str]:
    if settings.backup_hours:
        yield f"While the bot runs, it makes a backup every {settings.backup_hours:g} hours."
    else:
        yield "No backups are scheduled. Set backup_hours to have some."


def _joy_source(settings: Settings) -> Iterator[str]:
    if not is_link(settings.joy_source):
        asyncio.run(BuiltinCards(settings).get("joy"))
        yield "The file in joy_source holds the Tower of Joy set."
