"""`draftnight run`: the bot."""

import asyncio
import logging
import signal
import ssl
import sys
from argparse import Namespace
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.cli.subcommands import AddParser
from bot.cli.tuning import favour_many_answers_during, favour_quick_answers
from bot.engine import Refusal
from bot.settings import Settings, load_settings
from bot.storage.database import require_sqlite
from bot.storage.maintenance import sole_use
from bot.ui.messages.text import clip

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

if TYPE_CHECKING:
    from bot.client import Draftnight

_ANSWERING = ("discord.py: on_", "CommandTree-invoker")  # discord.py's task names.
_RETRYING = ("Attempting a reconnect", "Failed to connect")  # And its log messages.
_GRACE_SECONDS = 5
_TOKEN_HELP = (
    "Copy it from your application's Bot page at https://discord.com/developers/applications "
    '(Reset Token), and put it in config.toml as token = "...", or in DRAFTNIGHT_TOKEN.'
)


def register(add_parser: AddParser) -> None:
    add_parser("run", "run the bot").set_defaults(handler=_run)


def require_token(settings: Settings) -> str:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise Refusal(f"No bot token is set. {_TOKEN_HELP}")
    if not (token.isascii() and token.isprintable()):
        raise Refusal(f"The bot token holds characters that no token has. {_TOKEN_HELP}")
    return token


def _run(_arguments: Namespace) -> None:
    settings = load_settings()
    token = require_token(settings)
    require_sqlite()
    with sole_use(settings.data_dir), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_serve(settings, token))


async def _serve(settings: Settings, token: str) -> None:
    # Imported here so that the other commands start quickly.
    import discord

    from bot.client import create_bot
    from bot.ui.messages.transport import own_connections

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(level=settings.log_level)  # type: ignore[arg-type]
    for connecting in ("discord.client", "discord.shard"):
        logging.getLogger(connecting).addFilter(_retry_without_traceback)
    serving = asyncio.current_task()
    assert serving is not None
    with suppress(NotImplementedError):  # Windows has no SIGTERM.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    bot = create_bot(settings)
    with own_connections(bot.http.user_agent):
        await _stay_connected(bot, token)


async def _stay_connected(bot: "Draftnight", token: str) -> None:
    import discord

    from bot.ui.messages.replies import DISCORD_TROUBLE

    try:
        await _log_in(bot, token)
        favour_quick_answers()
        favour_many_answers_during(bot.app.overload, bot.app.jobs)
        print(f"Logged in as {bot.user}. Invite it with:\n{bot.invite_url}", flush=True)
        await _until_cancelled(bot.connect())
    except asyncio.CancelledError:
        with suppress(TimeoutError):  # discord.py fails if it gets ready once it is closed.
            await asyncio.wait_for(bot.wait_until_ready(), 1)
        await _finish_answering(bot)
        print("Stopping. Every draft is saved.", flush=True)
    except discord.LoginFailure:
        raise Refusal(f"Discord refused the bot token. {_TOKEN_HELP}") from None
    except (*DISCORD_TROUBLE, discord.ConnectionClosed, discord.GatewayNotFound) as error:
        if getattr(error, "code", None) == 4011:
            raise Refusal("Discord requires sharding for this bot. Set sharded = true.") from None
        raise Refusal(f"Discord cannot be reached ({_cause(error)}). {_advice(error)}") from error
    finally:
        await bot.close()


async def _log_in(bot: "Draftnight", token: str) -> None:
    try:
        await bot.login(token)
    except TypeError:
        if bot.application is None:  # discord.py took a web page for Discord's JSON.
            raise ConnectionError("something else answered in its place") from None
        raise


async def _until_cancelled(work: Awaitable[None]) -> None:
    """Under Python 3.11, discord.py overlooks a cancellation that comes just as it connects."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=0.1)


def _cause(error: BaseException) -> str:
    """One short line. The text of a failed request may be a whole web page."""
    if (status := getattr(error, "status", 0)) >= 500:
        return f"HTTP {status}"
    return clip(" ".join(str(error).split()), 200) or "no answer"


def _advice(error: BaseException) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "On macOS, open Install Certificates.command in Python's folder under Applications."
    return "Check the network and https://discordstatus.com, then try again."


def _retry_without_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs a whole traceback for each connection that it is about to try again."""
    error = record.exc_info[1] if record.exc_info else None
    if error and str(record.msg).startswith(_RETRYING):
        record.msg, record.args = f"{record.getMessage()} ({_cause(error)})", ()
        record.exc_info = None
    return True


async def _finish_answering(bot: "Draftnight") -> None:
    """Lets the clicks and commands that have arrived be answered, before the connection closes."""
    bot.app.disconnected()  # No click is read from now on, so no clock may run.
    await bot.app.overload.wait_for_clicks()
    if answering := [
        task for task in asyncio.all_tasks() if task.get_name().startswith(_ANSWERING)
    ]:
        _, unfinished = await asyncio.wait(answering, timeout=_GRACE_SECONDS)
        for task in unfinished:
            task.cancel()
