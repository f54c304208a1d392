"""Published sets, which a `cards` option names as "set:DOM", or as "set:DOM,DOM,WAR" by pack."""

import asyncio
import re
from collections.abc import Sequence
from time import monotonic
from typing import TypeVar

from cachetools import LRUCache

from bot.cards.names import fold, search
from bot.cards.sources import Progress, PublishedSet, all_sources, quietly
from bot.engine import Card, CardList, Refusal
from bot.engine.cards import PackPlan, PackRound
from bot.engine.words import listed
from bot.locks import Locks
from bot.settings import Settings

T = TypeVar("T")

MOST_PACKS = 12

_PREFIX = re.compile(r"set\s*:", re.IGNORECASE)
_CODE = r"[A-Za-z0-9]{2,8}"
# It may follow the names, as in a suggestion's label.
_OPTION = re.compile(rf"(?:.* · )?set\s*:\s*({_CODE}(?:\s*,\s*{_CODE})*)\s*,?", re.IGNORECASE)
_SETS_IN_MEMORY = 16
_INDEX_SECONDS, _RETRY_SECONDS = 24 * 3600, 300
_INDEX_PATIENCE, _AUTOCOMPLETE_PATIENCE, _QUICK_FAILURE = 30, 1.5, 5  # Seconds.
_SHORTEST_SEARCH, _LONGEST_LABEL = 2, 100


def codes_in(option: str) -> list[str]:
    """The codes of a "set:" option, and none for any other."""
    found = _OPTION.fullmatch(option.strip())
    return re.findall(_CODE, found[1].upper()) if found else []


def option_for(codes: Sequence[str]) -> str:
    return f"set:{','.join(codes)}"


class PublishedSets:
    def __init__(self, settings: Settings) -> None:
        # Codes are not marked with their game, so only one game can have them.
        [publisher] = (each.published for each in all_sources().values() if each.published)
        self._publisher, self._offline = publisher(settings), settings.offline
        self._loaded = LRUCache[tuple[str, ...], CardList](_SETS_IN_MEMORY)
        self._loading = Locks[str]()
        self._index: Sequence[PublishedSet] = ()
        self._index_begun = self._index_due = 0.0
        self._failed_quickly = False
        self._indexing: asyncio.Task[None] | None = None

    async def get(self, codes: Sequence[str], progress: Progress = quietly) -> CardList:
        if len(codes) > MOST_PACKS:
            raise Refusal(f"Name at most {MOST_PACKS} sets, one for each pack.")
        if len(codes) == 1:
            return await self._one(codes[0], progress)
        if (cards := self._loaded.get(tuple(codes))) is None:
            sets = {code: await self._one(code, progress) for code in dict.fromkeys(codes)}
            cards = self._loaded[tuple(codes)] = await asyncio.to_thread(_by_pack, codes, sets)
        return cards

    async def codes_for(self, typed: str) -> list[str]:
        """For names or codes, with or without "set:". None unless each of them is a set."""
        text = _PREFIX.sub("", typed, count=1)
        known = _by_spelling(await self._sets())
        for parts in ([text], text.strip(", ").split(",")):  # A name may hold a comma.
            if all(fold(part) in known for part in parts):
                return [known[fold(part)].code for part in parts]
        return []

    def advice(self, typed: str) -> str:
        """What to say of a name that `codes_for` did not know: a sentence to follow another."""
        if not self._index and self._offline:
            return " The bot is offline, so it has only the published sets that are on its disk."
        if not self._index:
            return " The names of published sets could not be had: try a code, as in set:DOM."
        near = search(typed, [each.name for each in self._index], limit=1)
        return "".join(f" The nearest set is {_label([self._index[at]])}." for at in near)

    async def suggestions(self, typed: str) -> list[tuple[str, str]]:
        """Labels and values. What follows the last comma is completed."""
        if len(typed.strip()) < _SHORTEST_SEARCH:
            return []
        sets = await self._sets(_AUTOCOMPLETE_PATIENCE)
        known = _by_spelling(sets)
        text = _PREFIX.split(typed)[-1]  # A label ends with its value.
        *before, last = map(fold, text.split(","))
        if not all(part in known for part in before):
            before, last = [], fold(text)
        found = [known[last]] if last in known else []
        found += [
            each
            for each in sets
            if each.drafted and (last in fold(each.name) or fold(each.code).startswith(last))
        ]
        chosen = ([*map(known.__getitem__, before), each] for each in dict.fromkeys(found))
        return [
            (_label(packs), option_for([each.code for each in packs]))
            for packs in chosen
            if len(packs) <= MOST_PACKS
        ]

    async def close(self) -> None:
        if self._indexing:
            self._indexing.cancel()
            await asyncio.wait([self._indexing])

    async def _one(self, code: str, progress: Progress) -> CardList:
        async with self._loading(code):
            if (cards := self._loaded.get((code,))) is None:
                try:
                    cards = self._loaded[code,] = await self._publisher.load(code, progress)
                except Refusal as refusal:
                    raise Refusal(f"The set {code} could not be loaded. {refusal}") from refusal
        return cards

    async def _sets(self, patience: float = _INDEX_PATIENCE) -> Sequence[PublishedSet]:
        """Only the first download is waited for, and only in its first `patience` seconds."""
        # A command tries again at once, unless the failure kept someone waiting.
        again = self._failed_quickly and patience == _INDEX_PATIENCE
        if again or monotonic() >= self._index_due:
            self._index_begun, self._failed_quickly = monotonic(), False
            self._index_due = monotonic() + _RETRY_SECONDS
            self._indexing = asyncio.create_task(self._read_index())
        if self._indexing and not self._index:
            left = max(0, self._index_begun + patience - monotonic())
            await asyncio.wait([self._indexing], timeout=left)
        return self._index

    async def _read_index(self) -> None:
        try:
            self._index = await self._publisher.index()
            self._index_due = monotonic() + _INDEX_SECONDS
        except Refusal:
            quick = monotonic() - self._index_begun < _QUICK_FAILURE
            self._failed_quickly = quick and not self._index


def _by_spelling(sets: Sequence[PublishedSet]) -> dict[str, PublishedSet]:
    return {fold(each.name): each for each in sets} | {fold(each.code): each for each in sets}


def _label(sets: Sequence[PublishedSet]) -> str:
    option = option_for([each.code for each in sets])
    names = listed(list(dict.fromkeys(each.name for each in sets)))
    room = _LONGEST_LABEL - len(option) - len(" · …")
    return f"{names[:room]}{'…' * (len(names) > room)} · {option}"


def _by_pack(codes: Sequence[str], sets: dict[str, CardList]) -> CardList:
    """One list whose rounds each open a pack of their own set."""
    plans = {code: _prefixed(code, each.packs) for code, each in sets.items() if each.packs}
    tables = {
        table: {
            name: value for plan in plans.values() for name, value in getattr(plan, table).items()
        }
        for table in ("sheets", "layouts", "orders", "weights")
    }
    rounds = tuple(
        PackRound(layouts={name: each.weight for name, each in plans[code].layouts.items()})
        for code in codes
    )
    cards: dict[str, Card] = {card.title: card for each in sets.values() for card in each.cards}
    return CardList(
        name=listed([each.name for each in sets.values()]),
        game=sets[codes[0]].game,
        cards=tuple(cards.values()),
        packs=plans[codes[0]].model_copy(update={**tables, "rounds": rounds}),
    )


def _prefixed(code: str, plan: PackPlan) -> PackPlan:
    """Every set has a sheet that is called common."""

    def named(table: dict[str, T]) -> dict[str, T]:
        return {f"{code} {name}": value for name, value in table.items()}

    layouts = {
        name: layout.model_copy(
            update={
                "slots": tuple(
                    s.model_copy(update={"sheets": named(s.sheets)}) for s in layout.slots
                )
            }
        )
        for name, layout in plan.layouts.items()
    }
    tables = {table: named(getattr(plan, table)) for table in ("sheets", "orders", "weights")}
    return plan.model_copy(update={**tables, "layouts": named(layouts)})
