"""What the operator's log says of the bot's load: a line now and then, and any overload."""

import logging
from math import ceil

from bot.background import Background
from bot.drafts.draft import Status
from bot.drafts.service import Drafts
from bot.engine import count_of
from bot.overload import Overload
from bot.ui.messages.admission import Admission, Traffic

log = logging.getLogger(__name__)

_OVERLOAD_REPEAT = 30  # Seconds.


class StatusLog:
    def __init__(
        self,
        minutes: float,
        drafts: Drafts,
        admission: Admission,
        overload: Overload,
        jobs: Background,
    ) -> None:
        self._seconds = minutes * 60
        self._drafts, self._admission, self._overload = drafts, admission, overload
        self._jobs = jobs
        self._warned = False
        overload.on_start.append(self._warn)

    def start(self) -> None:
        if self._seconds:
            self._jobs.later("status", self._seconds, self._report)

    async def _report(self) -> None:
        log.info("%s", self._summary())
        self.start()

    def _warn(self) -> None:
        if not self._warned:
            self._warned = True
            log.warning(
                "The bot is overloaded: clicks are waiting. Until it catches up, it sends no "
                "pictures, edits boards less often, and gives players their time back."
            )
            self._jobs.later("overload", _OVERLOAD_REPEAT, self._follow_up)

    async def _follow_up(self) -> None:
        now = self._drafts.now()
        self._warned = self._overload.seconds_between(now - _OVERLOAD_REPEAT, now) > 0
        if self._warned:
            log.warning("Overloaded in the last %d s. %s", _OVERLOAD_REPEAT, self._summary())
            self._jobs.later("overload", _OVERLOAD_REPEAT, self._follow_up)
        else:
            log.info("The bot has caught up.")

    def _summary(self) -> str:
        """Of the time since the last one."""
        admission = self._admission
        traffic, admission.traffic = admission.traffic, Traffic()
        playing = sum(draft.in_play for draft in self._drafts.live)
        lobbies = sum(draft.status is Status.LOBBY for draft in self._drafts.live)
        parts = [
            f"Drafts: {playing} in play, {lobbies} waiting for players.",
            f"{count_of(traffic.arrived, 'interaction')}, {traffic.dropped} dropped.",
        ]
        if times := sorted(traffic.answer_times):
            median, slow = (times[ceil(len(times) * share) - 1] * 1000 for share in (0.5, 0.99))
            parts.append(f"Answers: median {median:.0f} ms, 99% within {slow:.0f} ms.")
        parts.append(f"Queue: {self._overload.waiting} now, {traffic.longest_queue} at most.")
        return " ".join(parts)
