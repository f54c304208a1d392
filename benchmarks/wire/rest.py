"""The REST routes that a draft uses, each with its own limits."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import orjson

from benchmarks.wire import limits
from benchmarks.wire.limits import Buckets, Json, Rejected, check_message
from benchmarks.wire.world import (
    APPLICATION_ID,
    BOT_USER,
    EPHEMERAL,
    THREAD,
    Channel,
    Interaction,
    Message,
    User,
    snowflake,
    user_json,
)

_NEW_MESSAGE, _THINKING, _UPDATE = 4, 5, 7
_FILE_NAME = re.compile(rb'filename="([^"]*)"')


@dataclass
class Call:
    now: float
    body: Json = field(default_factory=dict)
    files: dict[str, int] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)  # For the response.

    def read(self, raw: bytes, content_type: str) -> None:
        """Measures uploads where they lie, since copying them would cost more than all else."""
        _, multipart, boundary = content_type.partition("boundary=")
        if not multipart:
            self.body = orjson.loads(raw or b"{}")
            return
        mark, end = b"\r\n--" + boundary.encode(), 0
        while (start := raw.find(b"\r\n\r\n", end)) >= 0:
            name, end = _FILE_NAME.search(raw, end, start), raw.index(mark, start + 4)
            if name:
                self.files[name[1].decode()] = end - start - 4
            else:
                self.body = orjson.loads(raw[start + 4 : end])


class Rest:
    def __init__(self) -> None:
        self.buckets = Buckets()
        self.users: dict[int, User] = {}
        self.channels: dict[int, Channel] = {}
        self.interactions: dict[int, Interaction] = {}
        self.commands: list[Json] = []
        self._nonces: dict[str, Message] = {}

    def routes(self) -> list[tuple[str, str, Callable[..., object]]]:
        message = "/channels/{channel}/messages/{message}"
        by_token = "/webhooks/{application}/t{token}/messages/{message}"
        return [
            ("GET", "/users/@me", lambda _: BOT_USER),
            ("GET", "/oauth2/applications/@me", lambda _: _APPLICATION),
            ("GET", "/applications/{application}/commands", lambda *_: self.commands),
            ("PUT", "/applications/{application}/commands", self.set_commands),
            ("POST", "/users/@me/channels", self.open_dm),
            ("POST", "/channels/{channel}/messages", self.send),
            ("POST", "/channels/{channel}/threads", self.open_thread),
            ("PATCH", message, self.edit),
            ("DELETE", message, self.delete),
            ("POST", "/interactions/{id}/t{token}/callback", self.callback),
            ("POST", "/webhooks/{application}/t{token}", self.follow_up),
            ("PATCH", by_token, self.edit_by_token),
            ("DELETE", by_token, self.delete_by_token),
        ]

    def set_commands(self, call: Call, application: str) -> list[Json]:
        declared: list[Json] = list(call.body)  # type: ignore[arg-type]  # This body is a list.
        self.commands = [
            {"description": "", **each, "id": str(snowflake()), "application_id": application}
            for each in declared
        ]
        return self.commands

    def open_dm(self, call: Call) -> Json:
        user = self.users[int(call.body["recipient_id"])]
        return user.dm.to_json() | {"recipients": [user_json(user.id, user.name)]}

    def open_thread(self, call: Call, channel_id: str) -> Json:
        parent = self._channel(call, "thread", channel_id)
        thread = Channel(parent.guild_id, THREAD, name=call.body["name"], parent_id=parent.id)
        parent.threads.append(thread)
        self.channels[thread.id] = thread
        return thread.to_json()

    def send(self, call: Call, channel_id: str) -> Json:
        channel = self._channel(call, "send", channel_id)
        nonce = str(call.body.get("nonce")) if call.body.get("enforce_nonce") else ""
        earlier = self._nonces.get(nonce)
        if earlier and call.now - earlier.posted_at < limits.NONCE_LIFE:
            return earlier.to_json()
        message = _post(call, channel, call.body)
        channel.archived = False
        if nonce:
            self._nonces[nonce] = message
        return message.to_json()

    def edit(self, call: Call, channel_id: str, message_id: str) -> Json:
        message = _find(self._channel(call, "edit", channel_id), message_id, by_token=False)
        if call.now - message.posted_at > limits.OLD_MESSAGE:
            self.buckets.spend(limits.OLD_EDITS, channel_id, call.now)
        return _edit(call, message, call.body).to_json()

    def delete(self, call: Call, channel_id: str, message_id: str) -> None:
        channel = self._channel(call, "delete", channel_id)
        del channel.messages[_find(channel, message_id, by_token=False).id]

    def callback(self, call: Call, _id: str, token: str) -> Json:
        interaction = self.interactions.get(int(token))
        if interaction and interaction.acknowledged_at is not None:
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if interaction is None or call.now - interaction.sent_at > limits.ANSWER_WITHIN:
            raise Rejected(404, 10062, "Unknown interaction")
        kind, body = call.body["type"], call.body.get("data") or {}
        message = interaction.clicked
        if kind in (_NEW_MESSAGE, _THINKING):
            body = body if kind == _NEW_MESSAGE else body | {"content": "Thinking…"}
            message = _post(call, interaction.channel, body, reply_to=interaction.clicked)
        elif kind == _UPDATE and message:
            _edit(call, _find(message.channel, str(message.id), by_token=True), body)
        interaction.original, interaction.acknowledged_at = message, call.now
        summary = {"id": token, "response_message_id": message and str(message.id)}
        if message is None or kind not in (_NEW_MESSAGE, _UPDATE):
            return {"interaction": summary}
        interaction.note_answer(message, call.now)
        return {"interaction": summary, "resource": {"type": kind, "message": message.to_json()}}

    def follow_up(self, call: Call, _application: str, token: str) -> Json:
        interaction = self._holder(call, token)
        message = _post(call, interaction.channel, call.body, reply_to=interaction.original)
        interaction.note_answer(message, call.now)
        return message.to_json()

    def edit_by_token(self, call: Call, _application: str, token: str, message_id: str) -> Json:
        interaction = self._holder(call, token)
        message = _edit(call, _owned(interaction, message_id), call.body)
        interaction.note_answer(message, call.now)
        return message.to_json()

    def delete_by_token(self, call: Call, _application: str, token: str, message_id: str) -> None:
        message = _owned(self._holder(call, token), message_id)
        del message.channel.messages[message.id]

    def _channel(self, call: Call, verb: str, channel_id: str) -> Channel:
        call.headers = self.buckets.spend(limits.PER_ROUTE, (verb, channel_id), call.now)
        if (channel := self.channels.get(int(channel_id))) is None:
            raise Rejected(404, 10003, "Unknown Channel")
        if channel.refusal:
            raise channel.refusal
        return channel

    def _holder(self, call: Call, token: str) -> Interaction:
        interaction = self.interactions.get(int(token))
        if interaction is None or call.now - interaction.sent_at > limits.TOKEN_LIFE:
            raise Rejected(401, 50027, "Invalid Webhook Token")
        if interaction.acknowledged_at is None:
            raise Rejected(404, 10015, "Unknown Webhook")
        call.headers = self.buckets.spend(limits.PER_TOKEN, token, call.now)
        self.buckets.spend(limits.TOKENS_PER_CHANNEL, interaction.channel.id, call.now)
        return interaction


def _post(call: Call, channel: Channel, body: Json, reply_to: Message | None = None) -> Message:
    check_message(body, call.files)
    if not (call.files or any(body.get(part) for part in ("content", "embeds", "components"))):
        raise Rejected(400, 50006, "Cannot send an empty message")
    message = Message(channel, call.now, bool(body.get("flags", 0) & EPHEMERAL), reply_to)
    message.write(body, call.files)
    return message


def _edit(call: Call, message: Message, body: Json) -> Message:
    if message.channel.archived:
        raise Rejected(400, 50083, "Thread is archived")
    check_message(body, call.files)
    message.write(body, call.files)
    return message


def _find(channel: Channel, message_id: str, *, by_token: bool) -> Message:
    message = channel.messages.get(int(message_id))
    if message is None or (message.ephemeral and not by_token):
        raise Rejected(404, 10008, "Unknown Message")
    return message


def _owned(interaction: Interaction, message_id: str) -> Message:
    if message_id == "@original":
        message_id = str(interaction.original.id if interaction.original else 0)
    return _find(interaction.channel, message_id, by_token=True)


_APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Draftnight",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": BOT_USER,
    "verify_key": "",
}
