"""Ways to keep clicks waiting in a simulated server."""

import asyncio
import threading
from contextlib import asynccontextmanager
from contextvars import copy_context
from unittest import mock

from tests.support import simulation


@asynccontextmanager
async def delayed(server, seconds):
    """Clicks made inside reach the bot together, so long after they were made."""
    parsers, held = server.env.bot._connection.parsers, []
    arrive = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda event: held.append((copy_context(), event))
    yield
    await server.env.advance_time(seconds)
    parsers["INTERACTION_CREATE"] = arrive
    for context, event in held:  # simcord's clock is in the context.
        context.run(arrive, event)
    with mock.patch.object(simulation, "BRIEF", 0):  # So that no more time passes.
        await server.env.settle()


@asynccontextmanager
async def stalled_disk(server):
    """Sixty writes are waiting, and the first holds up the database's thread."""
    over = threading.Event()

    class Slow:
        def __conform__(self, _protocol):
            return over.wait(20)

    write = server.app.database.write
    writes = asyncio.gather(*(write(("SELECT ?", [Slow()])) for _ in range(60)))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        over.set()
    await writes
    await server.env.settle()


async def press_in_vain(server, player, seconds):
    """Again and again, with every click too late."""
    for _ in range(seconds // 4):
        await player.slash("help")  # One that comes at once, as some do even then.
        async with delayed(server, 4):
            await player.select(player.screen, "0")


@asynccontextmanager
async def held_back(server):
    """Clicks wait as they do for a stalled disk, but a timer's own save can finish."""
    database = server.app.database
    database._writing += 60
    try:
        yield
    finally:
        database._writing -= 60
    await database.write(("SELECT 1", []))
    await server.env.settle()
