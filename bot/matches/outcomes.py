"""How a list's cards, factions and agendas fare: in the draft, in decks and in matches."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.drafts.service import Drafts
from bot.matches.evidence import Averages, Observation, averages
from bot.matches.pools import Drafted, Pool, pools_of
from bot.matches.standings import outcome, total
from bot.matches.tournament import TOURNAMENT, Score, Tournament
from bot.storage.pools import PoolStore, StoredPool


class Measure(StrEnum):
    PICK = "pick"
    PLAYED = "played"
    WINS = "wins"


class Grouping(StrEnum):
    CARD = "card"
    FACTION = "faction"
    PAIR = "pair"
    AGENDA = "agenda"


@dataclass(frozen=True)
class Outcomes:
    format_id: str  # The one most drafted. Picks from different formats do not compare.
    tables: Mapping[tuple[Grouping, Measure], Averages]

    @property
    def groupings(self) -> list[Grouping]:
        """Those of which anything is known."""
        return [g for g in Grouping if any(self.tables[g, m].by_name for m in Measure)]


@dataclass
class ListOutcomes:
    drafts: Drafts
    store: PoolStore

    async def add_released(self) -> None:
        """Notes the pools of each newly released draft, so that its moves are read only once."""
        for draft_id in await self.store.owed():
            if (draft := await self.drafts.if_readable(draft_id)) is None:
                continue
            moves, decks = await self.drafts.store.moves(draft_id), await self.store.decks(draft_id)
            pools = await asyncio.to_thread(list, pools_of(draft, moves, decks))
            await self.store.add(draft_id, draft.guild_id, draft.game.origin.name, pools)

    async def of_list(self, guild_id: int, name: str) -> Outcomes:
        pools = await self.store.of_list(guild_id, name)
        tournaments = await self.store.tournaments(
            guild_id, name, pools[-1].draft_id if pools else 0
        )
        return await asyncio.to_thread(outcomes, pools, tournaments)


def outcomes(stored: Sequence[StoredPool], records: Mapping[int, str]) -> Outcomes:
    tournaments = {draft_id: TOURNAMENT.validate_json(each) for draft_id, each in records.items()}
    [(usual, _)] = Counter(each.format_id for each in stored).most_common(1) or [("", 0)]
    observed: defaultdict[tuple[Grouping, Measure], list[Observation]] = defaultdict(list)
    for each in stored:
        pool = Pool.model_validate_json(each.pool)
        record = _played_record(tournaments.get(each.draft_id), each.seat)
        for grouping, name, cards, in_deck in _groups(pool, deck_is_open=each.deck_is_open):
            picks = [card.pick for card in cards if card.pick and each.format_id == usual]
            played = sum(card.played for card in cards)
            for measure, count, size in (
                (Measure.PICK, sum(picks), len(picks)),
                (Measure.PLAYED, played, len(cards) * each.deck_is_open),
                (Measure.WINS, record.wins + record.draws / 2, sum(record) * in_deck),
            ):
                observed[grouping, measure] += [Observation(name, count, size)] * bool(size)
    return Outcomes(usual, {(g, m): averages(observed[g, m]) for g in Grouping for m in Measure})


def _groups(
    pool: Pool, *, deck_is_open: bool
) -> Iterator[tuple[Grouping, str, list[Drafted], bool]]:
    """Each group's cards in the pool, and whether the deck's matches count for it."""
    titles: defaultdict[str, list[Drafted]] = defaultdict(list)
    factions: defaultdict[str, list[Drafted]] = defaultdict(list, {f: [] for f in pool.factions})
    for card in pool.cards:
        titles[card.title].append(card)
        for faction in card.factions:
            factions[faction].append(card)
    for title, copies in titles.items():
        yield Grouping.CARD, title, copies, deck_is_open and any(each.played for each in copies)
    for faction, cards in factions.items():
        yield Grouping.FACTION, faction, cards, deck_is_open and faction in pool.factions
    for grouping, name in ((Grouping.PAIR, pool.pair), (Grouping.AGENDA, pool.agenda)):
        if name and deck_is_open:
            yield grouping, name, pool.cards, True


def _played_record(tournament: Tournament | None, seat: int) -> Score:
    """Byes and forfeits say nothing of a deck."""
    matches = tournament.matches if tournament else ()
    played = (m for m in matches if m.counts and m.second is not None and not m.forfeit)
    return total(outcome(s) for m in played if seat in m.seats and (s := m.score_of(seat)))
