"""Draft nights, their evenings and their sign-ups."""

from bot.storage.database import Database


class NightStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def erase_person(self, user_id: int) -> None:
        """Removes their sign-ups and their name. A night that they organised goes on."""
        await self._database.write(
            ("DELETE FROM sign_ups WHERE user_id = ?", [user_id]),
            ("UPDATE nights SET host_id = NULL, host_name = NULL WHERE host_id = ?", [user_id]),
        )
