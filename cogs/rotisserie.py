"""/rotisserie"""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Bot

from bot.formats.rotisserie import FORMAT
from bot.ui.commands import FeatureGroup
from bot.ui.starting import open_lobby, start_command


@app_commands.guild_only()
class Rotisserie(
    FeatureGroup, name="rotisserie", description="Rotisserie: pick in turn from the whole list"
):
    @start_command(FORMAT)
    async def start(
        self,
        interaction: Interaction,
        cards: str | None = None,
        clock: str | None = None,
        picks: Range[int, 1, 100] | None = None,
    ) -> None:
        await open_lobby(interaction, FORMAT, cards, clock, picks=picks)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Rotisserie(bot))
