"""When the bot could not keep up with its clicks, and whose clicks it kept waiting."""

import asyncio
from collections import deque
from collections.abc import Callable

from cachetools import LRUCache

LASTS = 5  # Seconds after the last late click. It is about how soon a person presses again.
TOO_LATE = 2.0  # The longest that a click waits. The rest of Discord's three seconds are for work.
LATE = 0.5  # Seconds of waiting that show an overload.
_POLL = 0.1


class Overload:
    def __init__(self, now: Callable[[], float]) -> None:
        self.on_start: list[Callable[[], None]] = []
        self.waiting = 0  # Clicks that have arrived, and have not had their turn.
        self.spans: deque[tuple[float, float]] = deque(maxlen=500)  # Each start and end.
        self._now = now
        self._taken_at = 0.0
        self._pressed = LRUCache[int, float](50_000)

    @property
    def active(self) -> bool:
        return bool(self.spans) and self._now() < self.spans[-1][1]

    async def wait_for_clicks(self) -> None:
        """Until those that are waiting now have been taken up, or are too late."""
        if not self.waiting:
            return
        for _ in range(round(TOO_LATE / _POLL)):
            await asyncio.sleep(_POLL)
            if not self.waiting:
                break
        # A queue that moves notes its own late clicks.
        if self.waiting and self._now() - self._taken_at > LATE:
            self.note_late(TOO_LATE)
        await asyncio.sleep(2 * _POLL)  # For the last of them to get to its draft or night.

    def note_taken(self) -> None:
        self.waiting -= 1
        self._taken_at = self._now()

    def note_late(self, seconds: float) -> None:
        """A click that was made so long ago has only now had its turn, or has lost it."""
        now, starting = self._now(), not self.active
        began = now - seconds
        while self.spans and self.spans[-1][1] >= began:
            began = min(began, self.spans.pop()[0])
        self.spans.append((began, now + LASTS))
        for listener in self.on_start if starting else ():
            listener()

    def note_press(self, user_id: int) -> None:
        self._pressed[user_id] = self._now()

    def pressed_at(self, user_id: int | None) -> float:
        """When they last clicked during an overload, answered or not. 0 if they never have."""
        return self._pressed.get(user_id or 0, 0)

    def seconds_between(self, since: float, until: float) -> float:
        """For how much of that time the bot was overloaded."""
        return sum(max(0, min(end, until) - max(start, since)) for start, end in self.spans)
