"""A bot that answers before it saves, to show that the crash benchmark can fail.

Its argument is how many seconds later a move is saved.
"""

import asyncio
import sys

from bot.cli import main
from bot.drafts.draft import Status
from bot.storage.drafts import DraftStore, Update

_save = DraftStore.save
_pending: set[asyncio.Task[None]] = set()


async def _save_later(store: DraftStore, guild_id: int, update: Update) -> None:
    async def write_behind() -> None:
        await asyncio.sleep(float(sys.argv[1]))
        await _save(store, guild_id, update)

    if update.status == Status.LOBBY or update.dealt:
        await _save(store, guild_id, update)
        return
    task = asyncio.create_task(write_behind())
    _pending.add(task)
    task.add_done_callback(_pending.discard)


if __name__ == "__main__":
    DraftStore.save = _save_later  # type: ignore[method-assign,assignment]
    sys.exit(main(["run"]))
