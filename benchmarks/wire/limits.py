"""What Discord refuses: too many calls, and messages that are too large."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

ANSWER_WITHIN = 3
TOKEN_LIFE = 15 * 60
NONCE_LIFE = 120
OLD_MESSAGE = 3600
FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 25 * 2**20


class Rejected(Exception):
    def __init__(self, status: int, code: int, message: str, **more: object) -> None:
        super().__init__(message)
        self.status, self.code = status, code
        self.body = {"code": code, "message": message, **more}
        self.headers: dict[str, str] = {}


@dataclass(frozen=True)
class Rate:
    name: str
    calls: int
    seconds: float
    scope: str = "user"
    code: int = 0


GLOBAL = Rate("global", 50, 1, scope="global")
PER_ROUTE = Rate("route", 5, 5)
PER_TOKEN = Rate("token", 5, 2)
TOKENS_PER_CHANNEL = Rate("tokens in a channel", 30, 60, scope="shared")
OLD_EDITS = Rate("old edits", 3, 20, scope="shared", code=30046)


class RateLimited(Rejected):
    def __init__(self, rate: Rate, wait: float) -> None:
        details = {"retry_after": wait, "global": rate is GLOBAL}
        super().__init__(429, rate.code, "You are being rate limited.", **details)
        self.rate = rate
        # Without Via, discord.py takes a 429 for a ban.
        self.headers = {"Via": "1.1 google", "X-RateLimit-Scope": rate.scope}


class Buckets:
    """Fixed windows, each opened by its first call."""

    def __init__(self) -> None:
        self.enforced = True
        self._windows: dict[tuple[str, object], tuple[float, int]] = {}

    def refill(self) -> None:
        self._windows.clear()

    def spend(self, rate: Rate, key: object, now: float) -> dict[str, str]:
        """Counts a call, and gives the headers that describe its bucket."""
        if not self.enforced:
            return {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999", _RESET: "0.001"}
        closes, used = self._windows.get((rate.name, key), (now, 0))
        if closes <= now:
            closes, used = now + rate.seconds, 0
        wait = round(closes - now + 0.0005, 3)
        if used >= rate.calls:
            raise RateLimited(rate, wait)
        self._windows[rate.name, key] = closes, used + 1
        return {
            "X-RateLimit-Limit": str(rate.calls),
            "X-RateLimit-Remaining": str(rate.calls - used - 1),
            _RESET: str(wait),
        }


_RESET = "X-RateLimit-Reset-After"


def check_message(message: Json, files: Mapping[str, int]) -> None:
    """`files` has the size of each upload, by name."""
    if any(size > FILE_BYTES for size in files.values()):
        raise Rejected(413, 40005, "Request entity too large")
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    ids = [each["custom_id"] for row in rows for each in row["components"] if "custom_id" in each]
    sizes = [
        ("content", len(message.get("content") or ""), 2000),
        ("nonce", len(str(message.get("nonce", ""))), 25),
        ("files", len(files), 10),
        ("embeds", len(embeds), 10),
        ("rows", len(rows), 5),
        ("repeated custom_id", len(ids) - len(set(ids)), 0),
        *_embed_sizes(embeds),
        *(size for row in rows for size in _row_sizes(row["components"])),
    ]
    for name, size, most in sizes:
        if size > most:
            raise Rejected(400, 50035, f"Invalid Form Body: {name} is {size}, over {most}")


def _embed_sizes(embeds: Sequence[Json]) -> Iterator[tuple[str, int, int]]:
    texts = []
    for embed in embeds:
        fields = embed.get("fields", [])
        yield "fields", len(fields), 25
        texts += [
            ("title", len(embed.get("title", "")), 256),
            ("description", len(embed.get("description", "")), 4096),
            ("footer", len(embed.get("footer", {}).get("text", "")), 2048),
            ("author", len(embed.get("author", {}).get("name", "")), 256),
            *(("field name", len(field["name"]), 256) for field in fields),
            *(("field value", len(field["value"]), 1024) for field in fields),
        ]
    yield from texts
    yield "embed text", sum(size for _, size, _ in texts), 6000


def _row_sizes(row: Sequence[Json]) -> Iterator[tuple[str, int, int]]:
    yield "row width", sum(5 if "options" in each else 1 for each in row), 5
    for each in row:
        options = each.get("options", [])
        yield "custom_id", len(each.get("custom_id", "")), 100
        yield "label", len(each.get("label", "")), 80
        yield "placeholder", len(each.get("placeholder", "")), 150
        yield "options", len(options), 25
        for part in ("label", "value", "description"):
            yield f"option {part}", max((len(o.get(part, "")) for o in options), default=0), 100
