"""One draft's board and players: how each keeps up with it, and in which order.

An answer to an interaction writes its own message, notes that in `copies`, and waits for nothing.
A sync does the rest. It runs after every answer and every change, one at a time, and only a sync
sends unasked or deletes.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

import discord

from bot.background import Background
from bot.drafts.draft import Draft, Status
from bot.drafts.service import Drafts
from bot.settings import Settings
from bot.storage.database import StorageFailure
from bot.storage.deliveries import BOARD, Deliveries, Shown
from bot.storage.profiles import Profiles
from bot.ui.drafts.delivery.copies import UNKNOWN, Copies, Copy
from bot.ui.messages.replies import DISCORD_TROUBLE
from bot.ui.messages.retry import retry_delay
from bot.ui.messages.screen import Screen
from bot.ui.messages.sender import Sender

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE = 10008
_HEAD_START = 0.05  # The answer to a click has a deadline, so everyone else's update waits.


@dataclass(frozen=True)
class DeliveryServices:
    settings: Settings
    sender: Sender
    drafts: Drafts
    profiles: Profiles
    records: Deliveries
    jobs: Background


def unaffected(old: Draft, new: Draft) -> set[int]:
    """The players who see nothing of a change. At a table of eight, that is usually six."""
    announced = new.notices and (new.notices != old.notices or new.notices[-1].step == old.step)
    if old is new or announced or not old.status is new.status is Status.RUNNING:
        return set()
    if old.names != new.names or old.paused != new.paused:
        return set()
    if old.game is not new.game and old.game.view(None).areas != new.game.view(None).areas:
        return set()
    seats = (
        at for at in new.game.seats_unchanged_since(old.game) if new.seats[at] == old.seats[at]
    )
    return {user_id for at in seats if (user_id := new.seats[at].holder.id)}


class Recipients:
    def __init__(
        self, services: DeliveryServices, draft: Draft, on_settled: Callable[[], None]
    ) -> None:
        self.services = services
        self.draft = draft  # The newest state.
        self.members: dict[int, Recipient] = {}  # By user id, or BOARD.
        self.closed = False
        self.turn = asyncio.Lock()
        self._on_settled = on_settled
        self._behind: set[int] = set()
        self._answering = 0

    def follow(self, draft: Draft) -> None:
        affected, self.draft = self.members.keys() - unaffected(self.draft, draft), draft
        self._behind |= {key for key in affected if not self.members[key].will_catch_up}
        if self._answering and self._behind:
            self.services.jobs.later(self, _HEAD_START, self._refresh_late, urgent=True)
        else:
            self._refresh()

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1
            self._refresh()

    async def settle(self) -> None:
        """Lets go of an ended draft, once everyone has been shown its end."""
        draft, drafts = self.draft, self.services.drafts
        if not draft.ended or self._busy:
            return
        told = all(member.delivered is draft for member in self.members.values())
        if (told or not drafts.is_live(draft.id)) and await drafts.settle(draft) and not self._busy:
            self._on_settled()

    @property
    def _busy(self) -> bool:
        """An answer is under way, or left messages to delete. The sync after it will settle."""
        return bool(self._answering) or any(m.copies.replaced for m in self.members.values())

    def close(self) -> None:
        self.closed = True
        for key in (self, *self.members.values()):
            self.services.jobs.cancel(key)

    def _refresh(self) -> None:
        self.services.jobs.cancel(self)
        behind, self._behind = self._behind, set()
        for key in sorted(behind, key=lambda key: key == BOARD):
            self.members[key].refresh()

    async def _refresh_late(self) -> None:
        self._refresh()


class Recipient(ABC):
    """Compares what was last shown with what should be, so a missed update is never lost."""

    def __init__(self, group: Recipients, key: int) -> None:
        self.services = group.services
        self.key = key
        self.shown = Shown()  # Its message and digest are those of the newest copy when saved.
        self.copies = Copies()
        # The state that was last delivered. A player's is kept only once the draft has ended, or
        # each seat would hold a whole game in memory.
        self.delivered: Draft | None = None
        self.resuming = False  # Until the first sync after start-up, which only edits in place.
        self._group = group
        self._stored: Shown | None = None
        self._answering = 0
        self._failures = 0

    @property
    def draft(self) -> Draft:
        return self._group.draft

    @property
    def will_catch_up(self) -> bool:
        """Whether a sync is to come, even if it is not told of a change."""
        return bool(self._answering)

    @abstractmethod
    async def _deliver(self, draft: Draft) -> bool:
        """Brings the messages up to date. False if it has set a timer to do that later."""

    def refresh(self) -> None:
        if not self._failures:  # Otherwise a retry is due, and more calls would only fail too.
            self.services.jobs.now(self, self._sync)

    def refresh_in(self, seconds: float) -> None:
        self.services.jobs.later(self, seconds, self._sync)

    @asynccontextmanager
    async def answering(self) -> AsyncIterator[None]:
        """Holds back background edits, while an interaction is about to carry the same news."""
        self._answering += 1
        self.resuming = False
        try:
            with self._group.answering():
                await self._load()
                yield
        finally:
            self._answering -= 1
            self._failures = 0
            self.refresh()

    def once(self, *parts: object) -> object:
        """Names the next message to this recipient, the same before and after a crash."""
        newest = max(self.copies, default=None)
        return (self.draft.id, self.draft.created_at, self.key, newest, parts)

    async def _show(
        self,
        interaction: discord.Interaction,
        screen: Screen,
        digest: str,
        copies: Copies,
        *,
        replace: bool,
        private: bool,
    ) -> None:
        """Answers an interaction, in place of the clicked message or with a new one."""
        sender, channel_id = self.services.sender, interaction.channel_id or 0
        if not (replace and interaction.message):
            reply = await sender.show(interaction, screen, private=private)
            copies.note(channel_id, reply.message_id, digest).answered(reply)
            return
        copy = copies.note(channel_id, interaction.message.id)
        if copy is not copies.newest:
            copies.doubt()  # They may be using this one because the newest is gone.
        try:
            with copy.editing(digest):
                copy.answered(await sender.show(interaction, screen, replace=True, private=private))
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            # It was replaced as they clicked. The message in its place will show the outcome.
            with suppress(discord.InteractionResponded, *DISCORD_TROUBLE):
                await interaction.response.defer()

    async def _wait_to_make_screen(self) -> None:
        async with self._group.turn:  # Or a whole table is drawn in one turn of the loop.
            await asyncio.sleep(0)

    async def _delete(self, copy: Copy) -> None:
        if token := copy.token:
            with suppress(*DISCORD_TROUBLE):
                await token.delete()
        else:
            await self.services.sender.delete(copy.channel_id, copy.message_id)

    async def _delete_outdated(self) -> None:
        for copy in self.copies.replaced:
            with suppress(StorageFailure):  # A restart should find the newest, if it can be saved.
                await self._save()
            await self._delete(copy)
            del self.copies[copy.message_id]

    async def _load(self) -> None:
        if self._stored is None:
            stored = await self.services.records.load(self.draft.id, self.key)
            if self._stored is None:
                self._stored, self.shown = stored, stored.copy()
                self.resuming &= stored.digest != UNKNOWN
                if stored.channel_id and stored.message_id:
                    self.copies.note(stored.channel_id, stored.message_id, stored.digest)

    async def _save(self) -> None:
        shown = self.shown
        if newest := self.copies.newest:
            shown.channel_id, shown.message_id = newest.channel_id, newest.message_id
            shown.digest = newest.certain_digest
        if shown == self._stored or self._group.closed:
            return
        records, saving = self.services.records, shown.copy()
        if self._stored and saving.digest and saving.is_only_edited_since(self._stored):
            records.save_with_next_write(self.draft.id, self.key, saving)
        else:
            await records.save(self.draft.id, self.key, saving)
        self._stored = saving

    async def _sync(self) -> None:
        if self._answering or self._group.closed:
            return
        try:
            await self._load()
            await self._wait_to_make_screen()
            draft = self.draft
            done = not (self._answering or self._group.closed) and await self._deliver(draft)
            await self._delete_outdated()
            await self._save()
            self._failures = 0
            if done:
                self.delivered = draft if draft.ended or self.key == BOARD else None
                self.resuming = False
                await self._group.settle()
            if done and draft is not self.draft:
                self.refresh()
        except (*DISCORD_TROUBLE, StorageFailure) as error:
            log.warning("Delivery for draft %d will be retried after %r", self.draft.id, error)
            self.services.jobs.later(self, retry_delay(self._failures), self._sync, urgent=True)
            self._failures += 1
