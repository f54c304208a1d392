"""What every cog builds on."""

import functools
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine import Refusal
from bot.ui.app import app_of
from bot.ui.replies import answering_failures
from bot.ui.text import clip

Callback = Callable[..., Coroutine[Any, Any, None]]
SlashCommand = app_commands.Command[Any, ..., None]
Choices = list[app_commands.Choice[str]]


class AnsweringTree(app_commands.CommandTree):
    """Answers a command that failed before its own code ran."""

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        async with answering_failures(interaction):
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(f"I cannot use {error.value} there. Choose one from the list.")
            raise error


class Feature(commands.Cog):
    """A cog that has the app, and whose `@control` methods are routed to."""

    def __init__(self, bot: commands.Bot) -> None:
        self.app = app_of(bot)
        self.app.router.add_handlers(self)


class FeatureGroup(Feature, commands.GroupCog):
    """A cog whose commands sit under one name, as in `/draft show`."""


def command(
    description: str, *, name: str = "", throttled: bool = True, **options: str
) -> Callable[[Callback], SlashCommand]:
    """A slash command whose refusals and failures are answered in private.

    Further keywords describe its options. A command that makes a move is not `throttled`.
    """

    def declare(callback: Callback) -> SlashCommand:
        @functools.wraps(callback)
        async def guarded(self: Feature, interaction: discord.Interaction, **given: object) -> None:
            async with answering_failures(interaction):
                if throttled:
                    self.app.throttle.admit(interaction.user.id)
                await callback(self, interaction, **given)

        described = app_commands.describe(**options)(guarded)  # Adds to any `@describe` below.
        return app_commands.Command(
            name=name or callback.__name__, description=description, callback=described
        )

    return declare


def choices(labelled: Iterable[tuple[str, str]], typed: str = "") -> Choices:
    """Autocomplete choices from (label, value) pairs: the first 25 that hold what was typed."""
    wanted = typed.strip().casefold()
    found = [pair for pair in labelled if wanted in " ".join(pair).casefold()]
    return [app_commands.Choice(name=clip(n, 100), value=v[:100]) for n, v in found[:25]]
