"""/grid"""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Bot

from bot.formats.grid import FORMAT
from bot.ui.commands import FeatureGroup
from bot.ui.starting import open_lobby, start_command


@app_commands.guild_only()
class Grid(FeatureGroup, name="grid", description="Grid: take a row or a column, for 2 to 4"):
    @start_command(FORMAT)
    async def start(
        self,
        interaction: Interaction,
        cards: str | None = None,
        clock: str | None = None,
        grids: Range[int, 1, 40] | None = None,
    ) -> None:
        await open_lobby(interaction, FORMAT, cards, clock, grids=grids)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Grid(bot))
