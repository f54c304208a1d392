"""One card as a tile: its art above a label, a drawn face, or its back.

Art is only ever scaled. Scryfall forbids covering, cropping, stretching or tinting it.
"""

from PIL import Image, ImageDraw, ImageOps

from bot.engine import Card
from bot.games import is_symbol
from bot.ui.pictures import palette, text_box
from bot.ui.pictures.figures import figure, panel, rounded, sheen, wash
from bot.ui.pictures.lettering import Box, Pen, scrub
from bot.ui.pictures.palette import BLACK, INK, PAPER, WHITE, faction_colour, lettering_on, mix
from bot.ui.pictures.sizes import FULL, PLATE, Size

_PAD = 5
_HEAD = 100  # The height of a drawn face's cost, name and faction.
_NUMBER = 48  # The width kept free for the card's number.


def tile(card: Card | None, size: Size, covered: bool, art: Image.Image | None) -> Image.Image:
    """A covered card keeps what matters within `size.peek`."""
    if card is None:
        return finish(back(size.width, size.height))
    if size.is_strip:
        image = _strip(card, size)
    elif is_symbol(card) and size.is_tall:
        image = symbol_face(card, size.width, size.height, covered)
    elif art:
        return _illustrated(card, size, art)
    else:
        image = _drawn(card, size, covered)
    return finish(image, foil=card.foil)


def finish(image: Image.Image, *, foil: bool = False) -> Image.Image:
    """Gives a face its edge, and rounds its corners against the table."""
    radius = min(8, image.height // 6)
    image = sheen(image) if foil else image
    edge = rounded(*image.size, radius, 2).point(lambda value: value // (1 if foil else 5))
    image.paste(WHITE, mask=edge)
    table = Image.new("RGB", image.size, palette.TABLE)
    table.paste(image, mask=rounded(*image.size, radius))
    return table


def scaled(art: Image.Image, width: int, height: int) -> Image.Image:
    """Whole, and as large as fits."""
    return ImageOps.contain(art, (width, height), Image.Resampling.LANCZOS)


def back(width: int, height: int) -> Image.Image:
    image = wash(width, height, palette.CARD_BACK)
    trim = mix(palette.CARD_BACK, WHITE, 0.25)
    draw = ImageDraw.Draw(image)
    for x in range(-height, width, 22):
        for line in ((x, 0, x + height, height), (x + height, 0, x, height)):
            draw.line(line, mix(palette.CARD_BACK, WHITE, 0.07))
    if height > 50:
        panel(image, (7, 7, width - 14, height - 14), trim, 6, line=2)
    side = min(width, height) // 2
    for span, colour in ((side, trim), (side * 2 // 3, palette.CARD_BACK), (side // 3, trim)):
        figure(image, "diamond", (width - span) // 2, (height - span) // 2, span, colour)
    return image


def symbol_face(card: Card, width: int, height: int, covered: bool = False) -> Image.Image:
    colour = palette.symbol_colour(card.faction)
    image = Image.new("RGB", (width, height), mix(WHITE, colour, 0.1))
    unit = width / 100
    pad, index = round(7 * unit), round(30 * unit)
    number = "" if card.cost is None else str(card.cost)
    Pen(33 * unit, 20 * unit, "Bold", INK).write(image, (pad, pad // 3, width // 2, index), number)
    corner = round(24 * unit)
    figure(image, card.type.casefold(), round(44 * unit), round(5 * unit), corner, colour)
    Pen(20 * unit, 14 * unit, "Bold", mix(colour, BLACK, 0.4)).write(
        image, (pad, round(29 * unit), width - 2 * pad, round(22 * unit)), card.faction
    )
    if not covered:
        top = round(54 * unit)
        side = min(width - 2 * pad, height - top - pad)
        figure(image, card.type.casefold(), (width - side) // 2, top, side, colour)
    return image


def coin(image: Image.Image, card: Card, left: int, top: int, side: int) -> int:
    """Draws the cost, if there is one, and returns the width taken."""
    if card.cost is None:
        return 0
    figure(image, "circle", left - 2, top - 2, side + 4, INK)
    figure(image, "circle", left, top, side, PAPER)
    pen = Pen(side * 0.84, side * 0.4, "Bold", INK, centred=True)
    pen.write(image, (left + 1, top, side - 2, side), str(card.cost))
    return side + side // 6


def _drawn(card: Card, size: Size, covered: bool) -> Image.Image:
    colour = faction_colour(card.faction)
    image, ink = Image.new("RGB", (size.width, size.height), colour), lettering_on(colour)
    scale = max(size.width / FULL.width, 0.7)
    pad, side, line = round(6 * scale), round(28 * scale), round(23 * scale)
    inner = size.width - 2 * pad
    taken = coin(image, card, pad, pad - 1, side)
    has_more = bool(card.stats or card.traits or (card.text and size.is_tall))
    head = round(_HEAD * scale) if has_more else size.height - pad
    if covered:
        _faction_line(image, card, (pad + taken, pad, inner - taken, side), scale)
        name_height = size.peek - pad - side - 2
    else:
        kind = (pad + taken, 2, inner - taken - round(_NUMBER * scale), side + 4)
        Pen(19 * scale, 15 * scale, colour=ink).write(image, kind, card.type.rpartition(" ")[2])
        _faction_line(image, card, (pad, head - line, inner, line), scale)
        name_height = head - line - side - pad + 2
    name = Pen(26 * scale, 18 * scale, "Bold", ink)
    name.write(image, (pad, pad + side - 1, inner, name_height), card.title)
    if has_more and not covered:
        text_box.small(image, card, (3, head + 1, size.width - 6, size.height - head - 4), scale)
    return image


def _illustrated(card: Card, size: Size, art: Image.Image) -> Image.Image:
    """The label is the last `PLATE` pixels. Under landscape art, there is room for the numbers."""
    colour = faction_colour(card.faction)
    image = Image.new("RGB", (size.width, size.height), mix(colour, palette.TABLE, 0.7))
    top, inner = size.height - PLATE, size.width - 2 * _PAD
    image.paste(colour, (0, top + 1, size.width, size.height))
    art = scaled(art, inner, top - _PAD - 1)
    below = _PAD + art.height + 3
    if top - below > 40 and (card.stats or card.text):
        text_box.small(image, card, (_PAD, below, inner, top - below - 2), 1)
    left = _PAD + coin(image, card, _PAD + 1, top + 5, 23)
    for text, fill, width in reversed(_tags(card)):
        _tag(image, (left, top + 6, width, 20), text, fill)
        left += width + 3
    name = Pen(26, 17, "Bold", lettering_on(colour))
    name.write(image, (_PAD, top + 29, inner, PLATE - 29), card.title)
    image = finish(image, foil=card.foil)
    image.paste(art, ((size.width - art.width) // 2, _PAD))  # Last, so that nothing lies on it.
    return image


def _faction_line(image: Image.Image, card: Card, box: Box, scale: float) -> None:
    """The faction's name, with the marks for rarity and foil at the right."""
    left, top, width, height = box
    tall = round(20 * scale)
    for text, fill, wide in _tags(card):
        width -= round(wide * scale) + 3
        place = (left + width + 3, top + (height - tall) // 2, round(wide * scale), tall)
        _tag(image, place, text, fill)
    pen = Pen(21 * scale, 15 * scale, colour=lettering_on(faction_colour(card.faction)))
    pen.write(image, (left, top, width, height), palette.plain_faction(card.faction))


def _tags(card: Card) -> list[tuple[str, palette.Colour, int]]:
    """Each with its colour and width."""
    tags = [(card.rarity[0].upper(), palette.rarity_colour(card.rarity), 20)] if card.rarity else []
    return tags + [("FOIL", WHITE, 40)] * card.foil


def _tag(image: Image.Image, box: Box, text: str, fill: palette.Colour) -> None:
    panel(image, box, fill, 5)
    Pen(box[3] * 0.85, None, "Bold", INK, centred=True).write(image, box, text)


def _strip(card: Card, size: Size) -> Image.Image:
    colour, height = faction_colour(card.faction), size.height
    image, ink = Image.new("RGB", (size.width, height), colour), lettering_on(colour)
    left = 5
    if card.cost is not None:
        image.paste(PAPER, (0, 0, height - 3, height))
        cost = Pen(height * 0.87, 14, "Bold", INK, centred=True)
        cost.write(image, (1, 0, height - 4, height), str(card.cost))
        left += height - 4
    tag = "FOIL" if card.foil else scrub(palette.plain_faction(card.faction))[:3]
    right = size.width - (height + 5 if tag else 4)
    name = Pen(height * 0.8, max(18, height * 0.6), colour=ink)
    name.write(image, (left, 0, right - left, height), card.title)
    small = Pen(height * 0.55, 11, colour=ink, centred=True)
    small.write(image, (right, height // 5, height + 3, height * 2 // 3), tag)
    return image
