"""What the board and a player's inbox share: catching a message up with its draft."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.drafts.draft import Draft
from bot.storage.database import StorageFailure
from bot.storage.deliveries import Shown
from bot.ui.delivery.room import Room
from bot.ui.errands import retry_delay
from bot.ui.replies import DISCORD_TROUBLE

log = logging.getLogger(__name__)


class Audience(ABC):
    """Compares what was last shown with what should be, so a missed update is never lost."""

    def __init__(self, room: Room, key: int) -> None:
        self.wiring = room.wiring
        self.key = key
        self.shown = Shown()
        self.delivered: Draft | None = None  # The state that was last caught up with.
        self._room = room
        self._stored: Shown | None = None
        self._answering = 0
        self._answers = 0
        self._failures = 0

    @property
    def draft(self) -> Draft:
        return self._room.draft

    @abstractmethod
    async def _deliver(self, draft: Draft) -> bool:
        """Brings the audience up to date. False if that must wait, having arranged to go on."""

    def refresh(self) -> None:
        if not self._failures:  # Otherwise a retry is due, and more calls would only fail too.
            self.wiring.jobs.now(self, self._catch_up)

    def refresh_in(self, seconds: float) -> None:
        self.wiring.jobs.later(self, seconds, self._catch_up)

    @asynccontextmanager
    async def answering(self) -> AsyncIterator[None]:
        """Holds back background edits, while an interaction is about to carry the same news."""
        self._answering += 1
        try:
            with self._room.answering():
                await self._load()
                yield
        finally:
            self._answering -= 1
            self._answers += 1
            self._failures = 0
            self.refresh()

    def once(self, *parts: object) -> object:
        """Names the next message to this audience, the same before and after a crash."""
        return (self.draft.id, self.draft.created_at, self.key, self.shown.message_id, parts)

    async def _load(self) -> None:
        if self._stored is None:
            stored = await self.wiring.records.load(self.draft.id, self.key)
            if self._stored is None:
                self._stored, self.shown = stored, stored.model_copy()

    async def save(self) -> None:
        if self.shown != self._stored and not self._room.closed:
            saving = self.shown.model_copy()
            await self.wiring.records.save(self.draft.id, self.key, saving)
            self._stored = saving

    async def _catch_up(self) -> None:
        if self._answering or self._room.closed:
            return
        draft, answers = self.draft, self._answers
        try:
            await self._load()
            before = self.shown.digest
            done = not self._answering and await self._deliver(draft)
            if (self._answering or answers != self._answers) and before != self.shown.digest:
                # An answer crossed with this edit, and either may have landed last.
                self.shown.digest = ""
            await self.save()
            self._failures = 0
            if done:
                self.delivered = draft
                await self._room.settle()
            if done and draft is not self.draft:
                self.refresh()
        except (*DISCORD_TROUBLE, StorageFailure) as error:
            log.warning("Delivery for draft %d failed and will be retried: %r", draft.id, error)
            self.refresh_in(retry_delay(self._failures))
            self._failures += 1
