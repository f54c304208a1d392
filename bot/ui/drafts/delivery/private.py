"""Keeping one player's private view current, and notifying them when it matters.

Edits do not notify. So a player who is at the keyboard sees one message change in place, and one
who is away, or lets a prompt sit, gets a nudge as well: a line that replies to that message. Where
no click's token is left to send one with, a new message takes the place of the old.

In a player's quiet hours, and while they are away, their message is still edited but nothing new
is sent. Whatever is still news afterwards is told then.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord

from bot.drafts.draft import Draft, Status
from bot.storage.profiles import PersonProfile
from bot.ui.drafts.delivery.copies import UNKNOWN, Copies, Copy
from bot.ui.drafts.delivery.quiet import time_to_keep_quiet
from bot.ui.drafts.delivery.recipients import Recipient, Recipients
from bot.ui.drafts.screens.private import private_screen
from bot.ui.messages.payload import Payload
from bot.ui.messages.replies import DISCORD_TROUBLE, Reply
from bot.ui.messages.screen import BLUE, Button, Screen, control_id
from bot.ui.messages.text import escape

AWAY_AFTER = 60
READY_CHECK = "ready check"
NUDGE_MARK = "⬆️"
_DMS_CLOSED = (50007, 50278, 20026, 40004)


def news_for(draft: Draft, user_id: int) -> list[str]:
    """Everything in this state that deserves a notification, each under a name of its own."""
    at = draft.seat_of(user_id)
    if at is None or draft.paused:
        return []
    if draft.checking_ready and draft.seats[at].deadline:
        return [draft.status.value, f"{READY_CHECK} {draft.seats[at].turn}"]
    if not draft.in_play:
        return [draft.status.value]
    seat, alerts = draft.seats[at], draft.game.table.alerts.get(at)
    asked = at in draft.game.waiting
    news = {
        f"turn {seat.turn}": asked,
        f"reminder {seat.turn}": asked and seat.reminded,
        f"alert {alerts}": alerts,
        "autopilot": seat.autopilot,
        "invited": seat.invited,
        "open": draft.status is Status.OPEN,
    }
    return [name for name, applies in news.items() if applies]


class PrivateMessages(Recipient):
    def __init__(self, group: Recipients, user_id: int) -> None:
        super().__init__(group, user_id)
        self.profile: PersonProfile | None = None
        self._popups = Copies()  # The private replies that My cards opened.
        self._nudge: Reply | None = None
        self._made: tuple[Draft, PersonProfile, Screen, str] | None = None
        self._turn_sent: int | None = None
        self._sending_took = (0.0, 0.0)  # That turn's start and end.

    async def load_profile(self) -> PersonProfile:
        if self.profile is None:
            profile = await self.services.profiles.person(self.key)
            pictures = profile.pictures and self.services.settings.pictures
            self.profile = profile.model_copy(update={"pictures": pictures})
        return self.profile

    async def answer(self, interaction: discord.Interaction, remark: str = "") -> None:
        """Shows the view in answer to a click or a command. Call it inside `answering`."""
        profile = await self.load_profile()
        draft, shown, clicked = self.draft, self.shown, interaction.message
        screen, digest = await self._screen(draft, profile)
        if remark:
            screen = replace(screen, content=f"⚠️ {escape(remark)}\n{screen.content}")
        on_popup = clicked is not None and clicked.flags.ephemeral
        in_dm = interaction.guild_id is None and not on_popup
        copies = self.copies if in_dm else self._popups
        await self._show(
            interaction, screen, digest, copies, replace=in_dm or on_popup, private=not in_dm
        )
        shown.active_at = self.services.drafts.now()
        self._note_sent(draft)
        seen = [item for item in news_for(draft, self.key) if not item.startswith("turn")]
        shown.announced = sorted({*shown.announced, *seen})
        if in_dm:
            shown.unreachable = False

    def try_dm_again(self) -> None:
        """They may have opened their DMs, or deleted the message."""
        self.shown.unreachable = False
        self.copies.doubt()

    def sending_of(self, turn: int) -> tuple[float, float]:
        """From when and until when the turn was on its way, as behind Discord's limits."""
        return self._sending_took if turn == self._turn_sent else self._sending_so_far()

    def _note_sent(self, draft: Draft) -> None:
        if (at := draft.seat_of(self.key)) is not None and draft.seats[at].turn != self._turn_sent:
            self._turn_sent, self._sending_took = draft.seats[at].turn, self._sending_so_far()

    def _sending_so_far(self) -> tuple[float, float]:
        """An older screen that was still in line counts too, since the turn waits behind it."""
        now = self.services.drafts.now()
        return now - self.services.jobs.running_for(self), now

    async def _deliver(self, draft: Draft) -> bool:
        shown, profile = self.shown, await self.load_profile()
        screen, digest = await self._screen(draft, profile)
        await self._update_popup(screen, digest)
        if draft is not self.draft:
            draft = self.draft
            screen, digest = await self._screen(draft, profile)

        news = news_for(draft, self.key)
        if Status.LOBBY in shown.announced and draft.status is not Status.LOBBY:
            shown.unreachable = False  # The lobby asked them to allow DMs.
        shown.announced = [item for item in shown.announced if item in news]
        untold = [item for item in news if item not in shown.announced]
        wait = self._delay_before_call(draft, untold) if untold else None
        now = self.services.drafts.now()
        hush = time_to_keep_quiet(draft, self.key, profile.quiet_hours, shown.active_at, now)
        notify = wait is not None and wait <= 0 and not hush
        at = draft.seat_of(self.key)
        invited = at is not None and draft.seats[at].invited
        if not (shown.unreachable or invited):
            if hush:
                await self._update_dm_quietly(draft, screen, digest)
            else:
                await self._update_dm(draft, screen, digest, untold if notify else [])
        by_dm = not (shown.unreachable or invited)
        if notify and (by_dm or await self._mention(draft, news, invited)):
            shown.announced = sorted({*shown.announced, *news})
        self._note_sent(draft)
        dm = self.copies.newest
        if hush and (untold or not dm or dm.digest != digest):
            self.refresh_in(hush + 0.001)
            return False
        if wait is not None and not notify:
            self.refresh_in(wait + 0.001)
        return True

    async def _wait_to_make_screen(self) -> None:
        if not (self._made and self._made[0] is self.draft):
            await super()._wait_to_make_screen()

    async def _screen(self, draft: Draft, profile: PersonProfile) -> tuple[Screen, str]:
        """With its digest. The sync after an answer needs the same one again, once."""
        made, self._made = self._made, None
        if made is None or made[0] is not draft or made[1] is not profile:
            view = draft.view(self.key)
            if view.seat and view.seat.focus.filter:  # It may have a whole list to search.
                screen = await asyncio.to_thread(private_screen, view, profile)
            else:
                screen = private_screen(view, profile)
            made = (draft, profile, screen, screen.digest())
            self._made = made if self._answering else None
        return made[2:]

    def _delay_before_call(self, draft: Draft, untold: list[str]) -> float:
        """Seconds until the player is notified. One who was just active may notice unaided."""
        if not all(item.startswith("turn") for item in untold):
            return 0
        seat = draft.seats[draft.own_seat(self.key)]
        active_at = max(self.shown.active_at, self.services.sender.overload.pressed_at(self.key))
        if seat.asked_at - active_at >= AWAY_AFTER:
            return 0
        quiet: float = AWAY_AFTER
        if seat.deadline is not None:
            quiet = min(quiet, (seat.deadline - seat.asked_at) * 2 / 3)
        return max(active_at, seat.asked_at) + quiet - self.services.drafts.now()

    async def _update_popup(self, screen: Screen, digest: str) -> None:
        """Only the one that they used last: Discord does not say which they have dismissed."""
        idle = sorted((c for c in self._popups.values() if not c.edits), key=lambda c: c.touched)
        for earlier in idle[:-1]:
            del self._popups[earlier.message_id]
        behind = idle and idle[-1].token and idle[-1].digest != digest
        if behind and not await self._edit_by_token(idle[-1], screen, digest):
            self.shown.active_at = 0  # So that they are called at once.

    async def _update_dm(self, draft: Draft, screen: Screen, digest: str, tell: list[str]) -> None:
        dm = self.copies.newest
        if dm and dm.digest == digest and not tell:
            return
        # A nudge is taken away when they act, so what they need not act on gets a message.
        may_nudge = dm and dm.token and draft.in_play and self.services.settings.follow_ups
        try:
            stands = dm and (may_nudge or not tell) and await self._edit_dm(dm, screen, digest)
            if dm and stands and (not tell or await self._send_nudge(dm, screen, tell)):
                return
            if self.key in draft.players:
                channel_id = dm.channel_id if dm else await self._dm_channel()
                sent = await self.services.sender.post(channel_id, screen, once=self.once(digest))
                self.copies.note(channel_id, sent, digest)
            elif dm:
                dm.digest = digest  # It is gone, and someone who has left needs no other.
        except discord.HTTPException as error:
            refused_again = error.status in (400, 403, 404) and self._failures >= 2
            if error.code not in _DMS_CLOSED and not refused_again:
                raise
            self.shown.unreachable = True

    async def _update_dm_quietly(self, draft: Draft, screen: Screen, digest: str) -> None:
        """Someone who joins a lobby is up, and needs a message for their cards to appear in."""
        if dm := self.copies.newest:
            with suppress(discord.Forbidden, discord.NotFound):  # It is dealt with afterwards.
                await self._edit_dm(dm, screen, digest)
        elif draft.status is Status.LOBBY:
            await self._update_dm(draft, replace(screen, silent=True), digest, [])
            self.shown.announced = [] if self.shown.unreachable else news_for(draft, self.key)

    async def _edit_dm(self, dm: Copy, screen: Screen, digest: str) -> bool:
        """False if only a new message will do."""
        if dm.digest == digest or await self._edit_by_token(dm, screen, digest):
            return True
        with dm.editing(digest):
            if await self.services.sender.edit(dm.channel_id, dm.message_id, screen):
                return True
            if not self.resuming:
                dm.digest = UNKNOWN
        return self.resuming

    async def _edit_by_token(self, copy: Copy, screen: Screen, digest: str) -> bool:
        if token := copy.token:
            with suppress(*DISCORD_TROUBLE), copy.editing(digest):
                await token.edit(await self.services.sender.prepare(screen))
                return True
            if copy.reply is token:
                copy.reply = None
        return False

    async def _send_nudge(self, dm: Copy, screen: Screen, news: list[str]) -> bool:
        """A follow-up is shown as a reply to the clicked message, so that message must stay."""
        if (token := dm.token) is None:
            return False
        line = Payload(Screen(f"{NUDGE_MARK} {screen.content}"))
        try:
            nudge = await token.follow_up(line, private=False)
        except DISCORD_TROUBLE:
            return False
        await self._delete_nudge(dm)
        self._nudge, self.shown.nudge_id, self.shown.nudged_for = nudge, nudge.message_id, news
        return True

    async def _delete_nudge(self, dm: Copy) -> None:
        if nudge_id := self.shown.nudge_id:
            await self._delete(Copy(dm.channel_id, nudge_id, reply=self._nudge))
            self._nudge, self.shown.nudge_id, self.shown.nudged_for = None, None, []

    async def _delete_outdated(self) -> None:
        """The nudge goes first, so that it never replies to a deleted message."""
        shown = self.shown
        if shown.nudge_id and (dm := self.copies.newest):
            still_news = set(shown.nudged_for) <= set(news_for(self.draft, self.key))
            if not still_news or dm.touched > shown.nudge_id or len(self.copies) > 1:
                await self._delete_nudge(dm)
        await super()._delete_outdated()

    async def _dm_channel(self) -> int:
        if known := (await self.load_profile()).dm_channel_id:
            return known
        channel_id = await self.services.sender.open_dm(self.key)
        if not self._group.closed:  # They may have erased their data meanwhile.
            await self.services.profiles.change_person(self.key, dm_channel_id=channel_id)
        return channel_id

    async def _mention(self, draft: Draft, news: list[str], invited: bool) -> bool:
        """Calls the player in the channel instead. False if that is closed to the bot too."""
        title = f"**{escape(draft.title)}**"
        button = Button("My cards", control_id("draft", "mine", draft.id), BLUE)
        if any(item.startswith(READY_CHECK) for item in news):
            text = f"{title} is full. Press **I'm here** to keep your seat."
            button = Button("I'm here", control_id("ready", "here", draft.id), BLUE)
        elif invited and not draft.ended:
            text = f"you have been given a seat in {title}. Press **My cards** to take it."
        elif draft.status is Status.LOBBY:
            text = (
                f"I cannot DM you, so for {title} I will call you here, and **My cards** will show "
                "you your cards in private. To get DMs, allow them from this server's members."
            )
        elif any(item.startswith("turn") for item in news):
            text = f"it is your turn in {title}."
        else:
            text = f"{title} is {draft.status}." if draft.ended else f"you have news in {title}."
        screen = Screen(f"<@{self.key}>, {text}", rows=[[button]], pings=[self.key], urgent=True)
        old = self.shown.mention_id
        with suppress(discord.Forbidden, discord.NotFound):  # The board tells the host of this.
            self.shown.mention_id = await self.services.sender.post(
                draft.channel_id, screen, once=self.once(news, old)
            )
            await self.services.sender.delete(draft.channel_id, old)
        return self.shown.mention_id != old
