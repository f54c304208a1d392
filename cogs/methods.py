"""/methods"""

import random
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Bot

from bot.formats import format_named
from bot.formats.methods import salad, whole_game
from bot.formats.methods.common.single import MOST_PHASES
from bot.ui.commands import FeatureGroup
from bot.ui.starting import open_lobby, start_command

_METHODS = [Choice(name=each.name, value=each.id) for each in whole_game.all_methods().values()]


@app_commands.guild_only()
class Methods(FeatureGroup, name="methods", description="Methods of Drafting: 18 quick formats"):
    @app_commands.choices(method=_METHODS)
    @start_command(
        salad.FORMAT,  # Every method has the same options.
        "Open a lobby for one of the 18 Methods of Drafting",
        method="Which method (default: one at random)",
    )
    async def start(
        self,
        interaction: Interaction,
        method: str | None = None,
        phases: Range[int, 1, MOST_PHASES] | None = None,
        cards: str | None = None,
        clock: str | None = None,
    ) -> None:
        rules = format_named(method or random.choice(_METHODS).value)
        await open_lobby(interaction, rules, cards, clock, phases=phases)

    @start_command(
        whole_game.FORMAT, "Open a lobby for the whole game: nine methods, scored", name="game"
    )
    async def game(
        self,
        interaction: Interaction,
        methods: Literal["random", "drafted"] | None = None,
        clock: str | None = None,
    ) -> None:
        await open_lobby(interaction, whole_game.FORMAT, None, clock, methods=methods)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Methods(bot))
