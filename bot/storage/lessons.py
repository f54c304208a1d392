"""Which drafts a server has released, and what they taught about each list."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from propcache import cached_property

from bot.storage.database import Store

_LIST = "json_extract(record, '$.cards')"
_RELEASED = (
    "FROM drafts INDEXED BY drafts_released "
    "WHERE CASE WHEN status = 'finished' AND json_valid(record) "
    "THEN json_extract(record, '$.released') END"
)


@dataclass(frozen=True)
class Lesson:
    basis: str = ""
    drafts: int = 0  # Those that had a pick to learn from.
    picks: int = 0
    shifts_json: str = "{}"

    @cached_property
    def shifts(self) -> Mapping[str, float]:
        """What is added to each card's strength, by title."""
        shifts: Mapping[str, float] = json.loads(self.shifts_json)
        return shifts


class LessonStore(Store):
    async def released_lists(self) -> list[tuple[int, str]]:
        """Each server with the `cards` option of each of its released drafts."""
        sql = f"SELECT DISTINCT guild_id, {_LIST} {_RELEASED} AND {_LIST} IS NOT NULL"
        return await self._database.read(sql)

    async def released_drafts(self, guild_id: int) -> dict[str, list[int]]:
        """Their ids, by their `cards` option."""
        rows = await self._database.read(
            f"SELECT {_LIST}, json_group_array(id) {_RELEASED} AND guild_id = ? GROUP BY 1",
            [guild_id],
        )
        return {name: json.loads(ids) for name, ids in rows if name}

    async def option_for(self, guild_id: int, list_name: str) -> str | None:
        """The `cards` option of the latest released draft whose list had this name."""
        named = "guild_id = ? AND json_extract(record, '$.cards_name') = ?"
        sql = f"SELECT {_LIST}, max(id) {_RELEASED} AND {named}"
        return await self._text(sql, guild_id, list_name)

    async def get(self, guild_id: int, key: str) -> Lesson:
        sql = "SELECT basis, drafts, picks, shifts FROM lessons WHERE guild_id = ? AND list = ?"
        rows = await self._database.read(sql, [guild_id, key])
        return Lesson(*rows[0]) if rows else Lesson()

    async def save(self, guild_id: int, key: str, lesson: Lesson) -> None:
        """Saves nothing if the server's data has been erased meanwhile."""
        sql = (
            "INSERT OR REPLACE INTO lessons SELECT ?1, ?2, ?3, ?4, ?5, ?6 "
            "WHERE EXISTS (SELECT 1 FROM drafts WHERE guild_id = ?1)"
        )
        row = [guild_id, key, lesson.basis, lesson.drafts, lesson.picks, lesson.shifts_json]
        await self._database.write((sql, row))
