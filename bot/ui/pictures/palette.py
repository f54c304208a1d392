"""Colours. Every faction's is dark enough to carry white lettering."""

from colorsys import hls_to_rgb
from zlib import crc32

from PIL import ImageColor

Colour = tuple[int, int, int]

TABLE: Colour = (27, 30, 37)
OUTLINE: Colour = (78, 85, 99)
MUTED: Colour = (176, 184, 198)
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
INK: Colour = (32, 28, 26)
PAPER: Colour = (244, 238, 224)
GOLD: Colour = (255, 205, 74)
SKY: Colour = (112, 214, 255)
RED: Colour = (205, 48, 48)
CARD_BACK: Colour = (48, 56, 94)

_NEUTRAL, _MULTICOLOUR = "#6b655c", "#96741c"
_FACTIONS = {
    **dict.fromkeys(["", "neutral", "colorless", "colourless", "c"], _NEUTRAL),
    # Call of Cthulhu
    "agency": "#28569c",
    "miskatonic university": "#94682a",
    "syndicate": "#37474f",
    "cthulhu": "#1d7454",
    "hastur": "#8a7a0c",
    "yog-sothoth": "#6240a0",
    "shub-niggurath": "#992f2c",
    "silver twilight": "#67788f",
    # A Game of Thrones
    "baratheon": "#94760e",
    "greyjoy": "#1b5a6b",
    "lannister": "#a82428",
    "martell": "#b85a18",
    "night's watch": "#33353d",
    "stark": "#66778a",
    "targaryen": "#5e1b2e",
    "tyrell": "#3b7a32",
    # Magic
    **dict.fromkeys(["white", "w"], "#857a58"),
    **dict.fromkeys(["blue", "u"], "#2264ab"),
    **dict.fromkeys(["black", "b"], "#3b3340"),
    **dict.fromkeys(["red", "r"], "#b0362a"),
    **dict.fromkeys(["green", "g"], "#28753f"),
    **dict.fromkeys(["multicolor", "multicolour", "gold"], _MULTICOLOUR),
    "land": "#7a5738",
    # The rest of the deck of shapes
    "yellow": "#8f7400",
    "purple": "#6d3fa8",
    "orange": "#b85a10",
}
_MAGIC = {"white", "blue", "black", "red", "green", "w", "u", "b", "r", "g"}
_RARITIES: dict[str, Colour] = {"uncommon": (190, 214, 228), "rare": GOLD, "mythic": (255, 140, 66)}


def plain_faction(faction: str) -> str:
    return faction.removeprefix("The ").removeprefix("House ")


def faction_colour(faction: str) -> Colour:
    name = plain_faction(faction).casefold().replace("’", "'")
    words = set("".join(c if c.isalpha() else " " for c in name).split())
    if name in _FACTIONS:
        red, green, blue = ImageColor.getrgb(_FACTIONS[name])[:3]
    elif words and (words <= _MAGIC or set(name) <= _MAGIC):  # "White-Blue", or "WU".
        return faction_colour("gold")
    else:
        seed = crc32(name.encode(errors="replace"))
        shade = hls_to_rgb(seed % 360 / 360, 0.26 + (seed >> 12) % 3 * 0.04, 0.5)
        red, green, blue = (round(part * 255) for part in shade)
    return red, green, blue


def rarity_colour(rarity: str) -> Colour:
    return _RARITIES.get(rarity.casefold(), PAPER)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
