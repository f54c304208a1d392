"""Catching an evening's messages up with what they should be."""

import hashlib
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.nights import course
from bot.nights.night import Evening, Night, Phase, Post
from bot.nights.service import Nights
from bot.ui.app import App
from bot.ui.delivery.audience import UNKNOWN_MESSAGE
from bot.ui.nights.posts import Wanted, wanted_posts
from bot.ui.replies import DISCORD_TROUBLE
from bot.ui.screen import Screen
from bot.ui.text import escape

log = logging.getLogger(__name__)

_UNEDITABLE = (UNKNOWN_MESSAGE, 30046, 50083)  # Deleted, too old, or in an archived thread.
_CHANNEL_TROUBLE = (10003, 50001, 50013, 160005)  # Deleted, hidden, forbidden or locked.


class Herald:
    def __init__(self, app: App, nights: Nights) -> None:
        self._app = app
        self._nights = nights

    async def catch_up(self, night: Night, evening: Evening) -> bool:
        """False if a message that is kept current has no channel to go to."""
        drafts = await self._nights.drafts_of(evening)
        outline = await self._nights.describe(night) if evening.phase is Phase.SIGN_UP else ""
        wanted = list(wanted_posts(night, evening, drafts, outline, self._app.drafts.now()))
        for each in wanted:
            try:
                await self._show(night, evening, each)
            except discord.HTTPException as error:
                if error.code not in _CHANNEL_TROUBLE:
                    raise
                if each.channel_id == evening.channel_id:
                    await self._report_trouble(night, evening)
                    return False
                await self._record(night, evening, each, Post(each.channel_id, 0, ""))
        for key in evening.posts.keys() - {each.key for each in wanted}:
            await self._remove(night, evening, key)
        return True

    async def _show(self, night: Night, evening: Evening, wanted: Wanted) -> None:
        old, screen = evening.posts.get(wanted.key), wanted.screen
        digest = screen.digest()
        if old and (old.digest == digest or not wanted.live):
            return
        if old and await self._edit(old, screen):
            await self._record(night, evening, wanted, replace(old, digest=digest))
            return
        if old:
            screen = replace(screen, pings=(), role_pings=())
        # The same after a crash, so that Discord drops a message that is sent twice.
        same = repr((night.guild_id, evening.id, wanted.key, old and old.message_id))
        nonce = hashlib.blake2b(same.encode(), digest_size=12).hexdigest()
        message_id = await self._app.stage.post(wanted.channel_id, screen, nonce=nonce)
        await self._record(night, evening, wanted, Post(wanted.channel_id, message_id, digest))
        if old:
            await self._delete(old)

    async def _edit(self, post: Post, screen: Screen) -> bool:
        try:
            await self._app.stage.edit(post.channel_id, post.message_id, screen)
        except discord.HTTPException as error:
            if error.code in _UNEDITABLE:
                return False
            raise
        return True

    async def _record(self, night: Night, evening: Evening, wanted: Wanted, post: Post) -> None:
        async with self._nights.edit(night.id) as saved:
            current = saved.evening(evening.id)
            current.posts[wanted.key], current.unreachable = post, False
            current.role_pinged |= bool(wanted.screen.role_pings)
            is_check = wanted.live and evening.phase is Phase.CHECK
            if is_check and current.moves == evening.moves and not current.check_posted:
                current.check_posted = True
                course.allow_time_to_answer(saved, current, self._app.drafts.now())

    async def _remove(self, night: Night, evening: Evening, key: str) -> None:
        await self._delete(evening.posts[key])
        async with self._nights.edit(night.id) as saved:
            del saved.evening(evening.id).posts[key]

    async def _delete(self, post: Post) -> None:
        """One that stays does no harm: its buttons answer by how things stand."""
        with suppress(*DISCORD_TROUBLE):
            await self._app.stage.delete(post.channel_id, post.message_id)

    async def _report_trouble(self, night: Night, evening: Evening) -> None:
        if evening.unreachable:
            return
        async with self._nights.edit(night.id) as saved:
            saved.evening(evening.id).unreachable = True
        log.warning("Night %d cannot post in its channel", night.id)
        text = (
            f"I cannot post **{escape(night.title)}** in <#{evening.channel_id}>: the channel is "
            "gone, or I lack a permission there. `/setup` in that channel shows what is missing, "
            "and `/night edit` can choose another. Sign-ups are kept."
        )
        if night.host.id is not None:
            with suppress(*DISCORD_TROUBLE):
                stage = self._app.stage
                await stage.post(await stage.open_dm(night.host.id), Screen(text))
