"""The events that can have matches, drafts and paper events alike, each found by its number."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.drafts.draft import RECORD
from bot.drafts.interventions import give_seat
from bot.drafts.record import Event, Notice, Person
from bot.drafts.service import Drafts
from bot.engine import Refusal
from bot.locks import Locks
from bot.matches.paper import PAPER_RECORD, Paper, require_paper
from bot.matches.tournament import TOURNAMENT, Tournament
from bot.storage.database import Database
from bot.storage.matches import MatchStore
from bot.storage.papers import PaperStore

_RECENT = 25
_MOST_UNPAIRED = 5  # Paper events of one host.


class NoSuchEvent(Refusal):
    def __init__(self, event_id: int) -> None:
        super().__init__(f"There is no draft #{event_id}. /draft list shows the open ones.")


class Events:
    def __init__(self, database: Database, drafts: Drafts) -> None:
        self.papers = PaperStore(database)
        self.listeners: list[Callable[[int], None]] = []  # Given a paper event's id after a save.
        self._drafts = drafts
        self._matches = MatchStore(database)
        self.lock = Locks[int]()  # Held while its matches change, and while a paper event does.

    async def get(self, event_id: int) -> Event:
        """Of a draft, only what the public may know."""
        try:
            if record := await self._drafts.store.record(event_id):
                return RECORD.validate_json(record).view()
            return PAPER_RECORD.validate_json(await self.papers.record(event_id) or "")
        except ValueError:
            raise NoSuchEvent(event_id) from None

    async def tournament(self, event_id: int) -> Tournament | None:
        record = await self._matches.record(event_id)
        return TOURNAMENT.validate_json(record) if record else None

    async def announce(self, event: Event, text: str, *people: Person) -> None:
        """Tells its channel. `who(n)` in the text stands for `people[n]`."""
        if isinstance(event, Paper):
            async with self.edit_paper(event.id) as (paper, _):
                paper.notices += (Notice(self._drafts.now(), 0, text, people),)
        else:
            async with self._drafts.edit(event.id) as change:
                change.announce(text, *people)

    async def give_seat(self, event_id: int, at: int, person: Person, *, invited: bool) -> None:
        """With its pool and its deck. The caller holds the lock."""
        event = await self.get(event_id)
        if person.id in event.players:
            raise Refusal(f"{person.name} already has a seat in {event.title}.")
        if isinstance(event, Paper):
            event.seats[at].holder = person
            await self.save_paper(event)
            return
        async with self._drafts.edit(event_id) as change:
            draft = change.draft
            give_seat(draft, at, person)
            draft.seats[at].invited = invited
            draft.dealt = draft.game.for_newcomer(at)

    async def recent_papers(self, guild_id: int | None, user_id: int) -> list[Paper]:
        """A server's, or with None, a person's. Newest first, and without the cancelled."""
        records = await self.papers.recent(guild_id, user_id, _RECENT)
        return [each for each in map(PAPER_RECORD.validate_json, records) if not each.cancelled]

    async def open_paper(self, paper: Paper) -> None:
        """Gives it its id."""
        paper.options.structure(paper.deadline).check()
        recent = await self.recent_papers(paper.guild_id, 0)
        hosted = [each.id for each in recent if each.host.id == paper.host.id]
        if len(hosted) - len(await self._matches.over_by_draft(hosted)) >= _MOST_UNPAIRED:
            raise Refusal(
                f"You are hosting {_MOST_UNPAIRED} paper events that have no matches yet. "
                "End one with /paper cancel."
            )
        paper.id = await self._drafts.store.reserve_id()
        await self.save_paper(paper)

    @asynccontextmanager
    async def edit_paper(self, event_id: int) -> AsyncIterator[tuple[Paper, Tournament | None]]:
        """With its matches, for reading. Holds the lock, so make no Discord call inside."""
        async with self.lock(event_id):
            paper = require_paper(await self.get(event_id))
            yield paper, await self.tournament(event_id)
            await self.save_paper(paper)

    async def save_paper(self, paper: Paper) -> None:
        paper.revision += 1
        record = PAPER_RECORD.dump_json(paper, exclude_defaults=True).decode()
        await self.papers.save(paper.id, paper.guild_id, record, paper.revision, paper.people)
        for listener in self.listeners:
            listener(paper.id)
