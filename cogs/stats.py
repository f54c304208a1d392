"""/stats: a server's leaderboard, its players' records and its lists' most wanted cards."""

from discord import Interaction, Member
from discord.app_commands import Range

from bot.ui.app import app_of
from bot.ui.commands import FeatureGroup, Suggested, command, on_private_message
from bot.ui.messages.autocomplete import Choices, choices
from bot.ui.messages.channels import where
from bot.ui.messages.replies import patiently, say
from bot.ui.messages.router import control, selected
from bot.ui.rights import require_moderator
from bot.ui.stats import ratings, screens, season_sheets
from bot.ui.stats.list_views import change_view, show_list

_SHARE = "Show it to the whole channel"


async def _list_choices(interaction: Interaction, typed: str) -> Choices:
    names = await app_of(interaction.client).statistics.list_names(interaction.guild_id or 0)
    return choices(((name, name) for name in names), typed)


class Stats(FeatureGroup, name="stats", description="Leaderboards, records and card statistics"):
    @command("See who is winning this season", season="An earlier season's number", share=_SHARE)
    async def leaderboard(
        self,
        interaction: Interaction,
        season: Range[int, 1, 9999] | None = None,
        share: bool = False,
    ) -> None:
        ranking = await self.app.statistics.ranking(where(interaction)[0], season)
        screen = screens.leaderboard_screen(*ranking, 0)
        await self.app.sender.show(interaction, screen, private=not share)

    @control("stats:page")
    async def turn_page(self, interaction: Interaction, season: int, page: int) -> None:
        ranking = await self.app.statistics.ranking(where(interaction)[0], season)
        screen = screens.leaderboard_screen(*ranking, page)
        await self.app.sender.show(interaction, screen, replace=on_private_message(interaction))

    @command("See a player's record in this server", player="Whose (default: yours)", share=_SHARE)
    async def player(
        self, interaction: Interaction, player: Member | None = None, share: bool = False
    ) -> None:
        guild_id, user = where(interaction)[0], player or interaction.user
        season, ranked = await self.app.statistics.ranking(guild_id)
        finishes = await self.app.statistics.store.finishes(guild_id, user.id)
        screen = screens.player_screen(user.id, user.display_name, season, ranked, finishes)
        adding = ratings.add_rating(
            screen, self.app.ratings, guild_id, user.id, interaction.user.id
        )
        await patiently(interaction, adding, private=not share)
        await self.app.sender.show(interaction, screen, private=not share)

    @command("See every player's rating, over all seasons", name="ratings", share=_SHARE)
    async def show_ratings(self, interaction: Interaction, share: bool = False) -> None:
        await ratings.show_page(interaction, 0, private=not share)

    @control("stats:ratings")
    async def turn_ratings(self, interaction: Interaction, page: int) -> None:
        await ratings.show_page(interaction, page)

    @control("stats:csv")
    async def export_season(self, interaction: Interaction, season: int) -> None:
        await season_sheets.send_season(interaction, season)

    @command(
        "See a list's most and least wanted cards, as a chart and a spreadsheet",
        cards=Suggested("Which list (default: the most drafted)", _list_choices),
        share=_SHARE,
    )
    async def cards(self, interaction: Interaction, cards: str = "", share: bool = False) -> None:
        await show_list(interaction, cards, private=not share)

    @control("stats:measure")
    async def change_measure(self, interaction: Interaction, key: str, grouping: str) -> None:
        await change_view(interaction, key, selected(interaction)[0], grouping)

    @control("stats:grouping")
    async def change_grouping(self, interaction: Interaction, key: str, measure: str) -> None:
        await change_view(interaction, key, measure, selected(interaction)[0])

    @command(
        "Start the leaderboard afresh (moderator)",
        name="new-season",
        name_="What to call the season",
    )
    async def new_season(self, interaction: Interaction, name: Range[str, 1, 40] = "") -> None:
        await require_moderator(interaction)
        number = len(await self.app.statistics.store.seasons(where(interaction)[0])) + 1
        await self.app.sender.show(interaction, screens.season_question(number, name))

    @control("stats:season")
    async def start_season(self, interaction: Interaction, number: int, name: str) -> None:
        actor = await require_moderator(interaction)
        season = await self.app.statistics.start_season(where(interaction)[0], number, name)
        await say(interaction, "Done.", replace=True)
        news = screens.season_news(season, actor.person.name)
        await self.app.sender.show(interaction, news, private=False)
