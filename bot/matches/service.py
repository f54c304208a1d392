"""Running an event's matches: every change is saved before anyone hears of it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.drafts.record import Event, Person, PublicRecord
from bot.drafts.service import Drafts
from bot.engine import Refusal
from bot.matches import deadlines, reporting, rounds
from bot.matches.events import Events
from bot.matches.paper import Paper, to_be_paired
from bot.matches.planning import Structure, plan, require_pairable, teams_in
from bot.matches.results import season_results
from bot.matches.standings import team_wins
from bot.matches.tournament import CHOSEN_SYSTEMS, TOURNAMENT, System, Tournament
from bot.storage.database import Database
from bot.storage.matches import MatchStore
from bot.storage.profiles import Profiles
from bot.storage.stats import StatsStore
from bot.times.quiet import QuietHours


class Matches:
    def __init__(self, database: Database, drafts: Drafts, events: Events) -> None:
        self.store = MatchStore(database)
        self.listeners: list[Callable[[int], None]] = []  # Given the event's id after each save.
        self._drafts = drafts
        self._events = events
        self._profiles = Profiles(database)
        self._stats = StatsStore(database)

    async def find(self, event_id: int) -> Tournament | None:
        return await self._events.tournament(event_id)

    async def get(self, event: Event) -> Tournament:
        if (tournament := await self.find(event.id)) is None:
            raise Refusal(f"{event.title} has no matches. Its host pairs them with /match start.")
        return tournament

    async def start(self, event: Event, wanted: Structure) -> Tournament:
        async with self._events.lock(event.id):
            if await self.find(event.id):
                raise Refusal(f"{event.title} is already paired. See /match standings.")
            event = await self._events.get(event.id)
            choices = to_be_paired(event, wanted) if isinstance(event, Paper) else (wanted, [])
            tournament = plan(event, *choices)
            if isinstance(event, Paper):  # Swiss goes by where they sat, not by when they came.
                tournament.seats = [seat for pod in event.pods for seat in pod]
            if not tournament.deadline:
                tournament.live_until = await self._live_until(event)
            await self._save(tournament)
            return tournament

    @asynccontextmanager
    async def edit(self, event: Event) -> AsyncIterator[Tournament]:
        """Holds the event's lock, so make no Discord call inside."""
        async with self._events.lock(event.id):
            tournament = await self.get(event)
            yield tournament
            await self._save(tournament)

    async def replace(self, event: Event, seat: int, person: Person, *, invited: bool) -> None:
        """Gives a seat to a substitute, before or during the matches."""
        async with self._events.lock(event.id):
            if tournament := await self.find(event.id):
                reporting.hand_over(tournament, seat, invited=invited)
            else:
                require_pairable(event)
            await self._events.give_seat(event.id, seat, person, invited=invited)
            if tournament:
                await self._save(tournament)

    async def advance(self, event_id: int) -> tuple[Event, Tournament | None]:
        """Does all that needs no person, from pairing to opening the pools. Safe to repeat."""
        async with self._events.lock(event_id):
            event, tournament = await self._events.get(event_id), await self.find(event_id)
            if isinstance(event, PublicRecord) and await self.store.awaits_pairing(event_id):
                tournament = tournament or await self._pair_unasked(event)
                await self.store.mark_pairing_done(event_id)
            if tournament and not tournament.over:
                people_changed = _follow_people(event, tournament)
                if deadlines.catch_up(tournament, self._drafts.now()) or people_changed:
                    await self._save(tournament)
        if tournament and isinstance(event, PublicRecord):
            await self._tell_draft(event, tournament)
        return event, tournament

    async def _quiet_hours(self, person: Person, tournament: Tournament) -> QuietHours:
        """A live round has none."""
        if person.user_id is None or deadlines.is_live(tournament):
            return QuietHours()
        return (await self._profiles.person(person.user_id)).quiet_hours

    async def _pair_unasked(self, draft: PublicRecord) -> Tournament | None:
        # A draft is released as it finishes if it leaves no matches to play.
        if not draft.pairs_itself or draft.released or len(draft.players) < 2:
            return None
        chosen = (await self._profiles.server(draft.guild_id)).pairings
        if chosen not in CHOSEN_SYSTEMS:
            return None
        # A night has an organiser to ask. A queue may have nobody, and must still come to an end.
        unattended = not (draft.label or draft.match_deadline)
        deadline = deadlines.UNATTENDED_DEADLINE if unattended else draft.match_deadline
        system = None if teams_in(draft) else System(chosen)
        tournament = plan(draft, Structure(system, deadline=deadline))
        tournament.unattended = unattended
        tournament.stands_after = tournament.stands_after or deadlines.DAY
        if not draft.match_deadline:
            tournament.live_until = await self._live_until(draft)
        await self._save(tournament)
        return tournament

    async def _live_until(self, event: Event) -> float:
        """People who have just drafted together go on to play, however late it is."""
        if isinstance(event, Paper):
            return self._drafts.now() + deadlines.DAY / 2
        draft = await self._drafts.get(event.id)
        if draft.live:
            return (draft.ended_at or 0) + deadlines.EVENING
        return draft.dealt_at + deadlines.EVENING if draft.pairs_itself and not draft.slow else 0

    async def _tell_draft(self, draft: PublicRecord, tournament: Tournament) -> None:
        """Its board shows the team score, and its pools open once the matches are over."""
        wins = team_wins(tournament)
        if wins == draft.team_wins and (draft.released or not tournament.over):
            return
        async with self._drafts.edit(draft.id) as change:
            change.draft.team_wins = wins
            if tournament.over and not change.draft.released:
                change.draft.released = True
                change.announce(
                    "The matches are over, so the pools and the log are open: "
                    "/draft pool and /draft log."
                )

    async def _save(self, tournament: Tournament) -> None:
        event, now = await self._events.get(tournament.draft_id), self._drafts.now()
        if await asyncio.to_thread(rounds.advance, tournament):
            deadlines.start_round(tournament, now)
        await self._time_reports(event, tournament, now)
        if tournament.over and tournament.season is None:
            tournament.season = (await self._stats.seasons(event.guild_id))[-1].number
        tournament.revision += 1
        await self.store.save(
            event.id,
            TOURNAMENT.dump_json(tournament, exclude_defaults=True).decode(),
            tournament.revision,
            over=tournament.over,
            results=await asyncio.to_thread(list, season_results(event, tournament)),
        )
        for listener in self.listeners:
            listener(event.id)

    async def _time_reports(self, event: Event, tournament: Tournament, now: float) -> None:
        """The time to object stands still during the quiet hours of the one who may."""
        for _, match in tournament.undecided if tournament.stands_after else ():
            if match.claimant is not None and not match.disputed and match.stands_at is None:
                asked = event.seats[match.asked].holder
                quiet = await self._quiet_hours(event.host if asked.is_guest else asked, tournament)
                match.stands_at = quiet.after(now, tournament.stands_after or 0)


def _follow_people(event: Event, tournament: Tournament) -> bool:
    """Drops the erased, and admits a paper event's latecomers. True if there were any."""
    late = range(len(tournament.seats), len(event.seats)) if isinstance(event, Paper) else ()
    tournament.seats += late
    if isinstance(event, Paper) and tournament.pods:
        tournament.pods = event.pods
    erased = [seat for seat in tournament.active if event.seats[seat].holder.id is None]
    tournament.dropped += erased
    return bool(late or erased)
