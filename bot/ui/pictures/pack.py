"""A numbered pack of cards with art, which is the picture that nearly every pick needs.

Its heading, its numbers and each of its cards are drawn and compressed once. A picture is then
only joined from those parts, which is quick enough for the event loop.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from PIL import Image

from bot.engine import Card, Shape
from bot.engine.values import value
from bot.ui.pictures import faces
from bot.ui.pictures.jpeg import STRIP_HEIGHT, STRIP_WIDTH, Strips, to_file, to_strips
from bot.ui.pictures.lettering import headline
from bot.ui.pictures.marks import TAG_HEIGHT, place_label, tag
from bot.ui.pictures.palette import BLACK, TABLE, WHITE
from bot.ui.pictures.scene import Scene
from bot.ui.pictures.sizes import GAP, NARROW, PLATE
from bot.ui.pictures.tiles import Tiles

_WIDTH, _HEIGHT = 3 * STRIP_WIDTH, 16 * STRIP_HEIGHT  # Of a card, with the gap round it.
_CARD = NARROW._replace(width=_WIDTH - GAP)
_NUMBER_LINE = ceil((_CARD.height - PLATE) / STRIP_HEIGHT)  # The first that is under the art.
_CARD_TOP = _NUMBER_LINE * STRIP_HEIGHT - (_CARD.height - PLATE)
_HEADING = 3 * STRIP_HEIGHT
_COLUMNS = range(3, 7)
_SHORT_HEADING = 32  # Letters. It fits the narrowest picture, so it is drawn once for all.


class Heading(NamedTuple):
    title: str
    note: str
    columns: int


Part = Card | int | Heading


@value
class Pack:
    columns: int
    heading: Heading
    cards: Sequence[Card]
    numbers: Sequence[int]

    @property
    def parts(self) -> list[Part]:
        return [self.heading, *self.cards, *self.numbers]

    def join(self, drawn: Sequence[Strips]) -> bytes:
        """As a JPEG file. `drawn` are its `parts`, in order."""
        heading, count, columns = drawn[0], len(self.cards), self.columns
        cards = list(map(_numbered, drawn[1 : count + 1], drawn[count + 1 :]))
        cards += [_blank(1, _HEIGHT)] * (-count % columns)
        top = [heading, _blank(columns - self.heading.columns, _HEADING)]
        return to_file([top, *(cards[at : at + columns] for at in range(0, count, columns))])


def as_pack(scene: Scene) -> Pack | None:
    """None if the scene shows anything more, or else, or does not fit a square."""
    if len(scene.areas) != 1 or scene.spotlight:
        return None
    [area] = scene.areas
    if area.shape is not Shape.ROW or area.captions or area.marker is not None:
        return None
    cards, numbers = [], []
    for slot in area.cards:
        card, mark = (slot.card, scene.marks.get(slot.ref)) if slot else (None, None)
        if not (card and card.image_url and mark and mark.number) or mark.chosen or mark.barred:
            return None
        cards.append(card)
        numbers.append(mark.number)
    for columns in _COLUMNS if cards else ():
        if _HEADING + ceil(len(cards) / columns) * _HEIGHT <= columns * _WIDTH:
            spans = _COLUMNS[0] if len(area.title + area.note) <= _SHORT_HEADING else columns
            return Pack(columns, Heading(area.title, area.note, spans), cards, numbers)
    return None


def draw_parts(parts: Sequence[Part], tiles: Tiles) -> Mapping[Part, Strips] | None:
    """None if some art cannot be read."""
    try:
        return {part: to_strips(_drawn(part, tiles)) for part in parts}
    except OSError:
        return None


def _drawn(part: Part, tiles: Tiles) -> Image.Image:
    if isinstance(part, Card):
        image = Image.new("RGB", (_WIDTH, _HEIGHT), TABLE)
        face = faces.tile(part, _CARD, False, tiles.load(part.image_url))
        image.paste(face, (GAP // 2, _CARD_TOP))
    elif isinstance(part, Heading):
        image = Image.new("RGB", (part.columns * _WIDTH, _HEADING), TABLE)
        image.paste(headline(part.title, part.note, image.width - 2 * GAP, 33), (GAP, GAP))
    else:
        image = Image.new("RGB", (STRIP_WIDTH, 2 * STRIP_HEIGHT), TABLE)
        label = tag(f"#{part}", BLACK, WHITE, STRIP_WIDTH)
        place_label(image, label, (0, 2, STRIP_WIDTH, TAG_HEIGHT), 0.5, 0)
    return image


def _numbered(card: Strips, number: Strips) -> Strips:
    lines = list(card)
    for at, [strip] in enumerate(number, _NUMBER_LINE):
        lines[at] = [*lines[at][:-1], strip]
    return lines


@cache
def _blank(columns: int, height: int) -> Strips:
    [[strip]] = to_strips(Image.new("RGB", (STRIP_WIDTH, STRIP_HEIGHT), TABLE))
    return [[strip] * (columns * _WIDTH // STRIP_WIDTH)] * (height // STRIP_HEIGHT)
