"""Text that fits its box, whatever a user's list or name holds."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.palette import GOLD, TABLE, WHITE, Colour

Weight = Literal["", "Semibold", "Bold"]
Box = tuple[int, int, int, int]  # Left, top, width, height.

MAX_CHARACTERS = 1500
LEADING = 1.1
_BREAK = re.compile(r" (?!·|\d+(?: ·| [A-Z]|$))")  # Keeps a stat such as "Skill 3 ·" together.


@lru_cache(maxsize=128)
def font(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    path = font_files_ttf[f"SourceSansPro{weight}"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def scrub(text: str) -> str:
    """Only what the font can draw, with single spaces and no blank lines."""
    composed = unicodedata.normalize("NFC", text[:MAX_CHARACTERS])
    lines = (" ".join("".join(map(_drawable, line)).split()) for line in composed.splitlines())
    return "\n".join(filter(None, lines))


@lru_cache(maxsize=4096)
def _drawable(character: str) -> str:
    kind = unicodedata.category(character)[0]
    if character.isspace():
        return " "
    if kind in "CM":
        return ""
    if _in_font(character):
        return character
    plainer = "".join(c for c in unicodedata.normalize("NFKD", character) if _in_font(c))
    return plainer or ("?" if kind in "LN" else "")


def _in_font(character: str) -> bool:
    probe = font(16, "Bold")
    return character.isascii() or bytes(probe.getmask(character)) != bytes(probe.getmask("\uffff"))


def width_of(text: str, size: int, weight: Weight) -> float:
    return font(size, weight).getlength(text)


def shorten(line: str, width: float, size: int, weight: Weight) -> str:
    line = line[: int(width)]  # No glyph is narrower than a pixel.
    if width_of(line, size, weight) <= width:
        return line
    while line and width_of(line + "…", size, weight) > width:
        line = line[: min(len(line) - 1, int(width * 5 / size))].rstrip()
    return line + "…"


def _wrap(text: str, width: int, size: int, weight: Weight) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _BREAK.split(paragraph):
            longer = f"{line} {word}" if line else word
            if line and width_of(longer, size, weight) > width:
                lines.append(line)
                longer = word
            line = longer
        lines.append(line)
    return lines


@dataclass(frozen=True, slots=True)
class Pen:
    """Writes at `size`, shrinks as far as `smallest` to fit, and then cuts with an ellipsis."""

    size: float
    smallest: float | None = None
    weight: Weight = "Semibold"
    colour: Colour = WHITE
    centred: bool = False
    from_top: bool = False  # Otherwise midway down the box.

    def write(self, image: Image.Image, box: Box, text: str) -> int:
        """Returns the height used."""
        left, top, width, height = box
        text = scrub(text)
        if not text or width <= 0 or height <= 0:
            return 0
        size, lines = self._fit(text, width, height)
        used = round(len(lines) * size * LEADING)
        top += 0 if self.from_top else (height - used) // 2
        x, anchor = (left + width / 2, "ms") if self.centred else (left, "ls")
        draw = ImageDraw.Draw(image)
        for at, line in enumerate(lines):
            baseline = round(top + size * (at * LEADING + 0.87))
            draw.text((round(x), baseline), line, self.colour, font(size, self.weight), anchor)
        return used

    def _fit(self, text: str, width: int, height: int) -> tuple[int, list[str]]:
        size, smallest = round(self.size), round(self.smallest or self.size)
        while True:
            lines = _wrap(text, width, size, self.weight)
            room = max(1, int(height / (size * LEADING)))
            if len(lines) <= room and all(width_of(x, size, self.weight) <= width for x in lines):
                return size, lines
            if size <= smallest:
                kept = [*lines[: room - 1], " ".join(lines[room - 1 :])]
                return size, [shorten(line, width, size, self.weight) for line in kept if line]
            size = max(smallest, size - 2)


@lru_cache(maxsize=64)
def headline(title: str, note: str, width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (width, height), TABLE)
    size = round(height * 0.86)
    title = scrub(title[:200]).replace("\n", " ")
    wanted = round(width_of(title, size, "Bold")) + 1 if title else 0
    taken = min(wanted, width * 3 // 5 if note else width)
    Pen(size, size * 0.75, "Bold").write(image, (0, 0, taken, height), title)
    left = taken and taken + size // 2
    Pen(size * 0.9, size * 0.65, "", GOLD).write(image, (left, 1, width - left, height), note)
    return image
