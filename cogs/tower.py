"""/tower"""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Bot

from bot.formats.tower import FORMAT
from bot.ui.commands import FeatureGroup
from bot.ui.starting import open_lobby, start_command


@app_commands.guild_only()
class Tower(FeatureGroup, name="tower", description="Tower: buy cards with cards"):
    @start_command(FORMAT)
    async def start(
        self,
        interaction: Interaction,
        cards: str | None = None,
        clock: str | None = None,
        size: Range[int, 10, 100] | None = None,
        target: Range[int, 5, 100] | None = None,
        deck: Range[int, 1, 100] | None = None,
        peek: bool | None = None,
        open: bool | None = None,  # noqa: A002
        core: bool | None = None,
        submit: bool | None = None,
    ) -> None:
        options = {"size": size, "target": target, "deck": deck, "peek": peek, "open": open}
        await open_lobby(interaction, FORMAT, cards, clock, core=core, submit=submit, **options)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Tower(bot))
