"""Draws a whole scene."""

from functools import lru_cache

from PIL import Image

from bot.engine import Shape, count_of
from bot.ui.pictures.card_map import draw_map
from bot.ui.pictures.deck import draw_deck
from bot.ui.pictures.figures import compress, figure, panel, rounded
from bot.ui.pictures.fitting import LABEL_LINE, SIDE_BY_SIDE, Page, Placed, plan, spotlight_grid
from bot.ui.pictures.geometry import CAPTION, HEAP, Block, Spot
from bot.ui.pictures.lettering import Box, Pen, headline
from bot.ui.pictures.marks import draw_frame, draw_mark, draw_marker, labels_of, place_label, tag
from bot.ui.pictures.palette import (
    BLACK,
    CARD_BACK,
    GOLD,
    MUTED,
    OUTLINE,
    PAPER,
    SKY,
    TABLE,
    WHITE,
    Colour,
    faction_colour,
    mix,
)
from bot.ui.pictures.pick_grid import draw_grid
from bot.ui.pictures.scene import Scene
from bot.ui.pictures.sizes import GAP, MARGIN, PLATE
from bot.ui.pictures.tiles import Tiles


def draw(scene: Scene, tiles: Tiles) -> bytes:
    """As a JPEG file."""
    if scene.deck:
        return draw_deck(scene.deck, tiles)
    if scene.grid:
        return draw_grid(scene.grid)
    if len(scene.spotlight) == 1 and not scene.areas:
        return tiles.alone(scene.spotlight[0])  # Every other click shows one, so it is kept whole.
    return compress(_Drawing(scene, plan(scene), tiles).draw())


class _Drawing:
    def __init__(self, scene: Scene, page: Page, tiles: Tiles) -> None:
        self.scene, self.page, self.tiles = scene, page, tiles
        self.image = Image.new("RGB", (page.width, page.height), TABLE)
        self.room = page.width - 2 * MARGIN
        self._frames: list[tuple[Box, Colour]] = []

    def draw(self) -> Image.Image:
        if self.page.spotlit:
            self._spotlight()
        for placed in self.page.blocks:
            self._heading(placed)
            self._block(placed.block, placed.left, placed.top + placed.heading)
        if self.page.left_out:
            box = (MARGIN, self.page.height - MARGIN - 36, self.room, 36)
            Pen(32, colour=GOLD).write(self.image, box, f"+{self.page.left_out} more not shown")
        return self.image

    def _spotlight(self) -> None:
        columns, _, height = spotlight_grid(self.page.spotlit)
        width = (self.room + GAP) // columns - GAP
        for at, card in enumerate(self.scene.spotlight[: self.page.spotlit]):
            large = self.tiles.large(card, width, height)
            left = MARGIN + at % columns * (width + GAP) + (width - large.width) // 2
            self.image.paste(large, (left, MARGIN + at // columns * (height + GAP)))

    def _heading(self, placed: Placed) -> None:
        block, left, top, height = placed
        title, note = block.area.title, block.area.note
        if block.shape in SIDE_BY_SIDE:
            self.image.paste(_label(title, note, block.width, height), (left, top))
        elif height:
            note = note or ("" if block.area.cards else "empty")
            x, width = left, block.width
            if block.shape is not Shape.ROW and len(title + note) * height > 2 * width:
                x, width = MARGIN, self.room
            self.image.paste(headline(title, note, width, height - 4), (x, top))

    def _block(self, block: Block, left: int, top: int) -> None:
        width, height, _ = block.size
        if block.shape in SIDE_BY_SIDE and not block.spots:
            self._notice((left, top, block.width, block.height), "empty")
            return
        if block.shape is Shape.MAP:
            draw_map(self.image, block, left, top)
            return
        if block.shape is Shape.RING:
            self._track(block, left, top)
        if block.shape is Shape.PILE:
            for depth in range(min(2, len(block.area.cards) - 1), 0, -1):
                edge = mix(CARD_BACK, WHITE, 0.45 - 0.15 * depth)
                x = left + block.spots[0].left + 3 * depth
                panel(self.image, (x, top + depth * HEAP // 2, width - 6 * depth, height), edge)
        boxes = [self._card(block, spot, left + spot.left, top + spot.top) for spot in block.spots]
        while self._frames:  # After the cards, or the next one would hide a part.
            draw_frame(self.image, *self._frames.pop())
        for spot, box in zip(block.spots, boxes, strict=True):
            self._extras(block, spot, box, top + spot.top + height)
        if block.left_out:
            column = len(block.spots) % block.size.across(block.width)
            x = left + column * (width + block.size.gap)
            y = top + block.height - height
            self._notice((x, y, width, height), f"+{block.left_out} more")

    def _card(self, block: Block, spot: Spot, left: int, top: int) -> Box:
        """Returns the part of the card that marks may lie on: what shows of it, less its art."""
        size, slot = block.size, block.area.cards[spot.at]
        mark = self.scene.marks.get(slot.ref) if slot else None
        if mark and size.is_strip:  # Or its number would seem to belong to the next one.
            size = size._replace(width=size.width - GAP)
        whole = (left, top, size.width, size.peek if spot.covered else size.height)
        has_art = False
        if slot is None:
            panel(self.image, whole, OUTLINE, line=2)
        else:
            if mark and slot.card and size.is_strip:  # No corner is free, so it makes way.
                panel(self.image, whole, faction_colour(slot.card.faction), 4)
                taken = sum(label.width for label in labels_of(mark))
                size = size._replace(width=max(size.width // 2, size.width - taken))
            tile, has_art = self.tiles.tile(slot.card, size, spot.covered)
            if block.shape in SIDE_BY_SIDE:
                panel(self.image, (left - 1, top - 3, size.width + 2, min(tile.height, 40)), TABLE)
                self.image.paste(tile, (left, top), rounded(*tile.size, min(8, tile.height // 6)))
            else:
                self.image.paste(tile, (left, top))
        if block.area.marker == spot.at or (mark and mark.chosen):
            self._frames.append((whole, GOLD if mark and mark.chosen else SKY))
        return (left, top + size.height - PLATE, size.width, PLATE) if has_art else whole

    def _extras(self, block: Block, spot: Spot, box: Box, bottom: int) -> None:
        area, slot = block.area, block.area.cards[spot.at]
        left, _, width, _ = box
        under = (left, bottom, width, CAPTION)
        if area.marker == spot.at:
            draw_marker(self.image, box)
        if block.shape is Shape.PILE:
            count = tag(count_of(len(area.cards), "card"), BLACK, WHITE, width)
            place_label(self.image, count, under if slot and slot.card else box, 0.5, 0.5)
        if slot and (mark := self.scene.marks.get(slot.ref)):
            draw_mark(self.image, box, mark)
        if spot.at < len(area.captions) and area.captions[spot.at]:
            caption = tag(area.captions[spot.at], PAPER, widest=width)
            if block.shape in SIDE_BY_SIDE:
                place_label(self.image, caption, box, 1, 1)
            else:
                place_label(self.image, caption, under, 0.5, 1)

    def _track(self, block: Block, left: int, top: int) -> None:
        """A loop inside the ring, with arrows for its direction."""
        inset_x, inset_y = block.size.width + 34, block.size.height + 34
        inset_y += CAPTION * any(block.area.captions)
        width, height = block.width - 2 * inset_x, block.height - 2 * inset_y
        if min(width, height) < 70:
            return
        side = min(width, height, 260)
        x, y = left + (block.width - side) // 2, top + (block.height - side) // 2
        panel(self.image, (x, y, side, side), OUTLINE, side // 2, line=5)
        figure(self.image, "right", x + side // 2 - 16, y - 14, 32, MUTED)
        figure(self.image, "left", x + side // 2 - 16, y + side - 18, 32, MUTED)
        pen = Pen(30, 14, colour=MUTED, centred=True)
        pen.write(self.image, (x + 8, y, side - 16, side), "clockwise")

    def _notice(self, box: Box, text: str) -> None:
        panel(self.image, box, OUTLINE, 6, line=2)
        Pen(26, 18, colour=MUTED, centred=True).write(self.image, box, text)


@lru_cache(maxsize=64)
def _label(title: str, note: str, width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (width, height), TABLE)
    split = height - 4 - LABEL_LINE * bool(note)
    Pen(23, 18, "Bold", centred=True).write(image, (0, 0, width, split), title)
    Pen(23, 16, "", GOLD, centred=True).write(image, (0, split, width, LABEL_LINE), note)
    return image
