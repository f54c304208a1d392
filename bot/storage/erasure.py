"""Deleting what is stored about a person or a server."""

from collections.abc import Collection

from bot.storage.database import Store
from bot.storage.nights import NightStore
from bot.storage.writer import Statement

# A server's rows either carry its id or cascade from rows that do, so we list no tables.
_SERVER_TABLES = (
    "SELECT m.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c "
    "WHERE m.type = 'table' AND c.name = 'guild_id'"
)


class ErasureStore(Store):
    async def drafts_naming(self, user_id: int) -> list[int]:
        return await self._column("SELECT draft_id FROM draft_people WHERE user_id = ?", user_id)

    async def drafts_yet_to_forget(self, user_id: int) -> list[int]:
        """Those that keep something of an erased person until they are released."""
        return await self._column(
            """SELECT id FROM drafts WHERE instr(record, '"erased"') """
            "AND json_valid(record) AND json_type(record, ?) IS NOT NULL",
            f'$.erased."{user_id}"',
        )

    async def nights_naming(self, user_id: int) -> list[int]:
        return await self._column(
            "SELECT night_id FROM sign_ups JOIN evenings ON evenings.id = evening_id "
            "WHERE user_id = ?1 UNION SELECT id FROM nights WHERE host_id = ?1",
            user_id,
        )

    async def replace_record(self, draft_id: int, old: str, new: str) -> None:
        """Does nothing if the record is no longer `old`."""
        sql = "UPDATE drafts SET record = ? WHERE id = ? AND record = ?"
        await self._database.write((sql, [new, draft_id, old]))

    async def unlink(self, user_id: int, draft_id: int) -> None:
        """Deletes a person's rows under one draft."""
        columns = {
            "results": "user_id",
            "pools": "user_id",
            "deliveries": "audience",
            "draft_people": "user_id",
        }
        await self._database.write(
            *(
                (f"DELETE FROM {table} WHERE draft_id = ? AND {column} = ?", [draft_id, user_id])
                for table, column in columns.items()
            )
        )

    async def erase_person(self, user_id: int) -> None:
        """Deletes a person's rows outside drafts."""
        await NightStore(self._database).erase_person(user_id)
        await self._database.write(
            ("DELETE FROM card_lists WHERE owner_id = ?", [user_id]),
            ("DELETE FROM card_list_previews WHERE owner_id = ?", [user_id]),
            ("DELETE FROM people WHERE user_id = ?", [user_id]),
            ("DELETE FROM held_notifications WHERE user_id = ?", [user_id]),
        )
        await self.empty_journal()

    async def known_servers(self) -> set[int]:
        each = (f"SELECT guild_id FROM {name}" for name in await self._column(_SERVER_TABLES))
        return set(await self._column(" UNION ".join(each)))

    async def departures(self) -> dict[int, float]:
        """When each server that has left was found to be gone."""
        return dict(await self._database.read("SELECT guild_id, left_at FROM departures"))

    async def note_presence(self, gone: Collection[int], back: Collection[int], now: float) -> None:
        statements: list[Statement] = [
            *(("INSERT OR IGNORE INTO departures VALUES (?, ?)", [each, now]) for each in gone),
            *(("DELETE FROM departures WHERE guild_id = ?", [each]) for each in back),
        ]
        if statements:
            await self._database.write(*statements)

    async def erase_server(self, guild_id: int) -> None:
        """With it go the profiles of people who drafted nowhere else."""
        profiles = (
            "DELETE FROM people WHERE user_id IN (SELECT user_id FROM draft_people "
            "JOIN drafts ON id = draft_id WHERE guild_id = ?1) AND NOT EXISTS (SELECT 1 "
            "FROM draft_people AS p JOIN drafts ON id = draft_id "
            "WHERE p.user_id = people.user_id AND guild_id != ?1)"
        )
        rows = (f"DELETE FROM {t} WHERE guild_id = ?" for t in await self._column(_SERVER_TABLES))
        await self._database.write(*((sql, [guild_id]) for sql in (profiles, *rows)))
        await self.empty_journal()

    async def empty_journal(self) -> None:
        """Deleted rows would otherwise stay readable in the write-ahead log."""
        await self._database.write(("PRAGMA wal_checkpoint(TRUNCATE)", []))
