"""Getting a screen in front of someone: its picture painted, and its call paced."""

import asyncio
import hashlib
import logging
import secrets
from collections import deque
from contextlib import suppress

import discord

from bot.overload import Overload
from bot.settings import Settings
from bot.ui.messages import calls
from bot.ui.messages.payload import Payload
from bot.ui.messages.replies import DISCORD_TROUBLE, Reply, patiently, respond
from bot.ui.messages.screen import Screen
from bot.ui.pictures.painter import Painter

log = logging.getLogger(__name__)

# Past this, a click is acknowledged first and its picture follows.
_PICTURE_PATIENCE = 0.15
# With this many pictures waiting, a message goes as text rather than late.
_LONGEST_QUEUE = 24
_NEXT_UP = 64
_NEW_DMS_A_SECOND = 4
_NOT_EDITABLE = (10008, 30046, 50083)  # Deleted, edited too often for its age, or archived.


class Pacer:
    """Lets through so many calls in any one second, in order. Zero means no limit."""

    def __init__(self, per_second: int) -> None:
        self._recent: deque[float] = deque(maxlen=per_second)
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        if not self._recent.maxlen:
            return
        clock = asyncio.get_running_loop().time
        async with self._lock:
            if len(self._recent) == self._recent.maxlen:
                await asyncio.sleep(self._recent[0] + 1 - clock())
            self._recent.append(clock())


class Sender:
    def __init__(self, client: discord.Client, settings: Settings, overload: Overload) -> None:
        self.client = client
        self.overload = overload
        self.painter = Painter(settings)
        # discord.py reacts to the global limit only after breaking it.
        self.pacer = Pacer(settings.calls_per_second)
        # Discord takes a burst of new DMs for spam.
        self._first_contacts = Pacer(min(settings.calls_per_second, _NEW_DMS_A_SECOND))
        # Calls further back wait without their pictures, since there may be thousands.
        self._next_up = asyncio.Semaphore(_NEXT_UP)
        self._pictures = settings.pictures
        self._painting = 0

    async def prepare(self, screen: Screen) -> Payload:
        return self._without_drawing(screen) or await self._draw(screen)

    async def _prepare_in_turn(self, screen: Screen) -> Payload:
        async with self._next_up:
            payload = await self.prepare(screen)
            await self.pacer.wait()
        return payload

    def _without_drawing(self, screen: Screen) -> Payload | None:
        """None if it has a picture to be drawn, and there is time for that."""
        if not (screen.scene and self._pictures):
            return Payload(screen)
        link = self.painter.link_for(screen.scene)
        if link or self.overload.active:
            return Payload(screen, link)
        picture = self.painter.paint_at_once(screen.scene)
        return Payload(screen, picture) if picture or self._painting >= _LONGEST_QUEUE else None

    async def _draw(self, screen: Screen) -> Payload:
        assert screen.scene
        self._painting += 1
        try:
            return Payload(screen, await self.painter.paint(screen.scene))
        except Exception:
            log.exception("A picture failed, so its message goes without")
            return Payload(screen)
        finally:
            self._painting -= 1

    async def show(
        self,
        interaction: discord.Interaction,
        screen: Screen,
        *,
        replace: bool = False,
        private: bool = True,
    ) -> Reply:
        """Answers an interaction: in place of the clicked message, or with a new one."""
        payload = self._without_drawing(screen) or await patiently(
            interaction, self._draw(screen), seconds=_PICTURE_PATIENCE, private=private
        )
        return await respond(interaction, payload, replace=replace, private=private)

    async def post(self, channel_id: int, screen: Screen, *, once: object = None) -> int:
        """Sends a message and gives its id.

        `once` names it in terms that outlive a crash: for some minutes, Discord drops a repeat.
        """
        payload = await self._prepare_in_turn(screen)
        named = secrets.token_bytes() if once is None else repr(once).encode()
        nonce = hashlib.blake2b(named, digest_size=12).hexdigest()
        return await calls.post(self.client, channel_id, payload, nonce)

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> bool:
        """False if only a new message will do. Sending one also wakes an archived thread."""
        payload = await self._prepare_in_turn(screen)
        try:
            await calls.edit(self.client, channel_id, message_id, payload)
        except discord.HTTPException as error:
            if error.code in _NOT_EDITABLE:
                return False
            raise
        return True

    async def delete(self, channel_id: int | None, message_id: int | None) -> None:
        """If it fails, the message does no harm: its buttons are checked against the record."""
        if channel_id and message_id:
            async with self._next_up:
                await self.pacer.wait()
            with suppress(*DISCORD_TROUBLE):
                await self.client.http.delete_message(channel_id, message_id)

    async def warn(self, user_id: int | None, text: str) -> None:
        """Tells a host by DM what cannot be said in their channel, if they can be reached."""
        if user_id is not None:
            with suppress(*DISCORD_TROUBLE):
                await self.post(await self.open_dm(user_id), Screen(text))

    async def open_dm(self, user_id: int) -> int:
        await self._first_contacts.wait()
        await self.pacer.wait()
        return (await self.client.create_dm(discord.Object(user_id))).id
