"""When the bot could not keep up with its clicks, and whose clicks it kept waiting."""

import asyncio
from collections import deque
from collections.abc import Callable

from cachetools import LRUCache

LASTS = 5  # Seconds after the last late click. It is about how soon a person presses again.
TOO_LATE = 2.0  # The longest that a click waits. The rest of Discord's three seconds are for work.
_POLL = 0.1


class Overload:
    def __init__(self, now: Callable[[], float]) -> None:
        self.on_start: list[Callable[[], None]] = []
        self.waiting = 0  # Clicks that have arrived, and have not had their turn.
        self._now = now
        self._spans: deque[tuple[float, float]] = deque(maxlen=500)
        self._pressed = LRUCache[int, float](50_000)

    @property
    def active(self) -> bool:
        return bool(self._spans) and self._now() < self._spans[-1][1]

    async def wait_for_clicks(self) -> None:
        """Until those that are waiting now have been taken up, or are too late."""
        for _ in range(round(TOO_LATE / _POLL)):
            if not self.waiting:
                return
            await asyncio.sleep(_POLL)
        self.note_late(TOO_LATE)

    def note_late(self, seconds: float) -> None:
        """A click that was made so long ago has only now had its turn, or has lost it."""
        now, starting = self._now(), not self.active
        began = now - seconds
        while self._spans and self._spans[-1][1] >= began:
            began = min(began, self._spans.pop()[0])
        self._spans.append((began, now + LASTS))
        for listener in self.on_start if starting else ():
            listener()

    def note_press(self, user_id: int) -> None:
        self._pressed[user_id] = self._now()

    def pressed_at(self, user_id: int | None) -> float:
        """When they last clicked during an overload, answered or not. 0 if they never have."""
        return self._pressed.get(user_id or 0, 0)

    def seconds_since(self, moment: float) -> float:
        """How much of the time from then until now the bot was overloaded."""
        now = self._now()
        return sum(max(0, min(end, now) - max(start, moment)) for start, end in self._spans)
