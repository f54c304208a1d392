"""Drafts, their snapshots and their moves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.engine.game import Played
from bot.storage.database import Database, Statement

UNDO_STEPS = 50

_MOVES = TypeAdapter(Sequence[Played])


@dataclass(frozen=True)
class Step:
    number: int
    moves: Sequence[Played]


@dataclass
class Update:
    """Everything that one change to a draft writes, in one transaction."""

    draft_id: int
    format_id: str
    status: str
    record: str
    newcomers: Collection[int] = ()
    dealt: str | None = None
    step: Step | None = None
    snapshot: str | None = None
    undone_from: int | None = None
    final: bool = False  # Undo is over, so only the newest snapshot stays.


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def reserve_id(self) -> int:
        """An id for a draft that is about to be saved. One that never is leaves only a gap."""
        [(draft_id,)] = await self._database.write(
            ("INSERT INTO drafts (guild_id, format, status, record) VALUES (0, '', '', '')", []),
            ("DELETE FROM drafts WHERE id = last_insert_rowid() RETURNING id", []),
        )
        return int(draft_id)

    async def save(self, guild_id: int, update: Update) -> None:
        draft_id = update.draft_id
        statements: list[Statement] = [
            (
                "INSERT INTO drafts VALUES (?1, ?2, ?3, ?4, 0, ?5) ON CONFLICT DO UPDATE "
                "SET format = ?3, status = ?4, settled = 0, record = ?5",
                [draft_id, guild_id, update.format_id, update.status, update.record],
            )
        ]

        def add(sql: str, *values: object) -> None:
            statements.append((sql, [draft_id, *values]))

        for user_id in update.newcomers:
            add("INSERT OR IGNORE INTO draft_people (draft_id, user_id) VALUES (?, ?)", user_id)
        if update.dealt:
            add("INSERT OR REPLACE INTO draft_cards VALUES (?, ?)", update.dealt)
        if update.undone_from is not None:
            add("DELETE FROM steps WHERE draft_id = ? AND step >= ?", update.undone_from)
            add("DELETE FROM snapshots WHERE draft_id = ? AND step >= ?", update.undone_from)
        if step := update.step:
            moves = _MOVES.dump_json(step.moves, exclude_defaults=True).decode()
            add("INSERT INTO steps VALUES (?, ?, ?)", step.number, moves)
            add("INSERT INTO snapshots VALUES (?, ?, ?)", step.number, update.snapshot)
        if update.step or update.final:
            add(
                "DELETE FROM snapshots WHERE draft_id = ?1 AND step < (SELECT step FROM snapshots "
                "WHERE draft_id = ?1 ORDER BY step DESC LIMIT 1 OFFSET ?2)",
                0 if update.final else UNDO_STEPS,
            )
        await self._database.write(*statements)

    async def settle(self, draft_id: int) -> None:
        await self._database.write(("UPDATE drafts SET settled = 1 WHERE id = ?", [draft_id]))

    async def record(self, draft_id: int) -> str | None:
        rows = await self._database.read("SELECT record FROM drafts WHERE id = ?", [draft_id])
        return rows[0][0] if rows else None

    async def game(self, draft_id: int, before_step: int | None = None) -> tuple[str, str] | None:
        """The cards and the newest snapshot, or the newest from before a step."""
        rows = await self._database.read(
            "SELECT dealt, snapshot FROM snapshots JOIN draft_cards USING (draft_id) "
            "WHERE draft_id = ?1 AND (?2 IS NULL OR step < ?2) ORDER BY step DESC LIMIT 1",
            [draft_id, before_step],
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def moves(self, draft_id: int) -> list[Played]:
        sql = "SELECT moves FROM steps WHERE draft_id = ? ORDER BY step"
        rows = await self._database.read(sql, [draft_id])
        return [move for (moves,) in rows for move in _MOVES.validate_json(moves)]

    async def undoable_steps(self, draft_id: int) -> list[Step]:
        """Newest first."""
        rows = await self._database.read(
            "SELECT step, moves FROM steps WHERE draft_id = ?1 "
            "AND step > (SELECT min(step) FROM snapshots WHERE draft_id = ?1) ORDER BY step DESC",
            [draft_id],
        )
        return [Step(number, _MOVES.validate_json(moves)) for number, moves in rows]

    async def unsettled(self) -> list[int]:
        return [
            row[0] for row in await self._database.read("SELECT id FROM drafts WHERE settled=0")
        ]

    async def recent_of_person(self, user_id: int, limit: int) -> list[str]:
        rows = await self._database.read(
            "SELECT record FROM draft_people JOIN drafts ON id = draft_id "
            "WHERE user_id = ? ORDER BY draft_id DESC LIMIT ?",
            [user_id, limit],
        )
        return [row[0] for row in rows]

    async def recent_of_server(self, guild_id: int, limit: int) -> list[str]:
        sql = "SELECT record FROM drafts WHERE guild_id = ? ORDER BY id DESC LIMIT ?"
        return [row[0] for row in await self._database.read(sql, [guild_id, limit])]
