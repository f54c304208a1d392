"""Our HTTP connections, against a server that answers with given bytes, and against aiohttp's."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager, closing

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.messages import calls, connections
from bot.ui.messages.connections import Connections
from bot.ui.messages.payload import Upload
from bot.ui.messages.transport import own_connections

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"
HANG, DROP = b"hang", b"drop"


@asynccontextmanager
async def answering(*answers):
    """Gives connections to it, and the writer of each that it has accepted."""
    left, accepted = list(answers), []

    async def serve(reader, writer):
        accepted.append(writer)
        with closing(writer):
            while await reader.read(4096) and (answer := left.pop(0)) != DROP:
                for at in range(0, len(answer) * (answer != HANG), 7):
                    writer.write(answer[at : at + 7])
                    await asyncio.sleep(0)
                if answer.endswith(DROP):
                    return

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        with closing(Connections(f"http://127.0.0.1:{port}/api", "Test")) as ours:
            yield ours, accepted


def call(ours):
    return ours.call("POST", "/api/x", "application/json", b"")


async def test_answers_of_every_framing_share_one_connection():
    chunked = b"HTTP/1.1 429 Slow down\r\nvia: 1\r\nTransfer-Encoding: chunked\r\n\r\n"
    chunked += b"3\r\n\xc3\xa9a\r\n1\r\nb\r\n0\r\n\r\n"
    answers = (b"HTTP/1.1 204 No Content\r\n\r\n", chunked, b"HTTP/1.1 100 Continue\r\n\r\n" + OK)
    async with answering(*answers) as (ours, accepted):
        empty, limited, plain = [await call(ours) for _ in answers]
    assert (empty.status, empty.body, plain.status, plain.body) == (204, b"", 200, b"ok")
    assert (limited.reason, limited.headers["Via"]) == ("Slow down", "1")
    assert await limited.text("utf-8") == "éab"
    assert len(accepted) == 1


@pytest.mark.parametrize("bad", [DROP, HANG, b"<html>", OK.replace(b"2\r", b"99\r") + DROP])
async def test_a_call_without_a_whole_answer_fails_and_spares_the_next(bad, monkeypatch):
    async with answering(bad, OK) as (ours, _):
        with monkeypatch.context() as impatient:
            impatient.setattr(connections, "TIMEOUT", 0.3)
            with pytest.raises(OSError, match="Discord"):
                await call(ours)
        assert (await call(ours)).body == b"ok"


async def test_the_answer_to_a_cancelled_call_is_given_to_no_other():
    async with answering(HANG, OK) as (ours, accepted):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(call(ours), 0.1)
        await call(ours)
    assert len(accepted) == 2


@pytest.mark.parametrize("why", ["told", "closed", "idle"])
async def test_a_connection_that_is_over_is_not_used_again(why, monkeypatch):
    first = OK.replace(b"OK\r\n", b"OK\r\nConnection: close\r\n") if why == "told" else OK
    monkeypatch.setattr(connections, "_IDLE", -1 if why == "idle" else 15)
    async with answering(first, OK) as (ours, accepted):
        await call(ours)
        if why == "closed":
            accepted[0].close()
            await asyncio.sleep(0.05)
        assert (await call(ours)).body == b"ok"
    assert len(accepted) == 2


async def echo(request):
    form = await request.post()
    files = {f.filename: f.file.read().hex() for f in form.values() if not isinstance(f, str)}
    for each in form.values():
        if not isinstance(each, str):
            each.file.close()
    said = {"files": files, "json": form.get("payload_json"), "to": request.path_qs}
    return web.Response(body=web.json_response(said).body, content_type="application/json")


async def test_a_form_arrives_whole_whatever_its_files_hold_or_are_called(monkeypatch):
    data = bytes(range(256)) * 1000 + b"\r\n--\r\n"
    uploads = [Upload("cards.jpg", data), Upload('Æ "x"\r\n.txt', b"")]
    form = calls._form({"content": "Æther\r\n"}, uploads)
    async with RawTestServer(echo) as server:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api/v10")))
        with own_connections("Test"):
            said = await async_context.get().request(
                Route("POST", "/webhooks/1/t"), None, multipart=form.multipart, params={"wait": 1}
            )
    assert said["files"] == {"cards.jpg": data.hex(), "Æ _x___.txt": ""}
    assert '"content":"Æther\\r\\n"' in said["json"]
    assert said["to"] == "/api/v10/webhooks/1/t?wait=1"


async def test_discords_errors_keep_their_codes(monkeypatch):
    async def refuse(_):
        body = b'{"code": 10062, "message": "Unknown interaction"}'
        return web.Response(status=404, body=body, content_type="application/json")

    async with RawTestServer(refuse) as server:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api")))
        with own_connections("Test"), pytest.raises(discord.NotFound, match=r"Not Found.*10062"):
            await async_context.get().request(Route("POST", "/x"), None, payload={"type": 6})


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@pytest.mark.parametrize(("name", "trusted"), [("1", True), ("1", False), ("2", True)])
async def test_tls_needs_a_trusted_certificate_for_that_host(tmp_path, monkeypatch, name, trusted):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    more = ["-addext", f"subjectAltName=IP:127.0.0.{name}", "-keyout", key, "-out", certificate]
    await asyncio.to_thread(subprocess.run, [*make.split(), *more], check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    server = RawTestServer(echo)
    await server.start_server(ssl=tls)
    async with server:
        with closing(Connections(str(server.make_url("/")), "Test")) as ours:
            if trusted and name == "1":
                assert [(await call(ours)).status for _ in range(2)] == [200, 200]
            else:
                with pytest.raises(ssl.SSLCertVerificationError):
                    await call(ours)
