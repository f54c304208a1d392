"""`/<format> start`: all that a format's cog needs."""

import inspect
from collections.abc import Callable

import discord
from discord import app_commands

from bot.drafts.clock import USUAL_CLOCKS, describe_clock, read_clock
from bot.drafts.lobby import Plan
from bot.engine import AnyFormat, Refusal
from bot.ui.app import app_of
from bot.ui.callers import person_of, require_board_permissions, where
from bot.ui.commands import Callback, Choices, SlashCommand, choices, command
from bot.ui.replies import patiently, say
from bot.ui.text import clip

CARDS_HELP = "A built-in set, or one of this server's lists"
CLOCK_HELP = "Time for each move, such as 90s, 12h or none"


def start_command(
    rules: AnyFormat, description: str = "", *, name: str = "start", **more: str
) -> Callable[[Callback], SlashCommand]:
    """Declares a command that takes `cards`, `clock` and the format's options, all optional."""

    def declare(callback: Callback) -> SlashCommand:
        described = {"cards": CARDS_HELP, "clock": CLOCK_HELP}
        for option, field in rules.options_model.model_fields.items():
            default = (
                {True: "on", False: "off"}[field.default] if field.annotation is bool else None
            )
            default = default or field.default
            suffix = "" if default is None else f" (default: {default})"
            described[option] = clip(f"{field.description}{suffix}", 100)
        taken = inspect.signature(callback).parameters
        options = {key: text for key, text in (described | more).items() if key in taken}
        text = description or f"Open a lobby for {rules.name}"
        slash = command(text, name=name, throttled=True, **options)(callback)
        slash.extras["opens_lobby"] = True
        completions = {"cards": cards_choices, "clock": clock_choices}
        offered = {key: completion for key, completion in completions.items() if key in taken}
        return app_commands.autocomplete(**offered)(slash)

    return declare


async def open_lobby(
    interaction: discord.Interaction,
    rules: AnyFormat,
    cards: str | None,
    clock: str | None,
    /,
    **options: object,
) -> None:
    app = app_of(interaction.client)
    guild_id, channel_id = where(interaction)
    require_board_permissions(interaction)
    seconds = read_clock(clock) if clock else (await app.profiles.server(guild_id)).clock_seconds
    host = person_of(interaction.user)
    plan = Plan(guild_id, channel_id, host, rules, options, cards, seconds)
    # The first use of a set may have to download it.
    await patiently(interaction, app.library.get(guild_id, plan.source))
    draft = await app.lobbies.open(plan, [host])
    if interaction.response.is_done():
        await say(interaction, f"The lobby for {draft.title} is open, below.")
    else:
        await app.delivery.board(draft).answer(interaction)


async def cards_choices(interaction: discord.Interaction, typed: str) -> Choices:
    names = await app_of(interaction.client).library.names(interaction.guild_id or 0)
    return choices(((label, value) for value, label in names.items()), typed)


async def clock_choices(interaction: discord.Interaction, typed: str) -> Choices:
    try:
        return choices([(describe_clock(read_clock(typed)), typed)])
    except Refusal:
        return choices((describe_clock(read_clock(each)), each) for each in USUAL_CLOCKS)
