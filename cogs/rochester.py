"""/rochester"""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Bot

from bot.formats.rochester import FORMAT
from bot.ui.commands import FeatureGroup
from bot.ui.starting import open_lobby, start_command


@app_commands.guild_only()
class Rochester(
    FeatureGroup, name="rochester", description="Rochester: pick in turn from face-up packs"
):
    @start_command(FORMAT)
    async def start(
        self,
        interaction: Interaction,
        cards: str | None = None,
        clock: str | None = None,
        packs: Range[int, 1, 12] | None = None,
        size: Range[int, 2, 30] | None = None,
        no_duplicates: bool | None = None,
    ) -> None:
        await open_lobby(
            interaction, FORMAT, cards, clock, packs=packs, size=size, no_duplicates=no_duplicates
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(Rochester(bot))
