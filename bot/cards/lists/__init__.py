"""Reading the card lists that people bring. Nothing here looks a name up."""

import re

from bot.cards.lists.decoding import decode
from bot.cards.lists.delimited import read_text
from bot.cards.lists.documents import read_json
from bot.cards.lists.draftmancer import looks_like_draftmancer, read_draftmancer
from bot.cards.lists.octgn import read_octgn
from bot.cards.lists.reading import (
    MAX_BYTES,
    MAX_SPARSE_LINES,
    TOO_LARGE,
    TOO_LONG,
    Reading,
    quote,
    some,
)
from bot.cards.lists.vtes import is_vtes_deck, read_vtes
from bot.cards.lists.workbook import read_workbook
from bot.engine import Refusal

__all__ = ["Reading", "read_list"]

_NOT_LISTS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype html|html|head|body|meta|table)\b", re.IGNORECASE)
_XML = re.compile(r"\s*+<(?:\?xml|!doctype|!--|deck\b)", re.IGNORECASE)
_JSON = re.compile(r'(?:\s*+[^\s\[{].*+){0,3}\s*+(?P<json>\{\s*+["“}]|\[\s*+[\[{"\]])')


def read_list(raw: bytes, filename: str = "") -> Reading:
    """Goes by the content, since files are often misnamed. Raises a Refusal with the cause."""
    if len(raw) > MAX_BYTES:
        raise Refusal(f"{TOO_LARGE}, and this is larger.")
    for signature, what in _NOT_LISTS.items():
        if raw.startswith(signature):
            raise Refusal(f"That is {what}. Save the list as plain text, CSV or .xlsx.")
    if raw.startswith(b"PK\x03\x04"):
        return read_workbook(raw)
    if max(raw.count(b"\n"), raw.count(b"\r")) > MAX_SPARSE_LINES:
        raise Refusal(TOO_LONG)
    text, guessed = decode(raw)
    reading = _read_text(text, filename.lower())
    return reading.warned(*_doubts(reading, guessed))


def _read_text(text: str, filename: str) -> Reading:
    if _WEB_PAGE.match(text):
        raise Refusal("That is a web page, not a card list. Use the site's export or download.")
    if _XML.match(text):
        return read_octgn(text)
    if looks_like_draftmancer(text):
        return read_draftmancer(text)
    if found := _JSON.match(text):
        return read_json(text, found.start("json"))
    if is_vtes_deck(text):
        return read_vtes(text)
    return read_text(text, is_csv=filename.endswith((".csv", ".tsv")))


def _doubts(reading: Reading, guessed: bool) -> list[str]:
    names = dict.fromkeys(card.name for card in reading.cards)
    doubts = []
    if guessed and (accented := [quote(name) for name in names if not name.isascii()]):
        doubts.append(f"The file is not UTF-8, so check these spellings: {some(accented)}.")
    elif garbled := [quote(name) for name in names if re.search("\ufffd|Ã[\x80-¿]|â€", name)]:
        doubts.append(f"These names were garbled when the file was saved: {some(garbled)}.")
    return doubts
