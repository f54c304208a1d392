"""Keeping nights on time. Each run saves what is due, then does whatever is not yet done."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.background import Background
from bot.drafts.draft import Draft
from bot.drafts.service import Drafts
from bot.nights import lifecycle
from bot.nights.night import Evening, Night, Phase
from bot.nights.service import Nights, NoSuchNight
from bot.storage.database import StorageFailure
from bot.ui.messages.replies import DISCORD_TROUBLE
from bot.ui.messages.retry import retry_delay
from bot.ui.messages.sender import Sender
from bot.ui.nights.posting import NightPoster
from bot.ui.nights.threads_and_events import channel_for, event_digest, update_event

log = logging.getLogger(__name__)

_SLOWEST_RETRY = 120
_BRIEF_OUTAGE = 10
_BOARD_EDITS_PER_OVERVIEW = 5


class NightScheduler:
    def __init__(
        self, drafts: Drafts, nights: Nights, sender: Sender, jobs: Background, interval: float
    ) -> None:
        """`interval` is the time between edits of a board."""
        self._nights, self._jobs, self._client, self._now = nights, jobs, sender.client, drafts.now
        self._overload = sender.overload
        self._poster = NightPoster(drafts, nights, sender)
        self._overview_interval = interval * _BOARD_EDITS_PER_OVERVIEW
        self._away_since: float | None = 0  # None while Discord is within reach.
        self._failures: dict[int, int] = {}
        self._night_of_draft: dict[int, int] = {}
        self._overview_due: set[int] = set()
        self._synced: set[int] = set()  # The nights whose posts were checked since start-up.

    async def resume(self) -> None:
        if self._away_since is None:
            return
        clicks_were_lost = self._now() - self._away_since > _BRIEF_OUTAGE
        for night_id in await self._nights.store.ids() if clicks_were_lost else ():
            with suppress(NoSuchNight, StorageFailure):
                await self._extend_check(night_id)
        self._away_since = None
        for night_id in await self._nights.store.ids():
            self.wake(night_id)

    def suspend(self) -> None:
        """Nobody can answer a ready check while the bot is cut off, so none may end."""
        if self._away_since is None:
            self._away_since = self._now()

    def wake(self, night_id: int) -> None:
        self._jobs.now(("night", night_id), partial(self._run, night_id))

    async def _extend_check(self, night_id: int) -> None:
        async with self._nights.edit(night_id) as night:
            if night.upcoming:
                lifecycle.allow_time_to_answer(night, night.upcoming, self._now())

    def draft_changed(self, draft: Draft) -> None:
        night_id = self._night_of_draft.get(draft.id)
        if night_id is None:
            return
        if draft.ended:
            self.wake(night_id)
        elif night_id not in self._overview_due:
            self._overview_due.add(night_id)
            refresh = partial(self._refresh, night_id)
            self._jobs.later(("overview", night_id), self._overview_interval, refresh)

    async def _refresh(self, night_id: int) -> None:
        self._overview_due.discard(night_id)
        self.wake(night_id)

    async def _run_when_due(self, night_id: int) -> None:
        await self._overload.wait_for_clicks()  # One may answer a ready check in time.
        await self._run(night_id)

    async def _run(self, night_id: int) -> None:
        if self._away_since is not None:
            return
        began, due, done = self._now(), None, False
        try:
            night = await self._nights.advance(night_id, self._overload.pressed_at)
            due = lifecycle.next_due(night, began)
            pods = (pod for evening in night.evenings for pod in evening.pods)
            self._night_of_draft |= {pod.draft_id: night.id for pod in pods}
            done = await self._update(night)
        except NoSuchNight:
            done = True
        except StorageFailure as error:
            log.warning("Night %d will be retried: %r", night_id, error)
        finally:  # Even after a bug, next week's evening must come.
            self._set_timer(night_id, due, done=done)

    def _set_timer(self, night_id: int, due: float | None, *, done: bool) -> None:
        # The millisecond keeps a timer from waking a rounding error before its time.
        waits = [] if due is None else [due - self._now() + 0.001]
        failures = self._failures.pop(night_id, 0)
        if not done:
            self._failures[night_id] = failures + 1
            waits.append(retry_delay(failures, _SLOWEST_RETRY))
        if waits:
            self._jobs.later(("night", night_id), min(waits), partial(self._run_when_due, night_id))

    async def _update(self, night: Night) -> bool:
        """False if something is left to try again."""
        guild = self._client.get_guild(night.guild_id)
        done = True
        for evening in night.evenings:
            try:
                done &= await self._update_evening(guild, night, evening)
            except DISCORD_TROUBLE as error:
                log.warning("Night %d will be retried: %r", night.id, error)
                done = False
        if done:
            self._synced.add(night.id)
        return done

    async def _update_evening(
        self, guild: discord.Guild | None, night: Night, evening: Evening
    ) -> bool:
        if guild is None:  # The bot was removed from the server.
            await self._forget_if_over(night, evening)
            return True
        if guild.unavailable:
            return False
        if evening.phase is Phase.SEATING:
            await self._open_pods(guild, night, evening)
            self.wake(night.id)
            return True
        posted = await self._poster.sync(night, evening, resuming=night.id not in self._synced)
        if evening.phase is Phase.CHECK and not evening.check_posted and posted:
            self.wake(night.id)  # Posting it may have put the start back.
        if (digest := event_digest(night, evening)) != evening.event_digest:
            event_id = await update_event(guild, night, evening)
            async with self._nights.edit(night.id) as saved:
                current = saved.evening(evening.id)
                current.event_id, current.event_digest = event_id, digest
        await self._forget_if_over(night, evening)
        return posted or evening.over

    async def _open_pods(self, guild: discord.Guild, night: Night, evening: Evening) -> None:
        unopened = {at: p for at, p in enumerate(evening.pods) if not (p.dealt or p.problem)}
        channels = await asyncio.gather(
            *(channel_for(guild, night, evening, pod) for pod in unopened.values())
        )
        for at, channel_id in zip(unopened, channels, strict=True):
            await self._nights.open_pod(night.id, evening.id, at, channel_id)

    async def _forget_if_over(self, night: Night, evening: Evening) -> None:
        if evening.over:
            async with self._nights.edit(night.id) as saved:
                saved.evenings.remove(saved.evening(evening.id))
            for pod in evening.pods:
                self._night_of_draft.pop(pod.draft_id, None)
