"""A pack's picture, which is joined from parts that were compressed earlier."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.engine import Area, Card, CardList, Shape, Slot
from bot.settings import Settings
from bot.ui.pictures import jpeg
from bot.ui.pictures.figures import compress
from bot.ui.pictures.painter import Painter
from bot.ui.pictures.scene import Mark, Scene
from tests.support.web import downloads, picture, serve

COLOURS = [(red, 255, blue) for red in (0, 120, 240) for blue in (0, 50, 100, 150, 200, 250)]
UPRIGHT = (300, 420)


@pytest.fixture
async def table(tmp_path):
    """A painter, and cards whose art it has: one colour for each."""
    async with serve({f"/{at}": picture(c, UPRIGHT) for at, c in enumerate(COLOURS)}) as site:
        painter = Painter(Settings(data_dir=tmp_path, offline=False, joy_source=f"{site.url}/joy"))
        cards = [Card(name=f"Guard {at}", image_url=f"{site.url}/{at}") for at in range(18)]
        painter.prefetch(CardList(name="List", cards=tuple(cards)))
        await downloads()
        yield painter, cards
        await painter.close()


def pack(cards, first=1, marks=(), **more):
    slots = [Slot(card, ref) for ref, card in enumerate(cards)]
    numbers = {ref: Mark(first + ref) for ref in range(len(cards))}
    return Scene([Area("Your pack", slots, **more)], numbers | dict(marks))


def decoded(file):
    return Image.open(BytesIO(file)).convert("RGB")


def art_in(file):
    """The colours of the cards' art, in reading order."""
    image = decoded(file)
    middles = [(x, y) for y in range(140, image.height, 256) for x in range(72, image.width, 144)]
    near = [
        [c for c in COLOURS if all(abs(a - b) < 9 for a, b in zip(c, pixel, strict=True))]
        for pixel in map(image.getpixel, middles)
    ]
    return [colour for found in near for colour in found]


@pytest.mark.parametrize(("across", "down"), [(1, 1), (2, 4), (3, 3), (7, 5)])
def test_joined_parts_give_the_same_pixels_as_one_picture(across, down):
    size = (96 * across, 32 * down)
    whole = Image.frombytes("RGB", size, Random(across).randbytes(size[0] * size[1] * 3))
    bands = [
        [jpeg.to_strips(whole.crop((x, y, x + 96, y + 32))) for x in range(0, size[0], 96)]
        for y in range(0, size[1], 32)
    ]
    assert decoded(jpeg.to_file(bands)).tobytes() == decoded(compress(whole)).tobytes()


async def test_a_pack_of_any_size_shows_its_own_cards_in_order_and_fits_a_square(table):
    painter, cards = table
    for count in range(1, 19):
        order = Random(count).sample(range(18), count)
        file = await painter.paint(pack([cards[at] for at in order]))
        assert art_in(file) == [COLOURS[at] for at in order]
        assert decoded(file).height <= decoded(file).width


async def test_cards_that_were_drawn_for_one_pack_are_ready_for_another(table):
    painter, cards = table
    assert painter.paint_at_once(pack(cards[:3])) is None
    await painter.paint(pack(cards[:3]))
    assert art_in(painter.paint_at_once(pack(cards[2::-1]))) == COLOURS[2::-1]


async def test_a_number_lies_under_its_card_and_off_the_art(table):
    painter, cards = table
    one, other = [decoded(await painter.paint(pack(cards[:1], first))) for first in (1, 128)]
    left, top, right, bottom = ImageChops.difference(one, other).getbbox()
    art = [y for y in range(one.height) if one.getpixel((72, y))[1] > 200 and y > 50]
    last_of_art = next(y for y in art if y + 1 not in art)
    assert last_of_art < top < bottom < last_of_art + 40
    assert 90 < left < right < 150


async def test_whatever_differs_on_the_table_differs_in_the_picture(table):
    painter, cards = table
    two, dearer = cards[:2], cards[0].model_copy(update={"cost": 3})
    scenes = [
        *(pack(two), pack(two, 2), pack([dearer, two[1]]), pack([None, two[1]])),
        *(pack(two, note=f"goes next to {name}") for name in ("Al", "Bo", "Bo" * 15, "Al" * 15)),
        *(pack(two, marks={0: Mark(1, **{kind: True})}) for kind in ("chosen", "barred")),
        *(pack(two, captions=["Free"]), pack(two, marker=0), pack(two, shape=Shape.STACK)),
    ]
    assert len({await painter.paint(scene) for scene in scenes}) == len(scenes)


@pytest.mark.parametrize("harm", [lambda file: file.unlink(), lambda file: file.write_text("?")])
async def test_a_pack_is_still_drawn_when_its_art_is_lost(table, tmp_path, harm):
    painter, cards = table
    for file in tmp_path.glob("art/*"):
        harm(file)
    assert art_in(await painter.paint(pack(cards[:3]))) == []


async def test_a_card_gains_its_art_when_that_arrives(table):
    painter, cards = table
    late = cards[1].model_copy(update={"image_url": f"{cards[1].image_url}?late"})
    assert COLOURS[1] not in art_in(await painter.paint(pack([cards[0], late])))
    painter.prefetch(CardList(name="List", cards=(late,)))
    await downloads()
    assert art_in(await painter.paint(pack([cards[0], late]))) == COLOURS[:2]
