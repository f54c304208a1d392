"""HTTP/1.1 connections to one host, kept open between calls. httptools reads the answers.

With aiohttp's client, a pick's calls took a quarter of the event loop's time.
"""

import asyncio
import ssl
from typing import cast

import httptools
import yarl
from multidict import CIMultiDict

TIMEOUT = 60  # Seconds for a whole call.
_IDLE = 15  # Seconds. After longer, the other end may be closing the connection just as it is used.


class Response:
    """With what discord.py reads of an aiohttp response."""

    def __init__(self) -> None:
        self.status, self.reason, self.body = 0, "", b""
        self.headers = CIMultiDict[str]()

    async def text(self, encoding: str) -> str:
        return self.body.decode(encoding, "replace")


class Connections:
    def __init__(self, address: str, user_agent: str) -> None:
        self._url = url = yarl.URL(address)
        self._tls = ssl.create_default_context() if url.scheme == "https" else None
        self._headers = f"Host: {url.host_port_subcomponent}\r\nUser-Agent: {user_agent}\r\n"
        self._idle: list[tuple[float, _Connection]] = []  # With when each was last used.

    async def call(self, method: str, path: str, content_type: str, body: bytes) -> Response:
        """Raises `OSError` if there is no answer. The call may then have been taken, or not."""
        head = (
            f"{method} {path} HTTP/1.1\r\n{self._headers}"
            f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        loop = asyncio.get_running_loop()
        connection = self._take_idle(loop.time()) or await self._open()
        timer = loop.call_later(TIMEOUT, connection.close, "did not answer")
        try:
            response = await connection.send(head.encode(), body)
        except BaseException:
            connection.close()  # A late answer would be taken for the next call's.
            raise
        finally:
            timer.cancel()
        self._idle.append((loop.time(), connection))
        return response

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    def _take_idle(self, now: float) -> "_Connection | None":
        while self._idle and now - self._idle[0][0] > _IDLE:
            self._idle.pop(0)[1].close()
        while self._idle:
            if (connection := self._idle.pop()[1]).is_open:
                return connection
        return None

    async def _open(self) -> "_Connection":
        host, port = self._url.raw_host or "", self._url.port or 0
        async with asyncio.timeout(TIMEOUT):
            loop = asyncio.get_running_loop()
            _, connection = await loop.create_connection(_Connection, host, port, ssl=self._tls)
        return connection


class _Connection(asyncio.Protocol):
    """Makes one call at a time. The `on_` methods are called by the parser."""

    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        self._response = Response()
        self._transport: asyncio.Transport | None = None
        self._waiting: asyncio.Future[Response] | None = None

    @property
    def is_open(self) -> bool:
        return self._transport is not None and not self._transport.is_closing()

    def send(self, head: bytes, body: bytes) -> asyncio.Future[Response]:
        self._waiting = asyncio.get_running_loop().create_future()
        if self._transport and self.is_open:
            self._transport.writelines((head, body))
        else:
            self.close()
        return self._waiting

    def close(self, cause: str = "closed the connection") -> None:
        if transport := self._transport:
            self._transport = None
            transport.abort()
        if self._waiting and not self._waiting.done():
            self._waiting.set_exception(ConnectionError(f"Discord {cause}"))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = None
        self.close()

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.close("answered with something other than HTTP")

    def on_status(self, reason: bytes) -> None:
        self._response.reason += reason.decode("latin-1")

    def on_header(self, name: bytes, value: bytes) -> None:
        self._response.headers.add(name.decode("latin-1"), value.decode("latin-1"))

    def on_body(self, body: bytes) -> None:
        self._response.body += body

    def on_message_complete(self) -> None:
        response, self._response = self._response, Response()
        response.status = self._parser.get_status_code()
        if response.status < 200:  # The real answer follows.
            return
        if self._waiting is None or self._waiting.done():  # Nobody asked.
            self.close()
            return
        self._waiting.set_result(response)
        if not self._parser.should_keep_alive():
            self.close()
