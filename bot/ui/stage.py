"""Getting a screen in front of someone: its picture painted, and its call paced."""

import asyncio
import logging
from collections import deque

import discord

from bot.settings import Settings
from bot.ui.payload import Payload
from bot.ui.pictures.painter import Painter
from bot.ui.replies import Reply, patiently, respond
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

# Past this, a click is acknowledged first and its picture follows.
_PICTURE_PATIENCE = 0.15


class Pacer:
    """Lets through so many calls in any one second, in order. Zero means no limit."""

    def __init__(self, per_second: int) -> None:
        self._recent: deque[float] = deque(maxlen=per_second)
        self._line = asyncio.Lock()

    async def wait(self) -> None:
        if not self._recent.maxlen:
            return
        clock = asyncio.get_running_loop().time
        async with self._line:
            if len(self._recent) == self._recent.maxlen:
                await asyncio.sleep(self._recent[0] + 1 - clock())
            self._recent.append(clock())


class Stage:
    def __init__(self, client: discord.Client, settings: Settings) -> None:
        self.client = client
        self.painter = Painter(settings)
        # discord.py reacts to the global limit only after breaking it.
        self.pacer = Pacer(settings.calls_per_second)
        self._pictures = settings.pictures

    async def prepare(self, screen: Screen) -> Payload:
        if not (screen.scene and self._pictures):
            return Payload(screen)
        try:
            return Payload(screen, await self.painter.paint(screen.scene))
        except Exception:
            log.exception("A picture failed, so its message goes without")
            return Payload(screen)

    async def show(
        self,
        interaction: discord.Interaction,
        screen: Screen,
        *,
        replace: bool = False,
        private: bool = True,
    ) -> Reply:
        """Answers an interaction: in place of the clicked message, or with a new one."""
        payload = Payload(screen)
        if screen.scene and self._pictures:
            painting = self.prepare(screen)
            payload = await patiently(
                interaction, painting, seconds=_PICTURE_PATIENCE, private=private
            )
        return await respond(interaction, payload, replace=replace, private=private)

    async def post(self, channel_id: int, screen: Screen, *, nonce: str | None = None) -> int:
        """Sends a message and gives its id. For some minutes, a repeated nonce posts nothing."""
        payload = await self.prepare(screen)
        await self.pacer.wait()
        channel = self.client.get_partial_messageable(channel_id)
        return (await channel.send(**payload.to_send(), nonce=nonce)).id  # type: ignore[arg-type]

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        payload = await self.prepare(screen)
        await self.pacer.wait()
        await self._message(channel_id, message_id).edit(**payload.to_edit())

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self.pacer.wait()
        await self._message(channel_id, message_id).delete()

    async def open_dm(self, user_id: int) -> int:
        await self.pacer.wait()
        return (await self.client.create_dm(discord.Object(user_id))).id

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
