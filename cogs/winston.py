"""/winston"""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Bot

from bot.formats.winston import FORMAT
from bot.ui.commands import FeatureGroup
from bot.ui.starting import open_lobby, start_command


@app_commands.guild_only()
class Winston(FeatureGroup, name="winston", description="Winston: three hidden piles, for 2 to 4"):
    @start_command(FORMAT)
    async def start(
        self,
        interaction: Interaction,
        cards: str | None = None,
        clock: str | None = None,
        size: Range[int, 5, 120] | None = None,
    ) -> None:
        await open_lobby(interaction, FORMAT, cards, clock, size=size)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Winston(bot))
