"""The card lists that a server can draft."""

import asyncio
from contextlib import suppress

from bot.cards.builtin import BuiltinCards, builtin_sets
from bot.engine import CardList, Refusal
from bot.settings import Settings
from bot.storage.database import Database

_REAL_GAMES = ("coc", "joy", "vtes")


class Library:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.builtin = BuiltinCards(settings)

    async def get(self, guild_id: int, name: str) -> CardList:
        """The list that a `cards` option names."""
        wanted = name.strip().casefold()
        ids = {each.name.casefold(): each.id for each in builtin_sets().values()}
        return await self.builtin.get(ids.get(wanted, wanted))

    async def names(self, guild_id: int) -> dict[str, str]:
        """Each value for a `cards` option, with the label to show for it."""
        return {each.id: each.name for each in builtin_sets().values()}

    async def searchable(self, guild_id: int | None) -> list[CardList]:
        """The lists that `/card` looks in. One that cannot be had just now is left out."""

        async def attempt(set_id: str) -> CardList | None:
            with suppress(Refusal):
                return await self.builtin.get(set_id)
            return None

        return [each for each in await asyncio.gather(*map(attempt, _REAL_GAMES)) if each]
