"""The built-in sets, each loaded on first use."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache

from bot.discovery import modules_with
from bot.engine import CardList, Refusal
from bot.settings import Settings


@dataclass(frozen=True)
class BuiltinSet:
    id: str
    name: str
    load: Callable[[Settings], Awaitable[CardList]]  # Raises a Refusal when it cannot be had.


@cache
def builtin_sets() -> Mapping[str, BuiltinSet]:
    modules = modules_with("SETS", "bot.cards.sets")
    return {each.id: each for module in modules for each in module.SETS}


class BuiltinCards:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._loaded: dict[str, CardList] = {}
        self._loading = {set_id: asyncio.Lock() for set_id in builtin_sets()}

    async def get(self, set_id: str) -> CardList:
        if set_id not in builtin_sets():
            known = ", ".join(builtin_sets())
            raise Refusal(f"There is no card set called {set_id}. The built-in sets are: {known}.")
        async with self._loading[set_id]:
            if set_id not in self._loaded:
                self._loaded[set_id] = await builtin_sets()[set_id].load(self._settings)
        return self._loaded[set_id]
