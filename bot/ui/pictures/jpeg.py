"""A JPEG file joined from parts that are already compressed.

A restart marker ends all that a decoder remembers. With one after every strip, a strip's bytes mean
the same wherever they stand, in any file of the same quality.
"""

import re
import struct
from collections.abc import Sequence
from functools import cache
from itertools import chain

from PIL import Image

from bot.ui.pictures.figures import compress

STRIP_WIDTH, STRIP_HEIGHT = 48, 16
Strips = Sequence[Sequence[bytes]]  # In lines, from the top.

_RESTARTS = [bytes([0xFF, 0xD0 + at]) for at in range(8)]
_RESTART = re.compile(b"\xff[\xd0-\xd7]")
_FRAME, _SCAN, _END = b"\xff\xc0", b"\xff\xda", b"\xff\xd9"
_SCAN_HEADER = 14


def to_strips(image: Image.Image) -> Strips:
    """The image must measure a whole number of strips each way."""
    _, scan = _compressed(image)
    strips, across = _RESTART.split(scan), image.width // STRIP_WIDTH
    return [strips[at : at + across] for at in range(0, len(strips), across)]


def to_file(bands: Sequence[Sequence[Strips]]) -> bytes:
    """The bands lie one under another, and the parts of each side by side."""
    lines = chain.from_iterable(zip(*parts, strict=True) for parts in bands)
    strips = list(chain.from_iterable(chain.from_iterable(lines)))
    count, across = len(strips), sum(len(part[0]) for part in bands[0])
    before, after = _header()
    size = struct.pack(">HH", count // across * STRIP_HEIGHT, across * STRIP_WIDTH)
    pieces = [before + size + after, *[_END] * (2 * count)]
    pieces[1::2] = strips
    pieces[2:-1:2] = (_RESTARTS * (count // 8 + 1))[: count - 1]
    return b"".join(pieces)


def _compressed(image: Image.Image) -> tuple[bytes, bytes]:
    """The file's header, and its strips."""
    file = compress(image, subsampling=2, restart_marker_blocks=STRIP_WIDTH // STRIP_HEIGHT)
    start = file.index(_SCAN) + _SCAN_HEADER
    return file[:start], file[start : -len(_END)]


@cache
def _header() -> tuple[bytes, bytes]:
    """What stands before the picture's height and width, and after them."""
    header, _ = _compressed(Image.new("RGB", (STRIP_WIDTH, STRIP_HEIGHT)))
    at = header.index(_FRAME) + 5
    return header[:at], header[at + 4 :]
