"""Keeping a draft's board current, without spending the calls that private messages need."""

from contextlib import nullcontext
from math import inf

import discord
from cachetools import TTLCache

from bot.drafts.draft import Draft
from bot.overload import LASTS, Overload
from bot.storage.deliveries import BOARD, Post
from bot.ui.drafts.delivery.copies import UNKNOWN, Copy
from bot.ui.drafts.delivery.recipients import Recipient, Recipients
from bot.ui.drafts.screens.board import board_screen
from bot.ui.drafts.screens.pick_grid import announcement_screen
from bot.ui.messages.screen import Screen
from bot.ui.messages.sender import Pacer
from bot.ui.messages.sync import TRY_CHANNEL_AGAIN, ChannelLost, HostWarning, Message, sync_post
from bot.ui.messages.text import escape, fit

_OLD_MESSAGE = 3600  # Discord throttles edits after this.
_INTERVAL_IN_OVERLOAD = 60


class BoardTraffic:
    """Shared by all boards. Waiting here is what stretches their interval under load."""

    def __init__(self, interval: float, overload: Overload) -> None:
        self.pacer = Pacer(7 if interval else 0)
        self._interval, self._longest = interval, max(interval, _INTERVAL_IN_OVERLOAD)
        self._overload = overload
        self._used_at = TTLCache[int, float](inf, self._longest)

    def wait_in(self, channel_id: int, now: float) -> float:
        """Seconds until it is worth asking again."""
        since = now - self._used_at.get(channel_id, -inf)
        if self._overload.active:
            return min(self._longest - since, LASTS)
        return self._interval - since

    def use(self, channel_id: int, now: float) -> None:
        self._used_at[channel_id] = now


class BoardMessage(Recipient):
    def __init__(self, group: Recipients, traffic: BoardTraffic) -> None:
        super().__init__(group, BOARD)
        self._traffic = traffic
        self._blocked_until: dict[int, float] = {}  # By channel.

    @property
    def will_catch_up(self) -> bool:
        """A routine change is left to the timer that waits for the board's turn."""
        astray = self._blocked_until or self.draft.channel_id != self.shown.channel_id
        waiting = self.services.jobs.is_set(self) and self._is_routine(self.draft) and not astray
        return waiting or super().will_catch_up

    async def answer(self, interaction: discord.Interaction) -> None:
        """Answers a click on the board with the board, or a command with a new one."""
        async with self.answering():
            screen, clicked = board_screen(self.draft.view()), interaction.message
            if clicked and clicked.flags.ephemeral:
                await self.services.sender.show(interaction, screen, replace=True)
                return
            if not (clicked and self.copies):
                self.shown.posted_at = self.services.drafts.now()
            await self._show(
                interaction, screen, screen.digest(), self.copies, replace=True, private=False
            )

    async def verify(self, *, repost: bool = False) -> None:
        """Shows the board even though nothing changed, which mends it if it was deleted."""
        async with self.answering():
            self.copies.doubt()
            self._blocked_until.clear()
            if repost:
                self.shown.posted_at = 0

    async def _deliver(self, draft: Draft) -> bool:
        now = self.services.drafts.now()
        if (blocked := self._blocked_until.get(draft.channel_id, now) - now) > 0:
            self.refresh_in(blocked + 0.001)
            return True
        if (
            self._is_routine(draft)
            and (wait := self._traffic.wait_in(draft.channel_id, now)) > 0.01
        ):
            self.refresh_in(wait)
            return False
        try:
            await self._update(draft)
            await self._announce(draft)
        except ChannelLost as lost:
            self._blocked_until = {draft.channel_id: self.services.drafts.now() + TRY_CHANNEL_AGAIN}
            if not lost.deleted:
                self.refresh_in(TRY_CHANNEL_AGAIN + 0.001)
        return True

    def _is_routine(self, draft: Draft) -> bool:
        """Starts, ends and interventions are rare, and people are waiting to see them."""
        last = self.delivered
        return last is not None and (last.status, last.notices) == (draft.status, draft.notices)

    def _copy_in(self, channel_id: int) -> Copy | None:
        newest = self.copies.newest
        return newest if newest and newest.channel_id == channel_id else None

    async def _update(self, draft: Draft) -> None:
        shown, copy = self.shown, self._copy_in(draft.channel_id)
        # A move nearly always changes it, so then its screen is made only after the wait.
        moved = self._is_routine(draft) and self.delivered and self.delivered.step != draft.step
        if copy and not moved and copy.digest == board_screen(draft.view()).digest():
            return
        self._traffic.use(draft.channel_id, self.services.drafts.now())
        await self._traffic.pacer.wait()
        draft, now = self.draft, self.services.drafts.now()  # The wait may have been long.
        screen = board_screen(draft.view())
        digest = screen.digest()
        self._traffic.use(draft.channel_id, now)
        editable = self.resuming or now - shown.posted_at < _OLD_MESSAGE
        copy = self._copy_in(draft.channel_id) if editable else None
        message = Message("board", draft.channel_id, screen, repost=not self.resuming)
        old = Post(copy.channel_id, copy.message_id, copy.certain_digest) if copy else None
        with copy.editing(digest) if copy else nullcontext():
            post = await self._sync_post(message, old, self.once(digest))
            if not copy or copy.message_id != post.message_id:
                if copy:
                    copy.digest = UNKNOWN
                self.copies.note(post.channel_id, post.message_id, post.digest)
                shown.posted_at = now
        shown.unreachable = False

    async def _announce(self, draft: Draft) -> None:
        """Interventions, each after the picks that came before it."""
        shown = self.shown
        if fresh := draft.notices[self._notices_told :]:
            lines = [f"**{escape(draft.title)}** · {escape(notice.read())}" for notice in fresh]
            standing = min((each.picks for each in fresh if each.picks is not None), default=0)
            await self._announce_picks(draft, standing)
            if shown.picks_told > standing:
                lines.append(f"Picks from pick {standing + 1} on are taken back.")
            message = Message("notices", draft.channel_id, Screen(fit(lines, 2000)))
            await self._sync_post(message, None, self.once(len(draft.notices)))
            shown.announced = [str(len(draft.notices))]
            shown.picks_told = shown.picks_sent = standing
        if draft.dealt and (grid := draft.game.view(None).grid) and grid.announced:
            await self._announce_picks(draft, len(grid.cards))

    @property
    def _notices_told(self) -> int:
        return int(self.shown.announced[0]) if self.shown.announced else 0

    async def _announce_picks(self, draft: Draft, standing: int) -> None:
        """A message in doubt is sent again with the same picks, so that Discord drops a repeat."""
        shown = self.shown
        while shown.picks_told < max(standing, shown.picks_sent):
            if shown.picks_sent == shown.picks_told:
                shown.picks_sent = standing
            await self._save()
            if turns := range(shown.picks_told, min(shown.picks_sent, standing)):
                view = draft.view()
                assert view.public_view.grid
                screen = announcement_screen(view, view.public_view.grid, turns)
                once = (draft.id, draft.created_at, self._notices_told, turns.start)
                await self._traffic.pacer.wait()
                self._traffic.use(draft.channel_id, self.services.drafts.now())
                await self._sync_post(Message("picks", draft.channel_id, screen), None, once)
            shown.picks_told = shown.picks_sent

    async def _sync_post(self, message: Message, old: Post | None, once: object) -> Post:
        warning = HostWarning(
            message.channel_id,
            self.draft.host.id,
            f"I cannot show the board of **{escape(self.draft.title)}**",
            "Nothing is lost, and play goes on by DM. "
            "Use `/pod board` in a channel where I can write to put it there.",
            self._mark_lost,
        )
        return await sync_post(self.services.sender, message, old, warning, once)

    async def _mark_lost(self) -> bool:
        known, self.shown.unreachable = self.shown.unreachable, True
        return not known
