"""Bytes to text, however Windows, a Mac or a spreadsheet saved them."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from bot.engine import Refusal

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("cp1252", "mac_roman", "cp850")
_OTHER = ["cp1251", "cp1253", "cp932", "cp949", "gb18030", "big5"]
# Accents and typography where a Western language would put them.
_AT_HOME = re.compile(
    r"(?<![^\x00-\x7f]{2})[ß-öø-ÿœ](?![A-Z])|(?<![^\W\d_])[À-ÖØ-ÜŒ](?=[a-z])"
    r"|(?<=[A-Z])[À-ÖØ-ÜŒ](?![a-z])|(?<=\w)’(?=(?:s|t|ll|re|ve|d)?\b)|(?<=\b[dlDLO])’"
    r"|(?<!\w)[‘“«¡¿]|[”»™®…](?!\w)|(?<=\s)[–—×](?=\s)|(?<=\d)[×\xa0]"
)
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3,}")
_CODE_FENCE = re.compile(r"^[ \t]*+```\w{0,10}(?=[ \t]*+$)|\A```|```(?=\s*+\Z)", re.MULTILINE)
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_SAMPLE = 20_000


def decode_text(raw: bytes) -> str:
    """Text with plain line ends, and no byte-order marks or code fences. Refuses other data."""
    return decode(raw)[0]


def decode(raw: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding had to be guessed."""
    text, guessed = _characters(raw)
    text = _LINE_END.sub("\n", text)
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    text = _CODE_FENCE.sub("", text)  # Copied from a chat.
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Refusal(
            f"That is not a text file: line {line} holds binary data. Save it as text or CSV."
        )
    return text, guessed


def _characters(raw: bytes) -> tuple[str, bool]:
    if wide := _wide_encoding(raw):
        try:
            return raw.decode(wide), False
        except UnicodeDecodeError as error:
            raise Refusal("That file is cut short or damaged. Save it again as UTF-8.") from error
    raw = raw.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return raw.decode(), False
    lines = raw.splitlines(keepends=True)
    foreign = [line for line in lines if not _is_utf8(line)]
    legacy = _legacy_encoding(b"".join(foreign)[:_SAMPLE])
    # Two files joined together may differ. Some legacy lines are also valid UTF-8 by chance.
    mixed = legacy in _WESTERN
    return "".join(
        line.decode("utf-8" if mixed and _is_utf8(line) else legacy, "replace") for line in lines
    ), True


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    start = raw[:_SAMPLE].rstrip(b"\0")
    if start.count(0) * 5 < len(start) or not start:
        return None
    order = "le" if start[1::2].count(0) > start[::2].count(0) or start[0] else "be"
    return f"utf-32-{order}" if start.count(0) * 5 > len(start) * 3 else f"utf-16-{order}"


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True


def _legacy_encoding(sample: bytes) -> str:
    """A few accents among English names are too little for statistics, so those are tried first."""
    fits = {name: len(_AT_HOME.findall(sample.decode(name, "replace"))) for name in _WESTERN}
    western = max(fits, key=fits.__getitem__)
    words = _OTHER_SCRIPT.findall(sample)
    if sum(map(len, words)) * 2 <= sum(byte > 0x7F for byte in sample):
        return western
    best = from_bytes(b" ".join(words), cp_isolation=_OTHER).best()
    return best.encoding if best else western
