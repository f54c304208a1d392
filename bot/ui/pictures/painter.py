"""Turns scenes into JPEG files, off the event loop."""

import asyncio
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from cachetools import FIFOCache

from bot.cards.art import Art
from bot.engine import Card, CardList
from bot.engine.view import faces
from bot.settings import Settings
from bot.ui.pictures import drawing
from bot.ui.pictures.jpeg import Strips
from bot.ui.pictures.pack import Pack, Part, as_pack, draw_parts
from bot.ui.pictures.process import DrawingProcess
from bot.ui.pictures.scene import Scene

PART_BYTES = 40_000_000
_SCRYFALL_ART = re.compile(r"https://cards\.scryfall\.io/[\w/-]+\.jpg(\?\d+)?", re.ASCII)


class Painter:
    def __init__(self, settings: Settings) -> None:
        self.downloads = settings.pictures and not settings.offline
        self._links = self.downloads and settings.link_art
        self._built_in_art: set[str] = set()
        self._art = Art(settings)
        self._process = DrawingProcess()
        self._parts = FIFOCache[Part, Strips](PART_BYTES, _bytes_in)  # Only the thread adds any.
        self._thread = ThreadPoolExecutor(1, "painter")

    async def paint(self, scene: Scene) -> bytes:
        """Never asks for a download: a card whose art is missing gets its drawn face."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._draw, scene)

    def paint_at_once(self, scene: Scene) -> bytes | None:
        """A pack whose parts have all been drawn before."""
        pack = as_pack(scene)
        try:
            return pack.join([self._parts[part] for part in pack.parts]) if pack else None
        except KeyError:
            return None

    def link_for(self, scene: Scene) -> str | None:
        """The art of a card that is shown alone, if its host may learn that someone looked at it.

        A list's author may run any other host, and would learn the deal from Discord's requests.
        """
        card = scene.spotlight[0] if len(scene.spotlight) == 1 and not scene.areas else None
        if not (self._links and card) or card.faces:
            return None
        link = card.image_url
        return link if link in self._built_in_art or _SCRYFALL_ART.fullmatch(link) else None

    def prefetch(self, source: CardList, *, built_in: bool = False) -> None:
        """Starts downloading the art of every card that the list can deal, and returns at once."""
        if self.downloads:
            sheets = source.packs.sheets.values() if source.packs else ()
            groups = (source.cards, source.starter, *sheets)
            links = {url for cards in groups for card in cards for url in card.art_urls}
            self._art.want(links)
            if built_in:
                self._built_in_art |= links

    async def close(self) -> None:
        await self._art.close()
        await asyncio.to_thread(self._thread.shutdown)
        self._process.close()

    def _draw(self, scene: Scene) -> bytes:
        if (pack := as_pack(scene)) and (joined := self._draw_pack(pack)):
            return joined
        cards = [*scene.spotlight, *(card for area in scene.areas for card in faces(area.cards))]
        cards += scene.deck.listing.cards if scene.deck else []
        files = self._art.files(url for card in cards if card for url in card.art_urls)
        return self._process.run(drawing.draw, scene, files)

    def _draw_pack(self, pack: Pack) -> bytes | None:
        """None unless all its art is stored."""
        drawn = {part: self._parts[part] for part in pack.parts if part in self._parts}
        if missing := [part for part in dict.fromkeys(pack.parts) if part not in drawn]:
            links = {part.image_url for part in missing if isinstance(part, Card)}
            files = self._art.files(links)
            new = (
                self._process.run(draw_parts, missing, files) if len(files) == len(links) else None
            )
            if new is None:
                return None
            self._parts.update(new)
            drawn.update(new)
        return pack.join([drawn[part] for part in pack.parts])


def _bytes_in(strips: Strips) -> int:
    return sum(map(sys.getsizeof, chain(strips, *strips)))
