"""Background work that must get done, however often Discord or the disk fails."""

import logging
from collections.abc import Hashable

from bot.background import Background, Job
from bot.storage.database import StorageFailure
from bot.ui.replies import DISCORD_TROUBLE

log = logging.getLogger(__name__)

_FIRST_RETRY, _SLOWEST_RETRY = 6, 600


def run_until_done(jobs: Background, key: Hashable, job: Job) -> None:
    async def attempt(wait: float = _FIRST_RETRY) -> None:
        try:
            await job()
        except (*DISCORD_TROUBLE, StorageFailure) as error:
            log.warning("%s failed and will be retried: %r", key, error)
            jobs.later(key, wait, lambda: attempt(min(_SLOWEST_RETRY, 2 * wait)))

    jobs.now(key, attempt)
