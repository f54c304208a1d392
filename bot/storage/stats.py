"""Seasons, results and the running totals of card picks."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.storage.database import Store
from bot.storage.writer import Statement


class Season(NamedTuple):
    number: int
    name: str = ""
    started_at: float | None = None

    @property
    def title(self) -> str:
        return f"Season {self.number}" + (f": {self.name}" if self.name else "")


class Total(NamedTuple):
    """A person's results over one season."""

    user_id: int
    name: str
    drafts: int
    firsts: int
    points: int
    wins: int
    losses: int
    draws: int


class Finish(NamedTuple):
    """How one draft's matches went for a person."""

    draft_id: int
    format_id: str
    season: int
    place: int
    players: int
    wins: int
    losses: int
    draws: int
    team_wins: int | None  # None without teams.
    team_losses: int | None
    score: float | None  # None unless it was one game for the whole table.


class Tally(NamedTuple):
    card: str
    seen: int
    taken: int

    @property
    def rate(self) -> float:
        return self.taken / self.seen


class StatsStore(Store):
    async def seasons(self, guild_id: int) -> list[Season]:
        """Oldest first, so the last is the current one."""
        sql = "SELECT number, name, started_at FROM seasons WHERE guild_id = ? ORDER BY number"
        return [Season(1), *map(Season._make, await self._database.read(sql, [guild_id]))]

    async def start_season(self, guild_id: int, season: Season) -> bool:
        """False unless it is the next one."""
        sql = (
            "INSERT INTO seasons SELECT ?1, ?2, ?3, ?4 "
            "WHERE ?2 = 2 + (SELECT count(*) FROM seasons WHERE guild_id = ?1) RETURNING number"
        )
        return bool(await self._database.write((sql, [guild_id, *season])))

    async def totals(self, guild_id: int, season: int) -> list[Total]:
        # Beside max(), SQLite takes `name` from that same row: the name they last played under.
        rows = await self._database.read(
            "SELECT max(draft_id), user_id, name, count(*), sum(place = 1), sum(points), "
            "sum(wins), sum(losses), sum(draws) FROM results "
            "WHERE guild_id = ? AND season = ? GROUP BY user_id",
            [guild_id, season],
        )
        return [Total._make(row[1:]) for row in rows]

    async def finishes(self, guild_id: int, user_id: int) -> list[Finish]:
        """Newest first."""
        rows = await self._database.read(
            "SELECT draft_id, format, season, place, players, wins, losses, draws, "
            "team_wins, team_losses, score FROM results JOIN drafts ON id = draft_id "
            "WHERE user_id = ? AND results.guild_id = ? ORDER BY draft_id DESC",
            [user_id, guild_id],
        )
        return [Finish._make(row) for row in rows]

    async def untallied(self) -> list[int]:
        return await self._column("SELECT draft_id FROM chores WHERE chore = 'tally'")

    async def add_tallies(
        self, draft_id: int, guild_id: int, list_name: str, tallies: Iterable[Tally]
    ) -> None:
        """Adds nothing if the draft has been counted already, or erased."""
        pending = "FROM chores WHERE draft_id = ?1 AND chore = 'tally'"
        add_card = (
            f"INSERT INTO card_tallies SELECT ?2, ?3, ?4, ?5, ?6 {pending} "
            "ON CONFLICT DO UPDATE SET seen = seen + ?5, taken = taken + ?6"
        )
        add_draft = (
            f"INSERT INTO tallied_lists SELECT ?2, ?3, 1 {pending} "
            "ON CONFLICT DO UPDATE SET drafts = drafts + 1"
        )
        key = [draft_id, guild_id, list_name]
        statements: list[Statement] = [(add_card, [*key, *tally]) for tally in tallies]
        if statements:
            statements.append((add_draft, key))
        await self._database.write(*statements, (f"DELETE {pending}", [draft_id]))

    async def lists(self, guild_id: int) -> dict[str, int]:
        """How many drafts of each list have been counted, the most drafted first."""
        sql = "SELECT list, drafts FROM tallied_lists WHERE guild_id = ? ORDER BY drafts DESC, list"
        return dict(await self._database.read(sql, [guild_id]))

    async def tallies(self, guild_id: int, list_name: str) -> list[Tally]:
        """The most wanted first. Of equal rates, the card taken more often comes first."""
        rows = await self._database.read(
            "SELECT card, seen, taken FROM card_tallies WHERE guild_id = ? AND list = ? "
            "ORDER BY 1.0 * taken / seen DESC, taken DESC, seen, card",
            [guild_id, list_name],
        )
        return [Tally._make(row) for row in rows]
