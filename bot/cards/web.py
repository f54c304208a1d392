"""The one HTTP client. Links come from users' lists, so it reaches only the public internet."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

import aiohttp
from aiohttp import ClientHandlerType, ClientRequest, ClientResponse
from aiohttp.abc import ResolveResult
from yarl import URL

from bot import __version__
from bot.engine import Refusal

USER_AGENT = f"Draftnight/{__version__} (a Discord bot for card drafts)"
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


@dataclass(frozen=True, slots=True)
class Fetched:
    status: int
    content_type: str  # Without its parameters.
    headers: Mapping[str, str]  # Names match in any case.
    body: bytes


async def fetch(
    url: str,
    *,
    max_bytes: int,
    seconds: float = 20,
    trusted: Iterable[str] = (),
    json: object = None,
    headers: Mapping[str, str] | None = None,
    received: Callable[[int], Awaitable[None]] | None = None,
) -> Fetched:
    """GETs a link, or POSTs `json` to it. An error status is returned, not raised.

    Only https to public addresses is allowed, except at the exact origins of the `trusted` URLs,
    which the operator configured. `seconds` covers everything, redirects included. `received` is
    told how many bytes have come so far.
    """
    target, exempt = _parse(url), set()
    for link in trusted:
        with suppress(Refusal):  # `joy_source` may be a path.
            exempt.add(_origin(_parse(link)))

    async def guard(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
        nonlocal target  # This runs again for each redirect.
        target = request.url
        resolver.guarded = _origin(target) not in exempt
        if resolver.guarded:
            _check(target)
        return await send(request)

    resolver = _PublicResolver()
    # No lookup or connection is reused, since the next request may not be trusted.
    connector = aiohttp.TCPConnector(resolver=resolver, use_dns_cache=False, force_close=True)
    try:
        async with (
            asyncio.timeout(seconds),
            aiohttp.ClientSession(connector=connector, middlewares=[guard]) as session,
            session.request(
                "GET" if json is None else "POST",
                target,
                json=json,
                headers={"User-Agent": USER_AGENT, "Accept": "*/*", **(headers or {})},
            ) as response,
        ):
            body = bytearray()
            # Counted after decompression: Content-Length may lie, or be absent.
            async for chunk in response.content.iter_chunked(1 << 16):
                body += chunk
                if len(body) > max_bytes:
                    raise Refusal(f"The file at {target.host} is larger than {_size(max_bytes)}.")
                if received:
                    await received(len(body))
            return Fetched(response.status, response.content_type, response.headers, bytes(body))
    except TimeoutError as error:
        raise Refusal(f"{target.host} did not answer within {seconds:g} seconds.") from error
    except aiohttp.TooManyRedirects as error:
        raise Refusal(f"{target.host} redirects too many times.") from error
    except aiohttp.ClientSSLError as error:
        raise Refusal(f"A secure connection to {target.host} could not be made.") from error
    except (aiohttp.ClientConnectorError, UnicodeError) as error:
        raise Refusal(f"{target.host} could not be reached.") from error
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise Refusal(f"The answer from {target.host} was cut short or garbled.") from error


class _PublicResolver(aiohttp.ThreadedResolver):
    """Checks the very addresses that are connected to, so a name cannot change after its check."""

    guarded = True

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        for result in found if self.guarded else ():
            _require_public(result["host"], host)
        return found


def _check(url: URL) -> None:
    if url.scheme != "https":
        raise Refusal("Only links that start with https:// can be fetched.")
    host = url.raw_host or ""
    if ":" in host or host.replace(".", "").isdigit():  # aiohttp skips the resolver for these.
        _require_public(host, host)


def _require_public(address: str, host: str) -> None:
    if not _is_public(address):
        raise Refusal(f"{host} is not a public address, so nothing is fetched from it.")


def _is_public(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:  # Such as 127.1, which the system would still connect to.
        return False
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            address = ip_address(address.packed[-4:])
        elif address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast


def _parse(link: str) -> URL:
    with suppress(ValueError):
        url = URL(link.strip())
        if url.scheme in ("http", "https") and url.host and url.port:
            return url
    raise Refusal("That is not a web link. It should start with https://.")


def _origin(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.raw_host, url.port


def _size(count: int) -> str:
    return f"{count / 1e6:.3g} MB" if count >= 1e6 else f"{count:,} bytes"
