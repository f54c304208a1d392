"""Calls that are made with an interaction's token go over our own connections.

discord.py still keeps their rate limits, retries them, and reads their errors. It is only handed a
stand-in for its aiohttp session.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, cast
from urllib.parse import urlencode

import aiohttp
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.ui.messages.connections import Connections, Response
from bot.ui.messages.payload import Json

_BOUNDARY = secrets.token_hex(16)  # No user ever sees it, so no file of theirs can hold it.
_UNSAFE_IN_A_NAME = str.maketrans('"\\\r\n', "____")


@contextmanager
def own_connections(user_agent: str) -> Iterator[None]:
    """It holds for the tasks that are started inside."""
    with closing(Connections(Route.BASE, user_agent)) as connections:
        earlier = async_context.set(_Adapter(connections))
        try:
            yield
        finally:
            async_context.reset(earlier)


class _Adapter(AsyncWebhookAdapter):
    def __init__(self, connections: Connections) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._connections = connections

    async def request(self, route: Route, session: aiohttp.ClientSession, **call: Any) -> Any:
        stand_in = _Session(self._connections, call.pop("multipart", None))
        return await super().request(route, cast(aiohttp.ClientSession, stand_in), **call)


class _Session:
    """For one call and its retries, which discord.py makes as `async with session.request()`."""

    def __init__(self, connections: Connections, parts: Sequence[Json] | None) -> None:
        self._connections, self._parts = connections, parts

    def request(
        self, method: str, url: str, *, data: str | None, params: Mapping[str, Any] | None, **_: Any
    ) -> "_Session":
        path = "/" + url.split("/", 3)[3] + (f"?{urlencode(params)}" if params else "")
        if self._parts:
            kind, body = f"multipart/form-data; boundary={_BOUNDARY}", _form(self._parts)
        else:
            kind, body = "application/json", (data or "").encode()
        self._call = (method, path, kind, body)
        return self

    async def __aenter__(self) -> Response:
        return await self._connections.call(*self._call)

    async def __aexit__(self, *_: object) -> None:
        pass


def _form(parts: Sequence[Json]) -> bytes:
    """`parts` are as `calls` makes them: text, or a file's name and bytes."""
    pieces = []
    for part in parts:
        head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{part["name"]}"'
        if "filename" in part:
            name = part["filename"].translate(_UNSAFE_IN_A_NAME)
            head += f'; filename="{name}"\r\nContent-Type: {part["content_type"]}'
        value = part["value"] if "filename" in part else part["value"].encode()
        pieces += [f"{head}\r\n\r\n".encode(), value, b"\r\n"]
    return b"".join([*pieces, f"--{_BOUNDARY}--\r\n".encode()])
