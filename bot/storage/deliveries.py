"""What a draft's board and each of its players were last shown."""

from dataclasses import dataclass, field

import orjson
from pydantic import TypeAdapter

from bot.storage.database import Store
from bot.storage.writer import Statement

BOARD = 0  # In place of a user's id.


@dataclass(frozen=True)
class Post:
    """A message that was sent, and the digest of the screen that it shows."""

    channel_id: int
    message_id: int
    digest: str


@dataclass
class Shown:
    channel_id: int | None = None
    message_id: int | None = None
    digest: str = ""
    posted_at: float = 0
    announced: list[str] = field(default_factory=list)  # What they have been notified of.
    picks_told: int = 0  # How many have been announced in the channel.
    picks_sent: int = 0  # Ahead of that while a message may or may not have arrived.
    active_at: float = 0  # When the player last clicked or typed.
    unreachable: bool = False  # Closed DMs, or a channel that the bot cannot write in.
    mention_id: int | None = None  # The channel message that stands in for a DM.
    nudge_id: int | None = None  # The line that notified them of an edit to their DM.
    nudged_for: list[str] = field(default_factory=list)

    def copy(self) -> "Shown":
        return Shown(**vars(self))

    def is_only_edited_since(self, earlier: "Shown") -> bool:
        """If so, a restart that knew only `earlier` would at worst repeat an edit."""
        edited = {"digest": self.digest, "active_at": self.active_at}
        return vars(self) == vars(earlier) | edited


_SHOWN = TypeAdapter(Shown)


class Deliveries(Store):
    async def load(self, draft_id: int, recipient: int) -> Shown:
        sql = "SELECT shown FROM deliveries WHERE draft_id = ? AND audience = ?"
        return _SHOWN.validate_json(await self._text(sql, draft_id, recipient) or "{}")

    async def save(self, draft_id: int, recipient: int, shown: Shown) -> None:
        await self._database.write(_saving(draft_id, recipient, shown))

    def save_with_next_write(self, draft_id: int, recipient: int, shown: Shown) -> None:
        self._database.write_with_next((draft_id, recipient), _saving(draft_id, recipient, shown))


def _saving(draft_id: int, recipient: int, shown: Shown) -> Statement:
    """It does nothing if the draft or the person has been erased meanwhile."""
    sql = (
        "INSERT OR REPLACE INTO deliveries SELECT id, ?1, ?2 FROM drafts WHERE id = ?3 AND "
        "(?1 = 0 OR EXISTS (SELECT 1 FROM draft_people WHERE draft_id = id AND user_id = ?1))"
    )
    return sql, [recipient, orjson.dumps(shown).decode(), draft_id]
