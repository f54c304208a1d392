"""Data that is not ours to ship. A setting names its link or path, and a link is fetched once."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Generic, TypeVar

from bot.cards.lists.values import is_link
from bot.cards.web import fetch
from bot.engine import Refusal
from bot.settings import Settings

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Download(Generic[T]):
    setting: str
    file_name: str  # Of the copy in `data_dir`, with {} for what tells its sources apart.
    max_bytes: int
    read: Callable[[bytes], T]  # Raises a Refusal for what it cannot read, which is then not kept.
    seconds: float = 20

    async def load(self, settings: Settings) -> T:
        source: str = getattr(settings, self.setting)
        if not is_link(source):
            return await asyncio.to_thread(self._read_file, Path(source))
        # One copy for each source: a new source is downloaded afresh, and overwrites nothing.
        mark = hashlib.sha256(source.encode()).hexdigest()[:12]
        copy = settings.data_dir / "sets" / self.file_name.format(mark)
        try:
            return await asyncio.to_thread(self._read_file, copy)
        except Refusal:
            if settings.offline:
                raise Refusal("The bot is offline, and has not downloaded them before.") from None
        answer = await fetch(
            source, max_bytes=self.max_bytes, seconds=self.seconds, trusted=[source]
        )
        if answer.status != HTTPStatus.OK:
            raise Refusal(f"The download failed with status {answer.status}.")
        content = await asyncio.to_thread(self.read, answer.body)
        await asyncio.to_thread(keep, answer.body, copy)
        return content

    def _read_file(self, path: Path) -> T:
        try:
            return self.read(path.expanduser().read_bytes())
        except OSError as error:
            cause = f"The file in {self.setting} cannot be read: {error.strerror}."
            raise Refusal(cause) from error


def keep(data: bytes, copy: Path) -> None:
    partial = copy.with_suffix(".partial")
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(copy)
    except OSError:
        log.warning("A download could not be kept in %s", copy.parent, exc_info=True)
