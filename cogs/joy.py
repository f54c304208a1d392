"""/joy"""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Bot

from bot.formats.joy import FORMAT
from bot.ui.commands import FeatureGroup
from bot.ui.starting import open_lobby, start_command


@app_commands.guild_only()
class Joy(FeatureGroup, name="joy", description="Tower of Joy: a Game of Thrones booster draft"):
    @start_command(FORMAT, packs="Packs for each player (default: the list's, or 4)")
    async def start(
        self,
        interaction: Interaction,
        cards: str | None = None,
        clock: str | None = None,
        packs: Range[int, 1, 12] | None = None,
        size: Range[int, 2, 30] | None = None,
        no_duplicates: bool | None = None,
        peek: bool | None = None,
    ) -> None:
        options = {"packs": packs, "size": size, "peek": peek}
        await open_lobby(interaction, FORMAT, cards, clock, no_duplicates=no_duplicates, **options)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Joy(bot))
