"""What lies on top of a card: its number, a price, the marker. None relies on colour alone."""

from functools import lru_cache

from PIL import Image

from bot.ui.pictures.brushes import figure, panel, rounded
from bot.ui.pictures.lettering import Box, Pen, scrub, width_of
from bot.ui.pictures.palette import BLACK, GOLD, INK, RED, SKY, TABLE, WHITE, Colour
from bot.ui.pictures.scene import Mark

TAG_HEIGHT = 32


@lru_cache(maxsize=256)
def tag(text: str, fill: Colour, colour: Colour = INK, widest: int = 180) -> Image.Image:
    """A few words on a rounded label, with transparent corners."""
    width = min(widest, round(width_of(scrub(text[:60]), 26, "Bold")) + 16)
    image = Image.new("RGB", (width, TAG_HEIGHT), fill)
    Pen(26, 16, "Bold", colour, centred=True).write(image, (4, 0, width - 8, TAG_HEIGHT), text)
    panel(image, (0, 0, width, TAG_HEIGHT), TABLE, 8, line=2)
    image.putalpha(rounded(width, TAG_HEIGHT, 8))
    return image


def stick(image: Image.Image, label: Image.Image, box: Box, across: float, down: float) -> None:
    """Places a label in a box: 0 is the left or the top, and 1 the right or the bottom."""
    left, top, width, height = box
    x, y = left + (width - label.width) * across, top + (height - label.height) * down
    image.paste(label, (round(x), round(y)), label)


def draw_mark(image: Image.Image, box: Box, mark: Mark) -> None:
    left, top, width, height = box
    strip = height <= TAG_HEIGHT
    if mark.barred:
        image.paste(TABLE, (left, top), _veil(width, height))
    if mark.chosen:
        _frame(image, box, GOLD)
    corner = box if strip else (left, top - 3, width + 3, height)
    if mark.number is not None:
        fill, colour = (GOLD, INK) if mark.chosen else (BLACK, WHITE)
        badge = tag(f"#{mark.number}", fill, colour)
        # A narrow card has no free corner at the top.
        stick(image, badge, corner, 1, 1 if width < 150 and height > width else 0)
        left -= badge.width * strip
    if mark.chosen or mark.barred:
        side = 29 if strip else 44 if width >= 150 else 34
        x = (
            left + width - side - 2
            if strip
            else left + 4
            if width < 150
            else left + width - side - 4
        )
        y = top + 2 if strip else top + height - side - 4
        image.paste(sign := _sign(side, mark.chosen), (x, y), sign)


def draw_marker(image: Image.Image, box: Box) -> None:
    left, top, width, height = box
    _frame(image, box, SKY)
    label = tag("Marker", SKY, widest=width)
    if height <= TAG_HEIGHT:
        stick(image, label, box, 1, 0.5)
    elif width < 150:
        stick(image, label, box, 0.5, 0.7)
    else:
        stick(image, label, (left, top + 4, width, height), 0.5, 0)


def _frame(image: Image.Image, box: Box, colour: Colour) -> None:
    left, top, width, height = box
    panel(image, (left - 4, top - 4, width + 8, height + 8), colour, 13, line=6)


@lru_cache(maxsize=16)
def _veil(width: int, height: int) -> Image.Image:
    return rounded(width, height, min(10, height // 6)).point(lambda value: value * 2 // 5)


@lru_cache(maxsize=8)
def _sign(side: int, chosen: bool) -> Image.Image:
    """A tick, or a no-entry sign."""
    image = Image.new("RGB", (side, side), GOLD if chosen else RED)
    if chosen:
        figure(image, "tick", side // 5, side // 5, side * 3 // 5, INK)
    else:
        image.paste(WHITE, (side // 5, side * 2 // 5, side - side // 5, side - side * 2 // 5))
    panel(image, (0, 0, side, side), TABLE, side // 2, line=2)
    image.putalpha(rounded(side, side, side // 2))
    return image
