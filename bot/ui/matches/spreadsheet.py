"""An event's standings as a CSV file."""

import asyncio
from collections.abc import Iterator, Sequence

from discord import Interaction

from bot.cards.lists.writing import csv_file
from bot.decks.exports import TextFile
from bot.drafts.record import Event
from bot.matches.standings import tables
from bot.matches.tournament import Tournament
from bot.ui.app import app_of
from bot.ui.matches.wording import title
from bot.ui.messages.screen import Screen


async def send_standings(interaction: Interaction, event: Event) -> None:
    app = app_of(interaction.client)
    tournament = await app.matches.get(event)
    text = await asyncio.to_thread(csv_file, _standings(event, tournament))
    sheet = TextFile(f"draft-{event.id}-standings.csv", text)
    state = "Final standings" if tournament.over else "Standings so far"
    await app.sender.show(interaction, Screen(f"{title(event)} · {state}", files=[sheet]))


def _standings(event: Event, tournament: Tournament) -> Iterator[Sequence[object]]:
    record = "points", "wins", "losses", "draws"
    tie_breaks = "opponents_matches_won", "games_won", "opponents_games_won"
    yield "place", "player", *record, *tie_breaks, "pod", "team", "knockout_wins", "dropped"
    pods = {seat: number for number, pod in enumerate(tournament.pods, 1) for seat in pod}
    teams = {seat: event.team_names[n] for n, team in enumerate(tournament.teams) for seat in team}
    knockout = [m.winner for matches in tournament.rounds[tournament.before_cut :] for m in matches]
    for each in (standing for table in tables(tournament) for standing in table):
        seat, shares = each.seat, (each.opponents_matches, each.games, each.opponents_games)
        yield (
            *(each.place, event.seats[seat].holder.name, each.points, *each.record),
            *(round(float(share), 4) for share in shares),
            *(pods.get(seat), teams.get(seat)),
            knockout.count(seat) if seat in tournament.seeds else None,
            "yes" * (seat in tournament.dropped),
        )
