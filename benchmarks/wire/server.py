"""The loopback Discord itself: it serves, counts, misbehaves on request, and relays people."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import Self

import orjson
from aiohttp import web

from benchmarks.wire import limits
from benchmarks.wire.gateway import Gateway
from benchmarks.wire.latency import Latency
from benchmarks.wire.limits import Json, RateLimited, Rejected
from benchmarks.wire.rest import Call, Rest
from benchmarks.wire.world import (
    BOT_USER,
    TEXT,
    THREAD,
    WRITING,
    Channel,
    Interaction,
    Message,
    User,
    snowflake,
)

TOKEN = "loopback-token"
FAULTS = ("429", "500", "503", "dropped", "500 when done", "dropped when done")
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_INJECTED = limits.Rate("injected", 0, 0.1)


class Discord:
    """Use it with `async with`."""

    def __init__(
        self, *, rate_limits: bool = True, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.rest = Rest()
        self.rest.buckets.enforced = rate_limits
        self.gateway = Gateway(TOKEN, self._guilds_json)
        self.api_url = ""
        self.fault_share = 0.0  # Of the calls that carry messages.
        self.random = Random()
        self.latency = Latency()
        self.calls: Counter[str] = Counter()  # By route.
        self.global_calls = 0
        self.uploaded = 0  # Bytes.
        self.rate_limited: Counter[str] = Counter()  # By limit. Injected ones are not earned.
        self.rejected: Counter[int] = Counter()  # By Discord's error code.
        self.faults: Counter[str] = Counter()
        self.on_interaction: list[Callable[[Interaction], None]] = []
        self._guilds: list[int] = []
        self._clock = clock
        self._skipped = 0.0

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=limits.REQUEST_BYTES)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handler in [*self.rest.routes(), ("GET", "/gateway/bot", self._shards)]:
            app.router.add_route(method, f"/api{path}", self._guarded(method, path, handler))
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.1, read_bufsize=limits.FILE_BYTES
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{address}/api", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def now(self) -> float:
        return self._clock() + self._skipped

    def skip(self, seconds: float) -> None:
        """Moves this side's clock on. The bot's own stays as it is."""
        self._skipped += seconds

    def add_guild(self) -> int:
        """Successive servers fall to successive shards."""
        self._guilds.append((2**30 + len(self._guilds)) << 22)
        return self._guilds[-1]

    def add_channel(self, guild_id: int, kind: int = TEXT) -> Channel:
        channel = Channel(guild_id, kind)
        self.rest.channels[channel.id] = channel
        return channel

    def add_user(self) -> User:
        user = User(f"Player{len(self.rest.users) + 1:04}")
        self.rest.users[user.id], self.rest.channels[user.dm.id] = user, user.dm
        return user

    async def command(
        self, user: User, channel: Channel, name: str, **options: str | int
    ) -> Interaction:
        """A slash command in a group, such as "tower start"."""
        group, leaf = name.split()
        given = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        called = [{"name": leaf, "type": 1, "options": given}]
        data = {"id": str(snowflake()), "name": group, "type": 1, "options": called}
        return await self._relay(Interaction(user, channel, data, None, self.now()))

    async def click(
        self, user: User, message: Message, control: Json, values: Sequence[str] = ()
    ) -> Interaction:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": list(values)} if values else {}
        return await self._relay(Interaction(user, message.channel, data, message, self.now()))

    async def _relay(self, interaction: Interaction) -> Interaction:
        self.rest.interactions[interaction.id] = interaction
        interaction.delivered = await self.gateway.dispatch(
            "INTERACTION_CREATE", interaction.to_json(), interaction.channel.guild_id
        )
        for watcher in self.on_interaction:
            watcher(interaction)
        return interaction

    def _guarded(
        self, method: str, path: str, handler: Callable[..., object]
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        by_token = "{token}" in path
        may_fail = by_token or "channel" in path

        async def serve(request: web.Request) -> web.Response:
            try:
                raw = await request.read()
            except web.HTTPRequestEntityTooLarge:
                return _response(413, {"code": 40005, "message": "Request entity too large"}, {})
            except ConnectionError:  # The bot was killed in mid-upload.
                return web.Response(status=400)
            await self.latency.one_way()
            response = carry_out(request, raw)
            await self.latency.one_way(self.latency.slow_callbacks * path.endswith("/callback"))
            return response

        def carry_out(request: web.Request, raw: bytes) -> web.Response:
            call = Call(self.now())
            self.calls[f"{method} {path}"] += 1
            self.uploaded += len(raw)
            fault = self._pick_fault() if may_fail else ""
            try:
                if not by_token:
                    self._admit(request, call)
                result = None
                if not fault or fault.endswith("when done"):
                    call.read(raw, request.headers.get("Content-Type", ""))
                    result = handler(call, *request.match_info.values())
            except Rejected as rejection:
                if isinstance(rejection, RateLimited):
                    self.rate_limited[rejection.rate.name] += 1
                else:
                    self.rejected[rejection.code] += 1
                return _response(rejection.status, rejection.body, rejection.headers)
            return _fail(request, fault) if fault else _response(200, result, call.headers)

        return serve

    def _admit(self, request: web.Request, call: Call) -> None:
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Rejected(401, 0, "401: Unauthorized")
        self.global_calls += 1
        self.rest.buckets.spend(limits.GLOBAL, None, call.now)

    def _pick_fault(self) -> str:
        if self.random.random() >= self.fault_share:
            return ""
        fault = self.random.choice(FAULTS)
        self.faults[fault] += 1
        return fault

    def _shards(self, _call: Call) -> Json:
        allowance = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        shards = self.gateway.shards
        return {"url": self.gateway.url, "shards": shards, "session_start_limit": allowance}

    def _guilds_json(self) -> list[Json]:
        me = {"user": BOT_USER, "roles": [], "flags": 0}
        guilds: dict[int | None, Json] = {
            each: {"id": str(each), "name": "Server", "unavailable": False, "members": [me]}
            | {"roles": [{"id": str(each), "name": "@everyone", "permissions": str(WRITING)}]}
            | {"channels": [], "threads": []}
            for each in self._guilds
        }
        for channel in self.rest.channels.values():
            if channel.guild_id and channel.kind != THREAD:
                guilds[channel.guild_id]["channels"].append(channel.to_json())
                guilds[channel.guild_id]["threads"] += [t.to_json() for t in channel.threads]
        return list(guilds.values())


def _fail(request: web.Request, fault: str) -> web.Response:
    if fault == "429":
        limited = RateLimited(_INJECTED, _INJECTED.seconds)
        return _response(429, limited.body, limited.headers)
    if fault.startswith("dropped") and request.transport:
        request.transport.abort()
    return _response(503 if fault == "503" else 500, {"code": 0, "message": "Server error"}, {})


def _response(status: int, body: object, headers: dict[str, str]) -> web.Response:
    if body is None:
        return web.Response(status=204, headers=headers)
    # Given as bytes: discord.py does not know the type as JSON once a charset follows it.
    encoded = orjson.dumps(body)
    return web.Response(
        status=status, body=encoded, headers=headers, content_type="application/json"
    )
