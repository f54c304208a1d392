"""Keeping one player's private view current, and notifying them when it matters.

Edits do not notify. So a player who is at the keyboard sees one message change in place, and one
who is away, or lets a prompt sit, gets a new message.
"""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.drafts.draft import Draft, Status
from bot.storage.database import StorageFailure
from bot.storage.profiles import PersonProfile
from bot.ui.delivery.audience import Audience
from bot.ui.delivery.room import Room
from bot.ui.replies import DISCORD_TROUBLE, Reply
from bot.ui.screen import BLUE, Button, Screen, control_id
from bot.ui.screens.private import private_screen
from bot.ui.text import escape

AWAY_AFTER = 60
_DMS_CLOSED = (50007, 50278, 20026, 40004)


def news_for(draft: Draft, user_id: int) -> list[str]:
    """Everything in this state that deserves a notification, each under a name of its own."""
    at = draft.seat_of(user_id)
    if at is None or draft.paused:
        return []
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


class Inbox(Audience):
    def __init__(self, room: Room, user_id: int) -> None:
        super().__init__(room, user_id)
        self.profile: PersonProfile | None = None
        self._dm: Reply | None = None  # The DM, while a token for it lasts.
        self._popup: Reply | None = None  # The private reply that My cards opened.
        self._popup_digest = ""
        self._made: tuple[Draft, PersonProfile, Screen, str] | None = None

    async def load_profile(self) -> PersonProfile:
        if self.profile is None:
            profile = await self.wiring.profiles.person(self.key)
            pictures = profile.pictures and self.wiring.settings.pictures
            self.profile = profile.model_copy(update={"pictures": pictures})
        return self.profile

    async def answer(self, interaction: discord.Interaction, remark: str = "") -> None:
        """Shows the view in answer to a click or a command. Call it inside `answering`."""
        profile = await self.load_profile()
        draft, shown, clicked = self.draft, self.shown, interaction.message
        screen, digest = self._screen(draft, profile)
        if remark:
            screen = replace(screen, content=f"⚠️ {escape(remark)}\n{screen.content}")
        on_popup = clicked is not None and clicked.flags.ephemeral
        in_dm = interaction.guild_id is None and not on_popup
        reply = await self.wiring.stage.show(
            interaction, screen, replace=in_dm or on_popup, private=not in_dm
        )
        shown.active_at = self.wiring.drafts.now()
        seen = [item for item in news_for(draft, self.key) if not item.startswith("turn")]
        shown.announced = list({*seen, *shown.announced} & {*news_for(draft, self.key)})
        if not in_dm:
            self._popup, self._popup_digest = reply, digest
            return
        superseded = shown.message_id
        shown.channel_id, shown.message_id = interaction.channel_id, reply.message_id
        self._dm, shown.digest, shown.unreachable = reply, digest, False
        if superseded != reply.message_id:
            await self.wiring.stage.delete(shown.channel_id, superseded)

    def try_dm_again(self) -> None:
        """They may have opened their DMs, or deleted the message."""
        self.shown.unreachable, self.shown.digest = False, ""

    async def _deliver(self, draft: Draft) -> bool:
        shown = self.shown
        screen, digest = self._screen(draft, await self.load_profile())
        await self._update_popup(screen, digest)

        news = news_for(draft, self.key)
        if Status.LOBBY in shown.announced and draft.status is not Status.LOBBY:
            shown.unreachable = False  # The lobby asked them to allow DMs.
        shown.announced = [item for item in shown.announced if item in news]
        untold = [item for item in news if item not in shown.announced]
        wait = self._patience(draft, untold) if untold else None
        notify = wait is not None and wait <= 0
        at = draft.seat_of(self.key)
        invited = at is not None and draft.seats[at].invited
        if not (shown.unreachable or invited):
            await self._update_dm(screen, digest, notify=notify, seated=at is not None)
        if notify:
            if not (shown.unreachable or invited) or await self._mention(draft, news, invited):
                shown.announced = news
        elif wait is not None:
            self.refresh_in(wait + 0.001)
        return True

    def _screen(self, draft: Draft, profile: PersonProfile) -> tuple[Screen, str]:
        """With its digest. The catch-up after an answer needs the same one again, once."""
        made, self._made = self._made, None
        if made is None or made[0] is not draft or made[1] is not profile:
            screen = private_screen(draft, self.key, profile)
            made = (draft, profile, screen, screen.digest())
            self._made = made if self._answering else None
        return made[2:]

    def _patience(self, draft: Draft, untold: list[str]) -> float:
        """How much longer the player may be trusted to have noticed by themselves."""
        if not all(item.startswith("turn") for item in untold):
            return 0
        seat, active_at = draft.seats[draft.own_seat(self.key)], self.shown.active_at
        if seat.asked_at - active_at >= AWAY_AFTER:
            return 0
        quiet: float = AWAY_AFTER
        if seat.deadline is not None:
            quiet = min(quiet, (seat.deadline - seat.asked_at) * 2 / 3)
        return max(active_at, seat.asked_at) + quiet - self.wiring.drafts.now()

    async def _update_popup(self, screen: Screen, digest: str) -> None:
        popup = self._popup
        if popup and popup.alive and digest != self._popup_digest:
            self._popup_digest = digest
            try:
                await popup.edit(await self.wiring.stage.prepare(screen))
                if self._popup is not popup:  # An answer crossed, and either may have landed last.
                    self._popup_digest = ""
            except DISCORD_TROUBLE:
                self._popup, self.shown.active_at = None, 0

    async def _update_dm(self, screen: Screen, digest: str, *, notify: bool, seated: bool) -> None:
        shown = self.shown
        if shown.message_id and digest == shown.digest and not notify:
            return
        try:
            edited = not notify and await self._edit(screen)
            if not edited and seated:
                await self._send(screen, digest)
            shown.digest = digest
        except discord.HTTPException as error:
            refused_again = error.status in (400, 403, 404) and self._failures >= 2
            if error.code not in _DMS_CLOSED and not refused_again:
                raise
            shown.unreachable = True

    async def _edit(self, screen: Screen) -> bool:
        """False if there is no message to edit."""
        stage, shown = self.wiring.stage, self.shown
        if self._dm and self._dm.alive:
            with suppress(*DISCORD_TROUBLE):
                await self._dm.edit(await stage.prepare(screen))
                return True
        self._dm = None
        return await stage.edit(shown.channel_id, shown.message_id, screen)

    async def _send(self, screen: Screen, digest: str) -> None:
        """A new message takes the place of the old, so that the DM holds one for each draft."""
        stage, shown = self.wiring.stage, self.shown
        old_id, old = shown.message_id, self._dm if self._dm and self._dm.alive else None
        sent = None
        if old and self.wiring.settings.follow_ups:
            with suppress(*DISCORD_TROUBLE):
                sent = await old.follow_up(await stage.prepare(screen), private=False)
        if sent:
            new_id = sent.message_id
        else:
            shown.channel_id = shown.channel_id or await self._dm_channel()
            new_id = await stage.post(shown.channel_id, screen, once=self.once(digest))
        self._dm, shown.message_id = sent, new_id
        with suppress(StorageFailure):  # `_catch_up` saves again; a repeat would notify again.
            await self.save()
        if old:
            with suppress(*DISCORD_TROUBLE):
                await old.delete()
        else:
            await self.wiring.stage.delete(shown.channel_id, old_id)

    async def _dm_channel(self) -> int:
        if known := (await self.load_profile()).dm_channel_id:
            return known
        channel_id = await self.wiring.stage.open_dm(self.key)
        if not self._room.closed:  # They may have erased their data meanwhile.
            await self.wiring.profiles.change_person(self.key, dm_channel_id=channel_id)
        return channel_id

    async def _mention(self, draft: Draft, news: list[str], invited: bool) -> bool:
        """Calls the player in the channel instead. False if that is closed to the bot too."""
        title = f"**{escape(draft.title)}**"
        if invited and not draft.ended:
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
        button = Button("My cards", control_id("draft", "mine", draft.id), BLUE)
        screen = Screen(f"<@{self.key}>, {text}", rows=[[button]], pings=[self.key])
        old = self.shown.mention_id
        with suppress(discord.Forbidden, discord.NotFound):  # The board tells the host of this.
            self.shown.mention_id = await self.wiring.stage.post(
                draft.channel_id, screen, once=self.once(news, old)
            )
            await self.wiring.stage.delete(draft.channel_id, old)
        return self.shown.mention_id != old
