"""The drafts in memory, each behind its own lock, and saved before any change is announced."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from math import inf

from bot.background import Background
from bot.drafts.change import Change
from bot.drafts.deadlines import handle_due, next_due
from bot.drafts.delays import Delays
from bot.drafts.draft import RECORD, Draft, Status
from bot.engine import Refusal
from bot.engine.snapshot import load_game
from bot.locks import Locks
from bot.overload import Overload
from bot.storage.database import Database, StorageFailure
from bot.storage.drafts import DraftStore
from bot.storage.erasure import ErasureStore
from bot.storage.profiles import Profiles

log = logging.getLogger(__name__)

_RETRY_SECONDS = 15
_BRIEF_OUTAGE = 2.0  # Not worth editing every message for.
_STALL = 0.2  # A timer that is this late shows that the whole process was held up.


class Drafts:
    def __init__(
        self, database: Database, now: Callable[[], float], overload: Overload | None = None
    ) -> None:
        self.store = DraftStore(database)
        self.now = now
        self.listeners: list[Callable[[Draft], None]] = []  # Called after each save.
        self._database = database
        self._overload = overload or Overload(now)
        self.delays = Delays(self._overload)
        self._profiles = Profiles(database)
        self._live: dict[int, Draft] = {}
        self._lock = Locks[int]()
        self._timers = Background()
        self._stopped_at: float | None = 0  # None while the clocks run.
        self._connected = False

    @property
    def live(self) -> list[Draft]:
        """Every draft that is open, or has ended with someone still to be told."""
        return list(self._live.values())

    def is_live(self, draft_id: int) -> bool:
        return draft_id in self._live

    def server_of(self, draft_id: int) -> int | None:
        """None unless the draft is live."""
        return draft.guild_id if (draft := self._live.get(draft_id)) else None

    async def load(self) -> None:
        """Reads the unsettled drafts. Their clocks stand still until `start_clocks`."""
        self._stopped_at = float(await self._database.fact("stopped_at") or 0)
        self._overload.spans += map(
            tuple, json.loads(await self._database.fact("overloads") or "[]")
        )
        for draft_id in await self.store.unsettled():
            with suppress(Refusal):  # It is logged, and must not stop the others.
                self._live[draft_id] = await self._read(draft_id)

    async def get(self, draft_id: int) -> Draft:
        """The saved state. Treat it as read-only: `edit` is the way to change it."""
        return self._live.get(draft_id) or await self._read(draft_id)

    async def if_readable(self, draft_id: int) -> Draft | None:
        """For one draft among many, where a damaged or erased one must not hold up the others."""
        try:
            return await self.get(draft_id)
        except StorageFailure:
            raise
        except Refusal:
            return None

    @asynccontextmanager
    async def edit(self, draft_id: int) -> AsyncIterator[Change]:
        """Holds the draft's lock, so make no Discord call inside. An exception discards it all."""
        async with self._lock(draft_id):
            change = Change(await self.get(draft_id), self.now())
            if away := self._time_away(change.before):
                self.delays.repay_all(change, change.now - away)
                change.add_time(away)
            yield change
            if change.draft.paused and not change.before.paused:
                self.delays.repay_all(change, change.now)
            await self.save(change)

    async def save(self, change: Change) -> None:
        """For a new draft. `edit` saves the rest."""
        draft, changes = change.draft, list(filter(None, (change, change.next_lobby)))
        if draft.slow and draft.status is Status.RUNNING:
            change.follow_quiet_hours(await self._profiles.quiet_hours(draft.players))
        await self.store.save(draft.guild_id, *[await each.conclude() for each in changes])
        for each in changes:
            self._live[each.draft.id] = each.draft
            self._publish(each.draft)
        if change.before.erased.keys() - draft.erased.keys():
            with suppress(StorageFailure):  # The change itself is saved.
                await ErasureStore(self._database).empty_journal()

    async def follow_quiet_hours(self, user_id: int) -> None:
        """Moves the deadlines of a person who has changed theirs."""
        for draft in self.live:
            if draft.slow and draft.waits_for(user_id):
                async with self.edit(draft.id):
                    pass  # Saving does it.

    async def settle(self, draft: Draft) -> bool:
        """Unloads an ended draft whose last messages have been sent, unless it changed since."""
        async with self._lock(draft.id):
            if self._live.get(draft.id, draft) is not draft:
                return False
            if draft.id in self._live:
                await self.store.settle(draft.id)
                del self._live[draft.id]
            return True

    async def wait_for_edits(self, draft_id: int) -> None:
        async with self._lock(draft_id):
            pass

    def discard(self, draft_id: int) -> None:
        """Unloads a draft whose rows are being deleted."""
        self._live.pop(draft_id, None)
        self._timers.cancel(draft_id)

    def stop_clocks(self) -> None:
        """While Discord is out of reach, nobody can move, so no clock may run."""
        self._connected = False
        if self._stopped_at is None:
            self._stopped_at = self.now()

    async def start_clocks(self) -> None:
        """Gives back the time that the bot was away, and has every draft delivered afresh."""
        self._connected = True
        if self._stopped_at is None:
            return
        for draft in self.live:
            if self._time_away(draft) > _BRIEF_OUTAGE:
                try:
                    async with self.edit(draft.id):
                        pass  # The edit itself gives the time back.
                except Exception:  # It must not stop the others.
                    log.exception("Draft %d could not be given its time back", draft.id)
        if self._connected:  # It may have been lost again meanwhile.
            self._stopped_at = None
        for draft in self.live:
            self._set_timer(draft)
        self._timers.now(self, self._publish_all)

    async def _publish_all(self) -> None:
        """One at a time, or a click would wait behind the reads and screens of every player.

        The latest to change come first, since their news is the likeliest to be unsent. One that
        was saved just now is included, as a save reaches only the seats that it changed.
        """
        for draft_id in sorted(self._live, key=lambda each: -self._live[each].saved_at):
            if draft := self._live.get(draft_id):
                try:
                    self._publish(draft)
                    await self._database.wait_for_reads()
                except Exception:  # It must not stop the others.
                    log.exception("Draft %d could not be brought up to date", draft_id)

    async def close(self) -> None:
        await self._timers.close()
        self.stop_clocks()
        stopped_at, self._stopped_at = self._stopped_at, 0  # Closing again writes nothing.
        if stopped_at:
            with suppress(StorageFailure):
                await self._database.set_fact("stopped_at", str(stopped_at))
                await self._database.set_fact("overloads", json.dumps([*self._overload.spans]))

    def _time_away(self, draft: Draft) -> float:
        """Every edit gives this back, since clicks arrive before the clocks start again."""
        on_clock = draft.in_play or draft.checking_ready
        if self._stopped_at is None or not on_clock or next_due(draft) is None:
            return 0
        # After a crash, the bot is taken to have been away since the draft's last save.
        return self.now() - max(self._stopped_at, draft.saved_at)

    def _publish(self, draft: Draft) -> None:
        self._set_timer(draft)
        for listener in self.listeners:
            listener(draft)

    def _set_timer(self, draft: Draft) -> None:
        if (due := next_due(draft)) is None:
            self._timers.cancel(draft.id)
        else:
            # The millisecond keeps a timer from waking a rounding error before its time.
            self._timers.later(draft.id, due - self.now() + 0.001, partial(self._tick, draft.id))

    async def _tick(self, draft_id: int) -> None:
        """Deals only with what is due now. What falls due meanwhile needs its own wait."""
        draft, due_by = self._live.get(draft_id), self.now()
        if draft and due_by - (next_due(draft) or inf) > _STALL:
            await asyncio.sleep(_STALL)  # Clicks that were made in time may still be unread.
        await self._overload.wait_for_clicks()  # Or be in the queue.
        async with self._lock(draft_id):
            if self._stopped_at is not None or (draft := self._live.get(draft_id)) is None:
                return
            if (due := next_due(draft)) is None or due > due_by:
                self._set_timer(draft)
                return
            change = Change(draft, self.now())
            # Saving replaces this timer, so it fires only if something below fails.
            self._timers.later(draft_id, _RETRY_SECONDS, partial(self._tick, draft_id))
            if not self.delays.repay_expired(change, due_by):
                await change.run(partial(handle_due, change, due_by))
            with suppress(StorageFailure):
                await self.save(change)

    async def _read(self, draft_id: int) -> Draft:
        record = await self.store.record(draft_id)
        if record is None:
            raise Refusal(f"There is no draft #{draft_id}. /draft list shows the open ones.")
        saved = await self.store.game(draft_id)
        try:
            draft = RECORD.validate_json(record)
            rules = draft.rules
            if saved or draft.status not in (Status.LOBBY, Status.CANCELLED):
                assert saved, "its snapshot is missing"
                draft.dealt = await asyncio.to_thread(
                    lambda: load_game(rules, *saved).prepare_views()
                )
        except Exception as error:
            log.exception("Draft %d cannot be loaded", draft_id)
            raise Refusal(
                f"Draft #{draft_id} cannot be opened, and is kept as it is. "
                "Whoever runs the bot will find the cause in its log."
            ) from error
        return draft
