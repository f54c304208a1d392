"""Compressing a picture."""

import os
import sys
from io import BytesIO
from typing import BinaryIO

from PIL import Image

_QUALITY = 80


def compress(image: Image.Image) -> bytes:
    with _buffer() as out:
        image.save(out, "JPEG", quality=_QUALITY)
        out.seek(0)
        return out.read()


def _buffer() -> BinaryIO:
    """Pillow lets the event loop run while it encodes to a file, but not to a BytesIO."""
    if sys.platform == "linux":
        return os.fdopen(os.memfd_create("picture"), "w+b")
    return BytesIO()
