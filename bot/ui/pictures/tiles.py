"""Drawn cards, remembered within a budget of bytes."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeVar

from cachetools import LRUCache
from PIL import Image

from bot.engine import Card
from bot.ui.pictures import faces, spotlight
from bot.ui.pictures.figures import compress
from bot.ui.pictures.sizes import Size

TILE_BYTES = 80_000_000
SPOTLIGHT_BYTES = 32_000_000

T = TypeVar("T")
_Art = Mapping[str, Image.Image]  # By link.


class Tile(NamedTuple):
    image: Image.Image
    has_art: bool


class Tiles:
    def __init__(self) -> None:
        self.art: Mapping[str, str] = {}  # The files for the current picture, by their links.
        self._tiles = LRUCache[Hashable, Tile](TILE_BYTES, _bytes_in)
        self._spotlights = LRUCache[Hashable, bytes](SPOTLIGHT_BYTES, len)

    def tile(self, card: Card | None, size: Size, covered: bool) -> Tile:
        def draw(art: _Art) -> Tile:
            return Tile(faces.tile(card, size, covered, next(iter(art.values()), None)), bool(art))

        links = [card.image_url] if card and size.holds_art and not covered else []
        return self._get(self._tiles, (card, size, covered), links, draw)

    def large(self, card: Card | None, width: int, height: int) -> Image.Image:
        def draw(art: _Art) -> Tile:
            return Tile(spotlight.large(card, width, height, art), bool(art))

        links = card.art_urls if card else []
        return self._get(self._tiles, (card, width, height), links, draw).image

    def alone(self, card: Card | None) -> bytes:
        """The whole picture of one card, as a JPEG file."""
        links = card.art_urls if card else []
        return self._get(
            self._spotlights, card, links, lambda art: compress(spotlight.alone(card, art))
        )

    def load(self, link: str) -> Image.Image:
        with Image.open(self.art[link], formats=["JPEG"]) as image:
            return image.convert("RGB")

    def _get(
        self,
        cache: LRUCache[Hashable, T],
        key: Hashable,
        links: list[str],
        draw: Callable[[_Art], T],
    ) -> T:
        stored = tuple(link for link in links if link in self.art)
        if (drawn := cache.get((key, stored))) is None:
            try:
                art = {link: self.load(link) for link in stored}
            except OSError:  # Deleted or damaged.
                return self._get(cache, key, [], draw)
            drawn = cache[key, stored] = draw(art)
        return drawn


def _bytes_in(tile: Tile) -> int:
    return tile.image.width * tile.image.height * 4
