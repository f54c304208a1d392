"""Draft nights, their evenings and their sign-ups."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.storage.database import Store
from bot.storage.writer import Statement

UNSAVED = 0  # The id of a night or an evening that has no row yet.


@dataclass(frozen=True)
class NightRows:
    guild_id: int
    host_id: int | None
    host_name: str | None
    record: str
    evenings: dict[int, str] = field(default_factory=dict)
    # A name and a record for each evening id and user id, in order of arrival.
    sign_ups: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)


class NightStore(Store):
    async def ids(self, guild_id: int | None = None) -> list[int]:
        """A server's nights, or everyone's."""
        sql = "SELECT id FROM nights WHERE ?1 IS NULL OR guild_id = ?1 ORDER BY id"
        return await self._column(sql, guild_id)

    async def load(self, night_id: int) -> NightRows | None:
        async def read(sql: str) -> list[Any]:
            return await self._database.read(sql, [night_id])

        found = await read("SELECT guild_id, host_id, host_name, record FROM nights WHERE id = ?")
        if not found:
            return None
        rows = NightRows(*found[0])
        rows.evenings.update(
            await read("SELECT id, record FROM evenings WHERE night_id = ? ORDER BY id")
        )
        for evening_id, user_id, name, record in await read(
            "SELECT evening_id, user_id, name, record FROM sign_ups "
            "WHERE evening_id IN (SELECT id FROM evenings WHERE night_id = ?) ORDER BY id"
        ):
            rows.sign_ups[evening_id, user_id] = name, record
        return rows

    async def add(self, rows: NightRows) -> int:
        """Saves a new night with its first evening."""
        [(night_id,)] = await self._database.write(
            (
                "INSERT INTO nights VALUES (NULL, ?, ?, ?, ?)",
                [rows.guild_id, rows.host_id, rows.host_name, rows.record],
            ),
            (
                "INSERT INTO evenings VALUES (NULL, last_insert_rowid(), ?) RETURNING night_id",
                [rows.evenings[UNSAVED]],
            ),
        )
        return int(night_id)

    async def save(self, night_id: int, before: NightRows, after: NightRows) -> None:
        """Writes only what differs, so a person who was erased meanwhile does not come back."""
        statements = [*_sign_up_changes(before, after), *_changes(night_id, before, after)]
        if statements:
            await self._database.write(*statements)

    async def erase_person(self, user_id: int) -> None:
        """Removes their sign-ups and their name. A night that they organised goes on."""
        await self._database.write(
            ("DELETE FROM sign_ups WHERE user_id = ?", [user_id]),
            ("UPDATE nights SET host_id = NULL, host_name = NULL WHERE host_id = ?", [user_id]),
        )


def _changes(night_id: int, before: NightRows, after: NightRows) -> Iterator[Statement]:
    if after.record != before.record:
        yield "UPDATE nights SET record = ? WHERE id = ?", [after.record, night_id]
    for evening_id, record in after.evenings.items():
        if evening_id == UNSAVED:
            yield "INSERT INTO evenings VALUES (NULL, ?, ?)", [night_id, record]
        elif record != before.evenings[evening_id]:
            yield "UPDATE evenings SET record = ? WHERE id = ?", [record, evening_id]
    for evening_id in before.evenings.keys() - after.evenings.keys():
        yield "DELETE FROM evenings WHERE id = ?", [evening_id]
    if not after.evenings:
        yield "DELETE FROM nights WHERE id = ?", [night_id]


def _sign_up_changes(before: NightRows, after: NightRows) -> Iterator[Statement]:
    one = "WHERE evening_id = ? AND user_id = ?"
    for key, (name, record) in after.sign_ups.items():
        if key not in before.sign_ups:
            yield "INSERT INTO sign_ups VALUES (NULL, ?, ?, ?, ?)", [*key, name, record]
        elif record != before.sign_ups[key][1]:
            yield f"UPDATE sign_ups SET record = ? {one}", [record, *key]
    for key in before.sign_ups.keys() - after.sign_ups.keys():
        yield f"DELETE FROM sign_ups {one}", key
