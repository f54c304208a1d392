"""Turns scenes into JPEG files, off the event loop."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from bot.cards.art import Art
from bot.engine import Card
from bot.engine.view import faces
from bot.settings import Settings
from bot.ui.pictures.scene import Scene
from bot.ui.pictures.studio import Drawn, Studio


class Painter:
    def __init__(self, settings: Settings) -> None:
        self._enabled = settings.pictures
        self._art = Art(settings)
        self._studio = Studio()
        self._thread = ThreadPoolExecutor(1, "painter")

    async def paint(self, scene: Scene) -> bytes:
        """Never waits for a download: a card whose art is missing gets its drawn face."""
        loop = asyncio.get_running_loop()
        picture, missing = await loop.run_in_executor(self._thread, self._draw, scene)
        self._art.want(missing, urgent=True)
        return picture

    def prefetch(self, cards: Iterable[Card]) -> None:
        """Starts downloading the cards' art, and returns at once."""
        if self._enabled:
            self._art.want(card.image_url for card in cards)

    async def close(self) -> None:
        await self._art.close()
        await asyncio.to_thread(self._thread.shutdown)
        self._studio.close()

    def _draw(self, scene: Scene) -> Drawn:
        cards = [*scene.spotlight, *(card for area in scene.areas for card in faces(area.cards))]
        files = self._art.files(card.image_url for card in cards if card and card.image_url)
        picture, missing = self._studio.draw(scene, files)
        for unreadable in files.keys() & missing:
            self._art.discard(unreadable)
        return picture, missing
