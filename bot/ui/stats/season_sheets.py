"""A season's leaderboard and results as CSV files."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence

from discord import Interaction

from bot.cards.lists.writing import csv_file
from bot.decks.exports import TextFile
from bot.matches.ratings import Rating
from bot.matches.stats import Ranked
from bot.storage.matches import Result
from bot.ui.app import app_of
from bot.ui.messages.channels import where
from bot.ui.messages.replies import patiently
from bot.ui.messages.screen import Screen
from bot.ui.messages.text import escape
from bot.ui.stats.screens import format_name

Rows = Iterator[Sequence[object]]

_RECORD = "points", "wins", "losses", "draws"


async def send_season(interaction: Interaction, number: int) -> None:
    app, guild_id = app_of(interaction.client), where(interaction)[0]

    async def written() -> Screen:
        season, ranked = await app.statistics.ranking(guild_id, number)
        ratings = await app.ratings.of_server(guild_id)
        results = await app.ratings.store.of_season(guild_id, number)
        files = [
            await _sheet(f"season-{number}", _leaderboard(ranked, ratings)),
            await _sheet(f"season-{number}-results", _results(results)),
        ]
        text = f"**{escape(season.title)}** · The leaderboard, and each draft's results."
        return Screen(text, files=files)

    await app.sender.show(interaction, await patiently(interaction, written()))


async def _sheet(name: str, rows: Rows) -> TextFile:
    return TextFile(f"{name}.csv", await asyncio.to_thread(csv_file, rows))


def _leaderboard(ranked: Ranked, ratings: Mapping[int, Rating]) -> Rows:
    yield "place", "player", *_RECORD, "drafts", "drafts_won", "rating", "rated_games"
    for place, each in ranked:
        rating = ratings.get(each.user_id)
        yield (
            *(place, each.name, each.points, each.wins, each.losses, each.draws),
            *(each.drafts, each.firsts),
            *((rating.value, rating.games) if rating else (None, 0)),
        )


def _results(results: Iterable[tuple[int, str, Result]]) -> Rows:
    columns = "place", "players", *_RECORD, "team_wins", "team_losses", "score"
    yield "draft", "format", "player", *columns
    for event_id, format_id, each in results:
        yield event_id, format_name(format_id), each.name, *(getattr(each, c) for c in columns)
