"""The matches after a draft, and the messages that show them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple
from typing import NamedTuple

from bot.storage.database import Store
from bot.storage.deliveries import Post
from bot.storage.writer import Statement


class Result(NamedTuple):
    """A person's line in the final standings."""

    user_id: int
    name: str
    guild_id: int
    season: int
    place: int
    players: int
    points: int
    wins: int
    losses: int
    draws: int
    team_wins: int | None = None
    team_losses: int | None = None
    score: float | None = None  # In a game for the whole table.


def adding_results(draft_id: int, results: Iterable[Result]) -> list[Statement]:
    # The join leaves out someone who was erased while these results were being worked out.
    add = (
        f"INSERT INTO results (draft_id, {', '.join(Result._fields)}) "
        "SELECT draft_id, user_id, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14 "
        "FROM draft_people WHERE draft_id = ?1 AND user_id = ?2"
    )
    return [(add, [draft_id, *each]) for each in results]


class MatchStore(Store):
    async def record(self, draft_id: int) -> str | None:
        return await self._text("SELECT record FROM tournaments WHERE draft_id = ?", draft_id)

    async def save(
        self, draft_id: int, record: str, revision: int, *, over: bool, results: Sequence[Result]
    ) -> None:
        statements: list[Statement] = [
            (
                "INSERT INTO tournaments VALUES (?1, ?2, ?3, 0, ?4, 0) "
                "ON CONFLICT DO UPDATE SET over = ?2, revision = ?3, record = ?4",
                [draft_id, over, revision, record],
            ),
            # The result of a game for the whole table stands until matches give their own.
            (
                "DELETE FROM results WHERE draft_id = ? AND (score IS NULL OR ?)",
                [draft_id, bool(results)],
            ),
        ]
        await self._database.write(*statements, *adding_results(draft_id, results))

    async def over_by_draft(self, draft_ids: Collection[int]) -> dict[int, bool]:
        """Whether the matches are over, for those of the drafts that have any."""
        marks = ", ".join("?" * len(draft_ids))
        sql = f"SELECT draft_id, over FROM tournaments WHERE draft_id IN ({marks})"
        return {row[0]: bool(row[1]) for row in await self._database.read(sql, list(draft_ids))}

    async def under_way_for(self, user_id: int) -> list[int]:
        """The events that name a person and have matches left to play, newest first."""
        return await self._column(
            "SELECT draft_id FROM draft_people JOIN tournaments USING (draft_id) "
            "WHERE user_id = ? AND NOT over ORDER BY draft_id DESC",
            user_id,
        )

    async def awaits_pairing(self, draft_id: int) -> bool:
        sql = "SELECT 1 FROM chores WHERE draft_id = ? AND chore = 'pair'"
        return bool(await self._database.read(sql, [draft_id]))

    async def mark_pairing_done(self, draft_id: int) -> None:
        sql = "DELETE FROM chores WHERE draft_id = ? AND chore = 'pair'"
        await self._database.write((sql, [draft_id]))

    async def unpaired_or_unposted(self) -> list[int]:
        return await self._column(
            "SELECT draft_id FROM chores WHERE chore = 'pair' "
            "UNION SELECT draft_id FROM tournaments WHERE posted < revision"
        )

    async def mark_posted(self, draft_id: int, revision: int) -> None:
        """Only once no timer is left either, because start-up skips it from then on."""
        sql = "UPDATE tournaments SET posted = ?2 WHERE draft_id = ?1 AND posted < ?2"
        await self._database.write((sql, [draft_id, revision]))

    async def posts(self, draft_id: int) -> dict[str, Post]:
        sql = "SELECT topic, channel_id, message_id, digest FROM match_posts WHERE draft_id = ?"
        return {topic: Post(*post) for topic, *post in await self._database.read(sql, [draft_id])}

    async def mark_unreachable(self, draft_id: int) -> bool:
        """False if it was already marked."""
        sql = "UPDATE tournaments SET unreachable = 1 WHERE draft_id = ? AND NOT unreachable"
        return bool(await self._database.write((f"{sql} RETURNING 1", [draft_id])))

    async def save_post(
        self, draft_id: int, topic: str, post: Post | None, *, in_place_of: str = ""
    ) -> None:
        """None forgets it."""
        forget = "DELETE FROM match_posts WHERE draft_id = ? AND topic = ?"
        if post is None:
            await self._database.write((forget, [draft_id, topic]))
            return
        sql = "INSERT OR REPLACE INTO match_posts SELECT id, ?, ?, ?, ? FROM drafts WHERE id = ?"
        await self._database.write(
            (forget, [draft_id, in_place_of]), (sql, [topic, *astuple(post), draft_id])
        )

    async def mark_reachable(self, draft_id: int) -> None:
        sql = "UPDATE tournaments SET unreachable = 0 WHERE draft_id = ? AND unreachable"
        await self._database.write((sql, [draft_id]))
