"""Turns scenes into JPEG files, off the event loop."""

import asyncio
import re
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

from cachetools import FIFOCache

from bot.cards.art import Art
from bot.engine import Card, CardList
from bot.engine.view import faces
from bot.settings import Settings
from bot.ui.pictures import drawing
from bot.ui.pictures.jpeg import Strips
from bot.ui.pictures.pack import Part, as_pack, draw_parts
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
        self._parts = FIFOCache[Part, Strips](PART_BYTES, _bytes_in)
        self._thread = ThreadPoolExecutor(1, "painter")

    async def paint(self, scene: Scene) -> bytes:
        """Never asks for a download: a card whose art is missing gets its drawn face."""
        if picture := self.paint_at_once(scene):
            return picture
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._thread)
        if pack := as_pack(scene):
            kept = {part: strips for part in pack.parts if (strips := self._parts.get(part))}
            if new := await in_thread(self._draw_parts, [p for p in pack.parts if p not in kept]):
                self._parts.update(new)
                return pack.join([kept.get(part) or new[part] for part in pack.parts])
        return await in_thread(self._draw, scene)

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
        cards = [*scene.spotlight, *(card for area in scene.areas for card in faces(area.cards))]
        cards += scene.deck.listing.cards if scene.deck else []
        files = self._art.files(url for card in cards if card for url in card.art_urls)
        return self._process.run(drawing.draw, scene, files)

    def _draw_parts(self, parts: Sequence[Part]) -> Mapping[Part, Strips] | None:
        """None until all their art is stored."""
        links = {part.image_url for part in parts if isinstance(part, Card)}
        files = self._art.files(links)
        return self._process.run(draw_parts, parts, files) if len(files) == len(links) else None


def _bytes_in(strips: Strips) -> int:
    return sum(map(sys.getsizeof, chain(strips, *strips)))
