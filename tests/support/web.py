"""A loopback web server that stands in for a card or image service."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from io import BytesIO

from aiohttp import web
from PIL import Image


@dataclass
class Site:
    """`routes` maps a path to bytes, text, a status, JSON data or an async aiohttp handler.

    Routes may be changed while the site is up. Any other path is a 404.
    """

    routes: dict
    url: str = ""  # No trailing slash.
    requests: list = field(default_factory=list)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    async def answer(self, request):
        await request.read()  # Kept on the request, for tests to look at afterwards.
        self.requests.append(request)
        match self.routes.get(request.path, 404):
            case bytes(body):
                return web.Response(body=body)
            case str(text):
                return web.Response(text=text)
            case int(status):
                return web.Response(status=status)
            case dict(data) | list(data):
                return web.json_response(data)
            case handler:
                return await handler(request)


def redirect(location, status=302):
    async def handler(_request):
        return web.Response(status=status, headers={"Location": location})

    return handler


@asynccontextmanager
async def serve(routes=()):
    site = Site(dict(routes))
    server = web.Server(site.answer, handler_cancellation=True, access_log=None)
    runner = web.ServerRunner(server, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        site.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield site
    finally:
        await runner.cleanup()


def picture(colour, size=(600, 840), mode="RGB"):
    out = BytesIO()
    Image.new(mode, size, colour).save(out, "PNG")
    return out.getvalue()


async def downloads():
    """Waits for the art that is being fetched."""
    await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "art"))
