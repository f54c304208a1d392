"""The list of ratings, and a player's own with their head-to-head records."""

from collections.abc import Mapping

from discord import Interaction

from bot.engine import count_of
from bot.matches.ratings import SETTLED_AFTER, Rating, Ratings, best_first
from bot.matches.standings import places
from bot.ui.app import app_of
from bot.ui.commands import on_private_message
from bot.ui.messages.channels import where
from bot.ui.messages.paging import page_of
from bot.ui.messages.replies import patiently
from bot.ui.messages.screen import Screen, pager
from bot.ui.messages.text import escape, fit

_PAGE, _RIVALS = 15, 8


async def show_page(interaction: Interaction, page: int, *, private: bool = True) -> None:
    app = app_of(interaction.client)
    working = app.ratings.of_server(where(interaction)[0])
    screen = _ratings_screen(await patiently(interaction, working, private=private), page)
    await app.sender.show(
        interaction, screen, replace=on_private_message(interaction), private=private
    )


def _ratings_screen(ratings: Mapping[int, Rating], page: int) -> Screen:
    order = best_first(ratings)
    ranked = list(zip(places([each.value for each in order]), order, strict=True))
    shown, page, pages = page_of(ranked, page, _PAGE)
    settled = [f"{place}\\. {_line(each)}" for place, each in shown if not each.provisional]
    provisional = [_line(each) for _, each in shown if each.provisional]
    heading = [f"### Provisional: under {SETTLED_AFTER} games"] * bool(provisional)
    return Screen(
        title="Ratings",
        body="\n".join([*settled, *heading, *provisional])
        or "Nobody has a rating yet. It comes with a first result against another person.",
        footer=f"Everyone starts at {Rating().value}, and gains more for beating a stronger "
        "player. A game is a match or a table's game, in any season.",
        rows=[pager(page, pages, "stats", "ratings")],
    )


def _line(rating: Rating) -> str:
    return f"**{escape(rating.name)}** · {rating.value} · {count_of(rating.games, 'game')}"


async def add_rating(
    screen: Screen, ratings: Ratings, guild_id: int, user_id: int, viewer_id: int
) -> None:
    """To a player's record. Whoever is looking comes first among the opponents."""
    everyone = await ratings.of_server(guild_id)
    if (own := everyone.get(user_id)) is None:
        return
    settled = [each.value for each in everyone.values() if not each.provisional]
    standing = f"number {1 + sum(each > own.value for each in settled)} of {len(settled)}"
    standing = f"provisional until {SETTLED_AFTER}" if own.provisional else standing
    rating = f"**{own.value}** after {count_of(own.games, 'game')} · {standing}"
    rivals = sorted(await ratings.rivals(guild_id, user_id), key=lambda r: r.user_id != viewer_id)
    lines = [f"{each.record} against {escape(each.name)}" for each in rivals[:_RIVALS]]
    if rivals[_RIVALS:]:
        lines.append(f"and {count_of(len(rivals) - _RIVALS, 'other opponent')}")
    screen.fields = [("Rating", rating), *screen.fields, ("Head to head", fit(lines, 1024))]
