"""What every cog builds on."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter, Signature, signature
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine import Refusal
from bot.ui.app import app_of
from bot.ui.messages.autocomplete import Choices
from bot.ui.messages.replies import DISCORD_TROUBLE, answering_failures
from bot.ui.messages.screen import Screen

Callback = Callable[..., Coroutine[Any, Any, None]]
SlashCommand = app_commands.Command[Any, ..., None]
Suggest = Callable[[discord.Interaction, str], Awaitable[Choices]]
Line = app_commands.Range[str, 1, 100]  # As long as the longest label of an autocomplete.

LONGEST_TEXT = 300  # Of an option that declares no length of its own.


def from_server_without_bot(interaction: discord.Interaction) -> bool:
    """A person's own install works in any server, and a server may install the commands alone."""
    if interaction.guild_id is None:
        return False
    if interaction.is_guild_integration():
        return interaction.client.get_guild(interaction.guild_id) is None
    return interaction.is_user_integration()


def on_private_message(interaction: discord.Interaction) -> bool:
    """Whether the clicked message is the caller's alone, so that an answer may take its place."""
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def show_as_preferred(
    interaction: discord.Interaction, screen: Screen, *, replace: bool, private: bool = True
) -> None:
    """Answers without the screen's picture if the caller has turned pictures off."""
    app = app_of(interaction.client)
    if not (await app.profiles.person(interaction.user.id)).pictures:
        screen.scene = None
    await app.sender.show(interaction, screen, replace=replace, private=private)


def _too_long(interaction: discord.Interaction) -> str:
    """What to say of the first text option that is past its limit, if one is."""
    slash = interaction.command
    for option in slash.parameters if isinstance(slash, app_commands.Command) else ():
        if option.type is discord.AppCommandOptionType.string:
            name, most = option.display_name, option.max_value or LONGEST_TEXT
            if (length := len(getattr(interaction.namespace, name) or "")) > most:
                return f"The {name} option takes up to {most:,} characters, not {length:,}."
    return ""


class AnsweringTree(app_commands.CommandTree):
    """Stops and answers a command that should not reach its own code, or failed before it."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        stranger, excess = from_server_without_bot(interaction), _too_long(interaction)
        if not (stranger or excess):
            return True
        if interaction.type is discord.InteractionType.autocomplete:
            with suppress(*DISCORD_TROUBLE):
                await interaction.response.autocomplete([])
        elif not stranger:  # To a stranger, the client gives its invite link.
            async with answering_failures(interaction):
                raise Refusal(excess)
        return False

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        async with answering_failures(interaction):
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(f"I cannot use {error.value} there. Choose one from the list.")
            raise error


class Feature(commands.Cog):
    """A cog that has the app and routed `@control` methods. Each one in `cogs` is loaded."""

    def __init__(self, bot: commands.Bot) -> None:
        self.app = app_of(bot)
        self.app.router.add_handlers(self)


@app_commands.guild_only()
class FeatureGroup(Feature, commands.GroupCog):
    """A cog whose commands sit under one name, as in `/pod pause`, and work only in servers."""


@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class PlayerGroup(Feature, commands.GroupCog):
    """The same, for commands that also work in DMs."""


@dataclass(frozen=True)
class Suggested:
    """An option's description, and what to suggest as it is typed. A refusal suggests nothing."""

    description: str
    suggest: Suggest

    def __str__(self) -> str:
        return self.description

    async def complete(self, interaction: discord.Interaction, typed: str) -> Choices:
        try:
            return await self.suggest(interaction, typed)
        except Refusal:
            return []


def command(
    description: str, *, name: str = "", throttled: bool = True, **options: str | Suggested
) -> Callable[[Callback], SlashCommand]:
    """A slash command whose refusals and failures are answered in private.

    Further keywords describe its options, and `name_` one that is called `name`.
    A command that makes a move is not `throttled`.
    """
    options = {key.removesuffix("_"): option for key, option in options.items()}
    describe = app_commands.describe(**{key: str(option) for key, option in options.items()})
    autocomplete = app_commands.autocomplete(
        **{key: each.complete for key, each in options.items() if isinstance(each, Suggested)}
    )

    def declare(callback: Callback) -> SlashCommand:
        @functools.wraps(callback)
        async def guarded(self: Feature, interaction: discord.Interaction, **given: object) -> None:
            async with answering_failures(interaction):
                if throttled:
                    self.app.throttle.admit(interaction.user.id)
                await callback(self, interaction, **given)

        return app_commands.Command(
            name=name or callback.__name__,
            description=description,
            callback=describe(autocomplete(guarded)),
        )

    return declare


def taking(options: Iterable[Parameter]) -> Callable[[Callback], Callback]:
    """Says which options a callback takes as `**given`. discord.py reads them off its signature."""

    def declare(callback: Callback) -> Callback:
        *own, _given = signature(callback).parameters.values()
        callback.__signature__ = Signature([*own, *options])  # type: ignore[attr-defined]
        return callback

    return declare
