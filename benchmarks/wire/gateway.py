"""The gateway: identify, heartbeats, shards, and resuming with a replay of what was missed."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import WSMsgType, web

from benchmarks.wire.limits import Json
from benchmarks.wire.world import APPLICATION_ID, BOT_USER, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
_BAD_TOKEN, _SHARDING_REQUIRED = 4004, 4011


@dataclass
class Session:
    socket: web.WebSocketResponse
    id: str = field(default_factory=lambda: str(snowflake()))
    sequence: int = 0
    recent: deque[tuple[int, bytes]] = field(default_factory=lambda: deque(maxlen=500))

    async def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        await self.send(frame)

    async def send(self, frame: bytes) -> None:
        with suppress(ConnectionError):
            await self.socket.send_frame(frame, WSMsgType.TEXT)


class Gateway:
    def __init__(self, token: str, guilds: Callable[[], Iterable[Json]]) -> None:
        self.url = ""
        self.shards = 1
        self.ready = asyncio.Event()  # Every shard has identified.
        self.resumes = 0
        self._token = token
        self._guilds = guilds
        self._sessions: dict[int, Session] = {}

    def shard_of(self, guild_id: int | None) -> int:
        return ((guild_id or 0) >> 22) % self.shards

    async def dispatch(self, name: str, data: Json, guild_id: int | None) -> bool:
        """False if no bot is there: the event is lost."""
        if session := self._sessions.get(self.shard_of(guild_id)):
            await session.dispatch(name, data)
        return session is not None

    async def interrupt(self, *, politely: bool) -> None:
        """Asks the bot to reconnect, or hangs up on it. Either way it may resume."""
        for session in list(self._sessions.values()):
            if politely:
                await session.send(orjson.dumps({"op": RECONNECT, "d": None}))
            else:
                await session.socket.close(code=4000)

    def forget(self) -> None:
        """The bot's process has ended, and its sessions with it."""
        self._sessions.clear()
        self.ready.clear()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(compress=False, timeout=0.1)
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json())
            return socket
        return web.Response()  # The bot has gone, and aiohttp cannot close a half-opened socket.

    async def _receive(self, socket: web.WebSocketResponse, frame: Json) -> None:
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif frame["op"] in (IDENTIFY, RESUME) and frame["d"]["token"] != self._token:
            await socket.close(code=_BAD_TOKEN)
        elif frame["op"] == IDENTIFY:
            await self._identify(socket, *frame["d"].get("shard", (0, 1)))
        elif frame["op"] == RESUME:
            await self._resume(socket, frame["d"]["session_id"], frame["d"]["seq"] or 0)

    async def _identify(self, socket: web.WebSocketResponse, shard: int, shards: int) -> None:
        if shards != self.shards:
            await socket.close(code=_SHARDING_REQUIRED)
            return
        session = self._sessions[shard] = Session(socket)
        guilds = [each for each in self._guilds() if self.shard_of(int(each["id"])) == shard]
        ready = {
            "user": BOT_USER,
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
            "guilds": [{"id": each["id"], "unavailable": True} for each in guilds],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", guild)
        if len(self._sessions) == self.shards:
            self.ready.set()

    async def _resume(self, socket: web.WebSocketResponse, session_id: str, seen: int) -> None:
        session = next((each for each in self._sessions.values() if each.id == session_id), None)
        if session is None or seen + 1 < session.recent[0][0]:
            await socket.send_json({"op": INVALID, "d": False})
            return
        self.resumes += 1
        session.socket = socket
        for frame in [frame for number, frame in session.recent if number > seen]:
            await session.send(frame)
        await session.dispatch("RESUMED", {})
