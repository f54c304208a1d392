"""Drafts, their snapshots and their moves."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.storage.database import Store
from bot.storage.moves import StoredMoves
from bot.storage.writer import Statement

UNDO_STEPS = 50

_NEWEST = "draft_id = ?1 AND step = (SELECT max(step) FROM snapshots WHERE draft_id = ?1)"


@dataclass(frozen=True)
class Step:
    """One person's move, with the automatic and the private moves that followed it."""

    number: int
    moves: StoredMoves


@dataclass
class Update:
    """Everything that one change to a draft writes, in one transaction."""

    draft_id: int
    format_id: str
    status: str
    record: str
    newcomers: Collection[int] = ()
    dealt: str | None = None
    snapshot: str | None = None
    moves: str = "[]"  # Those that led to the snapshot.
    step: int | None = None  # Their number. Without one, they join the newest step.
    undone_from: int | None = None
    runs_on: bool = False  # It was running, and still is.
    final: bool = False  # Undo is over, so only the newest snapshot stays.


class DraftStore(Store):
    async def reserve_id(self) -> int:
        """An id for a draft that is about to be saved. One that never is leaves only a gap."""
        [(draft_id,)] = await self._database.write(
            ("INSERT INTO drafts (guild_id, format, status, record) VALUES (0, '', '', '')", []),
            ("DELETE FROM drafts WHERE id = last_insert_rowid() RETURNING id", []),
        )
        return int(draft_id)

    async def save(self, guild_id: int, *updates: Update) -> None:
        """All of them, or none."""
        statements = (each for update in updates for each in self._statements(guild_id, update))
        await self._database.write(*statements)

    @staticmethod
    def _statements(guild_id: int, update: Update) -> list[Statement]:
        draft_id = update.draft_id
        statements: list[Statement] = []

        def add(sql: str, *values: object) -> None:
            statements.append((sql, [draft_id, *values]))

        if update.runs_on:  # Setting more would write an index again.
            add("UPDATE drafts SET record = ?2 WHERE id = ?1", update.record)
        else:
            add(
                "INSERT INTO drafts VALUES (?1, ?2, ?3, ?4, 0, ?5) ON CONFLICT DO UPDATE "
                "SET format = ?3, status = ?4, settled = 0, record = ?5",
                *(guild_id, update.format_id, update.status, update.record),
            )
        for user_id in update.newcomers:
            add("INSERT OR IGNORE INTO draft_people (draft_id, user_id) VALUES (?, ?)", user_id)
        if update.dealt:
            add("INSERT OR REPLACE INTO draft_cards VALUES (?, ?)", update.dealt)
        if update.undone_from is not None:
            add("DELETE FROM steps WHERE draft_id = ? AND step >= ?", update.undone_from)
            add("DELETE FROM snapshots WHERE draft_id = ? AND step >= ?", update.undone_from)
        if update.step:
            add("INSERT INTO steps VALUES (?, ?, ?)", update.step, update.moves)
            add("INSERT INTO snapshots VALUES (?, ?, ?)", update.step, update.snapshot)
        elif update.snapshot:
            add(
                "UPDATE steps SET moves = iif(moves = '[]', ?2, "
                "substr(moves, 1, length(moves) - 1) || ',' || substr(?2, 2)) "
                f"WHERE ?2 != '[]' AND {_NEWEST}",
                update.moves,
            )
            add(f"UPDATE snapshots SET snapshot = ?2 WHERE {_NEWEST}", update.snapshot)
        if update.step or update.final:
            add(
                "DELETE FROM snapshots WHERE draft_id = ?1 AND step < (SELECT step FROM snapshots "
                "WHERE draft_id = ?1 ORDER BY step DESC LIMIT 1 OFFSET ?2)",
                0 if update.final else UNDO_STEPS,
            )
        return statements

    async def settle(self, draft_id: int) -> None:
        await self._database.write(("UPDATE drafts SET settled = 1 WHERE id = ?", [draft_id]))

    async def record(self, draft_id: int) -> str | None:
        """None for a paper event, whose record is of another kind."""
        sql = "SELECT record FROM drafts WHERE id = ? AND format != 'paper'"
        return await self._text(sql, draft_id)

    async def game(self, draft_id: int) -> tuple[str, str] | None:
        """The cards and the newest snapshot."""
        rows = await self._database.read(
            "SELECT dealt, snapshot FROM snapshots JOIN draft_cards USING (draft_id) "
            f"WHERE {_NEWEST}",
            [draft_id],
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def snapshot_before(self, draft_id: int, step: int) -> str | None:
        sql = "SELECT snapshot FROM snapshots WHERE draft_id = ? AND step < ? ORDER BY step DESC"
        return await self._text(f"{sql} LIMIT 1", draft_id, step)

    async def moves(self, draft_id: int, most: int | None = None) -> StoredMoves:
        sql = "SELECT moves FROM steps WHERE draft_id = ? ORDER BY step"
        return StoredMoves(await self._column(sql, draft_id), most)

    async def undoable_steps(self, draft_id: int) -> list[Step]:
        """Newest first."""
        rows = await self._database.read(
            "SELECT step, moves FROM steps WHERE draft_id = ?1 "
            "AND step > (SELECT min(step) FROM snapshots WHERE draft_id = ?1) ORDER BY step DESC",
            [draft_id],
        )
        return [Step(number, StoredMoves([moves])) for number, moves in rows]

    async def unsettled(self) -> list[int]:
        return await self._column("SELECT id FROM drafts WHERE settled = 0")

    async def recent_of_person(self, user_id: int, limit: int) -> list[str]:
        sql = "SELECT record FROM draft_people JOIN drafts ON id = draft_id WHERE user_id = ?"
        return await self._column(f"{sql} ORDER BY draft_id DESC LIMIT ?", user_id, limit)

    async def recent_of_server(self, guild_id: int, limit: int) -> list[str]:
        sql = "SELECT record FROM drafts WHERE guild_id = ? ORDER BY id DESC LIMIT ?"
        return await self._column(sql, guild_id, limit)
