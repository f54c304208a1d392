"""The benchmarks mean something only if their Discord refuses what the real one does."""

import asyncio
import json

import aiohttp
import pytest
from yarl import URL

from benchmarks.wire.latency import Latency
from benchmarks.wire.server import TOKEN, Discord
from benchmarks.wire.world import THREAD

HELLO = {"content": "hello"}


class Caller:
    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.guild_id, self.user = discord.add_guild(), discord.add_user()
        self.channel = discord.add_channel(self.guild_id)
        self.messages = f"/channels/{self.channel.id}/messages"

    async def __call__(self, method, path, body=HELLO, **more):
        more = more or {"json": body}
        async with self.session.request(method, self.discord.api_url + path, **more) as response:
            self.status, self.headers = response.status, response.headers
            return await response.json(content_type=None)

    async def statuses(self, count, method, path):
        return [await self(method, path) and self.status for _ in range(count)]

    async def interact(self):
        return await self.discord.command(self.user, self.channel, "draft show")

    async def answer(self, interaction):
        path = f"/interactions/{interaction.id}/t{interaction.id}/callback"
        return await self("POST", path, {"type": 4, "data": HELLO})

    async def webhook(self):
        await self.answer(interaction := await self.interact())
        return f"/webhooks/1/t{interaction.id}"

    async def connect(self, op, **details):
        socket = await self.session.ws_connect(self.discord.gateway.url)
        assert (await socket.receive_json())["op"] == 10
        await socket.send_json({"op": op, "d": {"token": TOKEN, **details}})
        return socket


@pytest.fixture
async def call():
    """The clock stands still, except where a test skips ahead."""
    headers = {"Authorization": f"Bot {TOKEN}"}
    async with Discord(clock=lambda: 0) as discord, aiohttp.ClientSession(headers=headers) as http:
        yield Caller(discord, http)


async def test_a_follow_up_replies_to_the_first_answer_even_once_that_is_deleted(call):
    webhook = await call.webhook()
    sent = await call("POST", webhook)
    original, follow_up = call.channel.messages.values()
    assert sent["message_reference"]["message_id"] == str(original.id)
    assert not follow_up.orphaned
    await call("DELETE", f"{webhook}/messages/@original")
    assert follow_up.orphaned


async def test_a_call_is_delayed_both_before_and_after_it_takes_effect(call):
    posted = []

    class Watched(Latency):
        async def one_way(self, extra=0):
            posted.append(len(call.channel.messages))

    call.discord.latency = Watched()
    await call("POST", call.messages)
    assert posted == [0, 1]


async def test_fifty_calls_a_second_in_all(call):
    assert await call.statuses(51, "GET", "/users/@me") == [200] * 50 + [429]
    assert (await call("POST", call.messages))["global"] is True
    assert "Via" in call.headers
    assert call.discord.rate_limited == {"global": 2}

    await call("POST", await call.webhook())
    assert (call.status, call.discord.global_calls) == (200, 52), "tokens are exempt"
    call.discord.skip(1)
    assert await call.statuses(1, "GET", "/users/@me") == [200]


@pytest.mark.parametrize("method", ["POST", "PATCH"])
async def test_five_messages_in_five_seconds_in_a_channel(call, method):
    first = await call("POST", call.messages)
    call.discord.skip(5)
    path = call.messages + f"/{first['id']}" * (method == "PATCH")

    assert await call.statuses(5, method, path) == [200] * 5
    assert call.headers["X-RateLimit-Remaining"] == "0"
    call.discord.skip(4)
    assert (await call(method, path))["retry_after"] == pytest.approx(1, abs=0.01)
    assert await call.statuses(1, "POST", f"/channels/{call.user.dm.id}/messages") == [200]
    call.discord.skip(1)
    assert await call.statuses(1, method, path) == [200]


async def test_tokens_are_limited_one_by_one_and_by_channel(call):
    for _ in range(6):
        assert await call.statuses(6, "POST", await call.webhook()) == [200] * 5 + [429]
    call.discord.skip(59)
    assert await call.statuses(1, "POST", await call.webhook()) == [429]
    assert call.discord.rate_limited == {"token": 6, "tokens in a channel": 1}
    call.discord.skip(1)
    assert await call.statuses(1, "POST", await call.webhook()) == [200]


async def test_edits_of_an_hour_old_message_are_scarce(call):
    path = f"{call.messages}/{(await call('POST', call.messages))['id']}"
    call.discord.skip(3601)
    assert await call.statuses(3, "PATCH", path) == [200] * 3
    assert (await call("PATCH", path))["code"] == 30046


async def test_an_interaction_takes_one_response_within_three_seconds(call):
    prompt, late = await call.interact(), await call.interact()
    call.discord.skip(2.99)
    await call.answer(prompt)
    assert prompt.answer == "hello"
    assert (await call.answer(prompt))["code"] == 40060
    call.discord.skip(0.02)
    assert (await call.answer(late))["code"] == 10062
    assert (await call("POST", f"/webhooks/1/t{late.id}"))["code"] == 10015
    assert late.acknowledged_at is None


async def test_a_token_lasts_fifteen_minutes(call):
    original = f"{await call.webhook()}/messages/@original"
    call.discord.skip(899)
    assert (await call("PATCH", original, {"content": "new"}))["content"] == "new"
    call.discord.skip(2)
    assert (await call("PATCH", original))["code"] == 50027


async def test_a_nonce_holds_for_minutes_and_only_if_enforced(call):
    body = HELLO | {"nonce": "a", "enforce_nonce": True}
    first = await call("POST", call.messages, body)
    assert await call("POST", call.messages, body) == first
    assert await call("POST", call.messages, body | {"enforce_nonce": False}) != first
    call.discord.skip(600)
    assert await call("POST", call.messages, body) != first
    assert len(call.channel.messages) == 3


def embed(**parts):
    return {"embeds": [parts]}


def rows(*controls):
    return {"components": [{"type": 1, "components": list(row)} for row in controls]}


def button(custom_id, label="x"):
    return {"type": 2, "custom_id": str(custom_id), "label": label}


def menu(count=1, label="x", **more):
    return rows([{"custom_id": "m", "options": [{"label": label, "value": "v"}] * count, **more}])


SIZES = {
    "content": (2000, lambda n: {"content": "x" * n}),
    "nonce": (25, lambda n: HELLO | {"nonce": "x" * n}),
    "embeds": (10, lambda n: {"embeds": [{"title": "x"}] * n}),
    "title": (256, lambda n: embed(title="x" * n)),
    "description": (4096, lambda n: embed(description="x" * n)),
    "footer": (2048, lambda n: embed(footer={"text": "x" * n})),
    "fields": (25, lambda n: embed(fields=[{"name": "x", "value": "x"}] * n)),
    "field value": (1024, lambda n: embed(fields=[{"name": "x", "value": "x" * n}])),
    "embed text": (
        6000,
        lambda n: {"embeds": [{"description": "x" * k} for k in (n - 3000, 3000)]},
    ),
    "rows": (5, lambda n: rows(*([button(at)] for at in range(n)))),
    "row width": (5, lambda n: rows(map(button, range(n)))),
    "custom_id": (100, lambda n: rows([button("x" * n)])),
    "repeated custom_id": (1, lambda n: rows([button("x")] * n)),
    "label": (80, lambda n: rows([button("x", "x" * n)])),
    "options": (25, menu),
    "option label": (100, lambda n: menu(label="x" * n)),
    "placeholder": (150, lambda n: menu(placeholder="x" * n)),
}


@pytest.mark.parametrize("name", SIZES)
async def test_message_sizes(call, name):
    most, make = SIZES[name]
    posted = await call("POST", call.messages, make(most))
    for method, path in (("POST", call.messages), ("PATCH", f"{call.messages}/{posted['id']}")):
        refusal = await call(method, path, make(most + 1))
        assert (refusal["code"], f": {name} is" in refusal["message"]) == (50035, True)


@pytest.mark.filterwarnings("ignore:Sending a large body")
async def test_uploads_are_measured_and_limited(call):
    async def upload(*sizes):
        form = aiohttp.FormData({"payload_json": json.dumps(HELLO)})
        for at, size in enumerate(sizes):
            form.add_field(f"files{at}", b"\r\n\r\n".ljust(size), filename=f"{at}.jpg")
        await call("POST", call.messages, data=form)
        return call.status

    assert await upload(10 * 2**20, 7) == 200
    assert call.channel.latest("hello").files == {"0.jpg": 10 * 2**20, "1.jpg": 7}
    assert await upload(10 * 2**20 + 1) == 413
    assert await upload(*[9 * 2**20] * 3) == 413
    assert await upload(*[9] * 11) == 400


async def test_an_archived_thread_takes_no_edit_until_a_message_wakes_it(call):
    thread = call.discord.add_channel(call.guild_id, THREAD)
    path = f"/channels/{thread.id}/messages"
    posted, thread.archived = await call("POST", path), True
    assert (await call("PATCH", f"{path}/{posted['id']}"))["code"] == 50083
    await call("POST", path)
    assert await call.statuses(1, "PATCH", f"{path}/{posted['id']}") == [200]


async def test_faults_strike_both_before_and_after_the_work(call):
    call.discord.fault_share, call.discord.rest.buckets.enforced = 1, False
    call.discord.random.seed(1)
    tries = [call("POST", call.messages) for _ in range(60)]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)

    faults = call.discord.faults
    assert len(faults) == 6
    assert len(call.channel.messages) == faults["500 when done"] + faults["dropped when done"]
    dropped = sum(isinstance(each, aiohttp.ClientError) for each in outcomes)
    assert dropped == faults["dropped"] + faults["dropped when done"]
    assert not call.discord.rate_limited, "an injected 429 is not earned"


async def test_a_resume_replays_what_was_missed_but_a_new_process_gets_nothing(call):
    assert not (await call.interact()).delivered
    socket = await call.connect(2)
    ready, guild = await socket.receive_json(), await socket.receive_json()
    await socket.close()
    missed = await call.interact()

    resuming = {"session_id": ready["d"]["session_id"], "seq": guild["s"]}
    socket = await call.connect(6, **resuming)
    assert (await socket.receive_json())["d"]["id"] == str(missed.id)
    assert (await socket.receive_json())["t"] == "RESUMED"

    call.discord.gateway.forget()
    assert (await (await call.connect(6, **resuming)).receive_json())["op"] == 9


async def test_a_bot_that_is_killed_while_it_connects_causes_no_error(call, no_errors_logged):
    url = URL(call.discord.gateway.url)
    _, killed = await asyncio.open_connection(url.host, url.port)
    killed.write(
        b"GET /gateway HTTP/1.1\r\nHost: discord\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    killed.close()
    assert (await (await call.connect(2)).receive_json())["t"] == "READY"
