"""What the board and a player's inbox share: catching a message up with its draft."""

import hashlib
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from bot.background import Background
from bot.drafts.draft import Draft
from bot.drafts.service import Drafts
from bot.settings import Settings
from bot.storage.database import StorageFailure
from bot.storage.deliveries import Deliveries, Shown
from bot.storage.profiles import Profiles
from bot.ui.replies import DISCORD_TROUBLE
from bot.ui.stage import Stage

log = logging.getLogger(__name__)

UNKNOWN_MESSAGE = 10008
_FIRST_RETRY, _SLOWEST_RETRY = 6, 600


@dataclass(frozen=True)
class Wiring:
    settings: Settings
    stage: Stage
    drafts: Drafts
    profiles: Profiles
    records: Deliveries
    jobs: Background = field(default_factory=Background)


def error_code(error: Exception) -> int:
    """Discord's own code for a failure. The HTTP status that comes with it varies."""
    return int(getattr(error, "code", 0) or 0)


class Audience(ABC):
    """Compares what was last shown with what should be, so a missed update is never lost."""

    def __init__(
        self, wiring: Wiring, draft: Draft, key: int, caught_up: Callable[[], Awaitable[None]]
    ) -> None:
        self.wiring = wiring
        self.draft = draft  # The newest state, kept current by Delivery.
        self.key = key
        self.shown = Shown()
        self.delivered: Draft | None = None  # The state that was last caught up with.
        self._caught_up = caught_up
        self._stored: Shown | None = None
        self._answering = 0
        self._answers = 0
        self._failures = 0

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
            await self._load()
            yield
        finally:
            self._answering -= 1
            self._answers += 1
            self._failures = 0
            self.refresh()

    def nonce(self, *parts: object) -> str:
        """The same after a crash, so that Discord drops a message that is sent twice."""
        same = (self.draft.id, self.draft.created_at, self.key, self.shown.message_id, parts)
        return hashlib.blake2b(repr(same).encode(), digest_size=12).hexdigest()

    async def delete_quietly(self, channel_id: int | None, message_id: int | None) -> None:
        """An old message that stays does no harm: its buttons are known to be stale."""
        if channel_id and message_id:
            with suppress(*DISCORD_TROUBLE):
                await self.wiring.stage.delete(channel_id, message_id)

    async def _load(self) -> None:
        if self._stored is None:
            stored = await self.wiring.records.load(self.draft.id, self.key)
            if self._stored is None:
                self._stored, self.shown = stored, stored.model_copy()

    async def save(self) -> None:
        if self.shown != self._stored:
            saving = self.shown.model_copy()
            await self.wiring.records.save(self.draft.id, self.key, saving)
            self._stored = saving

    async def _catch_up(self) -> None:
        if self._answering:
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
                await self._caught_up()
            if done and draft is not self.draft:
                self.refresh()
        except (*DISCORD_TROUBLE, StorageFailure) as error:
            log.warning("Delivery for draft %d failed and will be retried: %r", draft.id, error)
            self.refresh_in(min(_SLOWEST_RETRY, _FIRST_RETRY * 2 ** min(self._failures, 10)))
            self._failures += 1
