"""The hours of each day in which a person is not to be disturbed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

from bot.times.local import time_of, wall_clock

MOST_HOURS = 12
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class QuietHours:
    """From `start` until `end` on the wall clock. `QuietHours()` is never quiet."""

    zone: str = "UTC"
    start: time = time()
    end: time = time()

    def __bool__(self) -> bool:
        return self.start != self.end

    def __str__(self) -> str:
        return f"{time_of(self.start)} to {time_of(self.end)}" if self else "off"

    def is_quiet(self, moment: float) -> bool:
        return self.next_awake(moment) > moment

    def next_awake(self, moment: float) -> float:
        """The moment itself, or else the end of the quiet hours that it falls in."""
        start, end = next(self.spells(moment)) if self else (moment, moment)
        return end if start <= moment else moment

    def after(self, moment: float, seconds: float) -> float:
        """When a clock that starts at `moment`, and stops in quiet hours, has run so long."""
        for start, end in self.spells(moment):
            if moment + seconds < start:
                break
            seconds -= max(0, start - moment)
            moment = end
        return moment + seconds

    def between(self, first: float, last: float) -> float:
        """How long such a clock runs from one moment to another."""
        spells = takewhile(
            lambda spell: spell[0] < last, self.spells(first) if first < last else ()
        )
        return last - first - sum(min(end, last) - max(start, first) for start, end in spells)

    def spells(self, moment: float) -> Iterator[tuple[float, float]]:
        """The start and end of each day's quiet hours, from the first that end after `moment`."""
        day = wall_clock(moment, self.zone).date() - _DAY
        while self:
            # Where the clocks skip or repeat one of the two times, the longer quiet is meant.
            start = min(self._readings(datetime.combine(day, self.start)))
            last_day = day + _DAY * (self.end < self.start)
            end = max(self._readings(datetime.combine(last_day, self.end)))
            if end > moment:
                yield start, end
            day += _DAY

    def _readings(self, local: datetime) -> list[float]:
        return [local.replace(tzinfo=ZoneInfo(self.zone), fold=n).timestamp() for n in (0, 1)]


NEVER = QuietHours()
