"""A bot that answers before it saves, to show that the crash benchmark can fail."""

import asyncio
import sys

from bot.cli import main
from bot.storage.drafts import DraftStore, Update

_DELAY = 0.1
_save = DraftStore.save
_pending: set[asyncio.Task[None]] = set()


async def _save_later(store: DraftStore, guild_id: int, update: Update) -> None:
    async def write_behind() -> None:
        await asyncio.sleep(_DELAY)
        await _save(store, guild_id, update)

    task = asyncio.create_task(write_behind())
    _pending.add(task)
    task.add_done_callback(_pending.discard)


if __name__ == "__main__":
    DraftStore.save = _save_later  # type: ignore[method-assign,assignment]
    sys.exit(main(["run"]))
