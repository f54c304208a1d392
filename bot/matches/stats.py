"""A season's leaderboard, and which cards people want."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.drafts.learning import Learning
from bot.drafts.library import Library
from bot.drafts.service import Drafts
from bot.engine import Card, CardList, Refusal
from bot.engine.game import Played, spelled_out
from bot.engine.sight import includes
from bot.engine.words import listed
from bot.matches.pools import is_choice
from bot.matches.standings import places
from bot.storage.database import StorageFailure
from bot.storage.lessons import Lesson
from bot.storage.stats import Season, StatsStore, Tally, Total

Ranked = list[tuple[int, Total]]  # With places.

EXTREMES = 5  # Cards at each end of a chart.
_PRIOR_SIGHTINGS = 3
_WHEN_COUNTED = "A draft counts once its matches are over, or its host releases the pools."


class Valued(NamedTuple):
    """A card as the bots value it."""

    card: str
    strength: float
    rating: float | None
    learned: float  # The part of its strength that comes from people's picks.


@dataclass(frozen=True)
class CardStats:
    name: str
    drafts: int
    tallies: Sequence[Tally]  # The most often taken first.
    order: Sequence[Valued]  # The strongest first. Empty without ratings or picks to go by.
    lesson: Lesson


def leaderboard(totals: Iterable[Total]) -> Ranked:
    """By points, then drafts won, then fewest losses."""

    def merit(total: Total) -> tuple[int, int, int]:
        return -total.points, -total.firsts, total.losses

    ranked = sorted(totals, key=lambda total: (merit(total), total.name.casefold()))
    return list(zip(places([merit(total) for total in ranked]), ranked, strict=True))


def tally(cards: Sequence[Card], moves: Iterable[Played]) -> list[Tally]:
    """How often each card lay face up before someone who chose for themselves, and was taken."""
    seen: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for move in spelled_out(moves):
        if move.automatic or not is_choice(move):
            continue
        offered = {card for card, sight in move.before if includes(sight, move.seat)}
        seen.update({cards[card].title for card in offered})
        taken.update({cards[card].title for card, _ in move.picked_up if card in offered})
    return [Tally(title, count, taken[title]) for title, count in seen.items()]


def extremes(tallies: Sequence[Tally]) -> tuple[list[Tally], list[Tally]]:
    """The most and the least wanted of ranked cards, each with its strongest case first.

    They are chosen as if each had been seen a few more times and taken at the average rate, so that
    one lucky pick does not beat nine in ten. A minimum of sightings would instead leave out
    the best cards, which never go round the table.
    """
    average = sum(each.taken for each in tallies) / sum(each.seen for each in tallies)
    ranked = sorted(
        tallies, key=lambda t: -(t.taken + _PRIOR_SIGHTINGS * average) / (t.seen + _PRIOR_SIGHTINGS)
    )
    most = [each for each in ranked[: min(EXTREMES, (len(ranked) + 1) // 2)] if each.taken]
    least = ranked[len(most) :][-EXTREMES:]
    return sorted(most, key=tallies.index), sorted(least, key=tallies.index, reverse=True)


def strongest_first(cards: CardList, lesson: Lesson) -> list[Valued]:
    ratings = {card.title: card.rating for card in cards.cards}
    if not lesson.picks and all(rating is None for rating in ratings.values()):
        return []
    order = (
        Valued(title, cards.strengths[title], rating, lesson.shifts.get(title, 0.0))
        for title, rating in ratings.items()
    )
    return sorted(order, key=lambda each: (-each.strength, each.card))


@dataclass
class Statistics:
    drafts: Drafts
    library: Library
    learning: Learning
    store: StatsStore

    async def ranking(self, guild_id: int, number: int | None = None) -> tuple[Season, Ranked]:
        """A season, by default the current one, and its leaderboard."""
        seasons = await self.store.seasons(guild_id)
        if number is not None and number > len(seasons):
            raise Refusal(f"There is no season {number}. This server is in season {len(seasons)}.")
        season = seasons[(number or len(seasons)) - 1]
        return season, leaderboard(await self.store.totals(guild_id, season.number))

    async def start_season(self, guild_id: int, number: int, name: str) -> Season:
        season = Season(number, name, self.drafts.now())
        if not await self.store.start_season(guild_id, season):
            raise Refusal(f"Season {number} has already started. See /stats leaderboard.")
        return season

    async def list_names(self, guild_id: int) -> list[str]:
        """The most drafted first, and then the saved lists that have not been drafted."""
        saved = (each.name for each in await self.library.store.of_server(guild_id))
        return list(dict.fromkeys([*await self.store.lists(guild_id), *saved]))

    async def cards(self, guild_id: int, typed: str) -> CardStats:
        name = list_named(await self.list_names(guild_id), typed)
        drafts = (await self.store.lists(guild_id)).get(name, 0)
        tallies = await self.store.tallies(guild_id, name)
        option = await self.learning.store.option_for(guild_id, name) or name
        try:
            cards, lesson = await self.learning.up_to_date(guild_id, option)
            order = await asyncio.to_thread(strongest_first, cards, lesson)
        except StorageFailure:
            raise
        except Refusal:  # The list has been deleted, but its counts remain.
            order, lesson = [], Lesson()
        if not (tallies or order):
            lacks = f"No picks have been counted from {name} yet, and it has no ratings."
            raise Refusal(f"{lacks} {_WHEN_COUNTED}")
        return CardStats(name, drafts, tallies, order, lesson)

    async def tally_released(self) -> None:
        """Adds each newly released draft to its list's totals, so its moves are read only once."""
        for draft_id in await self.store.untallied():
            if (draft := await self.drafts.if_readable(draft_id)) is None:
                continue
            moves = await self.drafts.store.moves(draft_id)
            tallies = await asyncio.to_thread(tally, draft.game.table.cards, moves)
            await self.store.add_tallies(draft_id, draft.guild_id, draft.game.origin.name, tallies)


def list_named(names: list[str], typed: str) -> str:
    """The most drafted list whose name holds what was typed, unless one is named exactly."""
    if not names:
        raise Refusal(f"No picks have been counted here yet. {_WHEN_COUNTED}")
    wanted = typed.strip().casefold()
    found = sorted(
        (name for name in names if wanted in name.casefold()),
        key=lambda name: (name != typed, name.casefold() != wanted),
    )
    if not found:
        raise Refusal(f"No picks from “{typed}” have been counted. Try {listed(names[:10], 'or')}.")
    return found[0]
