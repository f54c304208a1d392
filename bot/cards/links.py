"""Lists behind a link: Cube Cobra, Google Sheets, or any file on the public web."""

import re
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote

from yarl import URL

from bot.cards.lists.reading import MAX_BYTES, MAX_JSON_BYTES, size_limit
from bot.cards.web import Fetched, fetch
from bot.engine import Refusal
from bot.settings import Settings

_CUBE_PATH = re.compile(
    r"/(?:c|cube/(?:api/\w+|download/\w+|\w+))/(?P<id>(?!\.+(?:/|$))[^/]{1,100})(?:/.*)?"
)
_SHEET_PATH = re.compile(
    r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]{1,200})(?:/.*)?"
)
_TAB = re.compile(r"\bgid=(\d{1,12})")
_PRIVATE_CUBE = "Cube Cobra has no such cube, or it is private. Check the link, or attach its CSV."
_PRIVATE_SHEET = (
    "That sheet is private, or does not exist. Under Share, set General access to "
    "“Anyone with the link”, or download it as CSV and attach that."
)
_NO_FILE = "That link gives no file, or needs a sign-in. Download the list and attach it."
_CLOSED = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE}


class ListFile(NamedTuple):
    body: bytes
    filename: str
    is_cube: bool = False  # Cube Cobra's JSON, and nothing else will do.


async def download(link: str, settings: Settings) -> ListFile:
    if settings.offline:
        raise Refusal("This bot is set to stay offline. Download the list and attach it.")
    url = _parse(link)
    host = (url.host or "").removeprefix("www.")
    if host == "cubecobra.com":
        return await _cube(url, settings.cubecobra_url.rstrip("/"))
    if host == "docs.google.com":
        return await _sheet(url, settings.sheets_url.rstrip("/"))
    answer = await fetch(str(url), max_bytes=size_limit(url.name))
    return ListFile(_body(answer, host, _NO_FILE), url.name)


def _parse(link: str) -> URL:
    text = link.strip().strip("<>")
    with suppress(ValueError):
        url = URL(text if "://" in text else f"https://{text}")
        if "." in (url.host or "") and " " not in text.partition("/cube/")[0]:
            return url
    raise Refusal("That is not a link. To paste a list, use /cards import with no file or link.")


async def _cube(url: URL, service: str) -> ListFile:
    found = _CUBE_PATH.fullmatch(url.path)
    if not found:
        raise Refusal(
            "That link names no cube. It should look like cubecobra.com/cube/list/my-cube."
        )
    address = f"{service}/cube/api/cubeJSON/{quote(found['id'], safe='')}"
    answer = await fetch(address, max_bytes=MAX_JSON_BYTES, trusted=[service])
    return ListFile(_body(answer, "Cube Cobra", _PRIVATE_CUBE), found["id"], is_cube=True)


async def _sheet(url: URL, service: str) -> ListFile:
    found = _SHEET_PATH.fullmatch(url.path)
    if not found:
        raise Refusal("That is not a link to a Google sheet. Open the sheet and copy its address.")
    if found["published"]:
        address = f"{service}/spreadsheets/d/e/{found['id']}/pub?single=true&output=csv"
    else:
        address = f"{service}/spreadsheets/d/{found['id']}/export?format=csv"
    if tab := _TAB.search(f"{url.fragment} {url.query_string}"):
        address += f"&gid={tab[1]}"
    answer = await fetch(address, max_bytes=MAX_BYTES, trusted=[service])
    return ListFile(_body(answer, "Google Sheets", _PRIVATE_SHEET), "Google sheet.csv")


def _body(answer: Fetched, service: str, closed: str) -> bytes:
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
        raise Refusal(f"{service} is getting too many requests. Try again in a minute.")
    # A sign-in page, or a "not found" page, comes with status 200.
    is_page = answer.status == HTTPStatus.OK and answer.content_type == "text/html"
    if answer.status in _CLOSED or is_page:
        raise Refusal(closed)
    if answer.status != HTTPStatus.OK:
        raise Refusal(f"{service} answered with status {answer.status}. Try again later.")
    return answer.body
