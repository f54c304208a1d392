"""Which click or command is worked on next, decided before discord.py builds anything for it.

One is let in at each turn of the event loop. A turn takes as long as the work in hand needs, and
none is let in while the database is behind. So the bot takes on only what it can finish, and the
rest wait here, where dropping them costs little.
"""

import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import chain
from math import inf

import discord

from bot.overload import LATE, TOO_LATE, Overload
from bot.storage.database import Database
from bot.ui.messages.payload import Json
from bot.ui.messages.replies import answered_too_late

# Once a server's clicks are being lost anyway, a long line only makes the others late too.
TOO_LATE_WHILE_DROPPING = 1.0
_DEADLINE = 3
_REMEMBERED = 60
_MOST_TIMES = 20_000


class Ages:
    """How long ago a click was made, even on a machine whose clock is wrong.

    An id holds Discord's time. The quickest arrival of the last minute or two counts as instant.
    """

    def __init__(self) -> None:
        self._least: dict[float, float] = {}  # The least gap between the clocks, by minute.
        self._instant = inf

    def note_arrival(self, interaction_id: int) -> None:
        minute, gap = time.monotonic() // _REMEMBERED, self._gap(interaction_id)
        if gap < self._least.get(minute, inf):
            self._least = {minute - 1: self._least.get(minute - 1, inf), minute: gap}
            self._instant = min(self._least.values())

    def of(self, interaction_id: int) -> float:
        return self._gap(interaction_id) - self._instant

    @staticmethod
    def _gap(interaction_id: int) -> float:
        return time.monotonic() - (interaction_id >> 22) / 1000


@dataclass
class Traffic:
    """What came in over some time, for the operator's log."""

    arrived: int = 0
    dropped: int = 0
    longest_queue: int = 0
    answer_times: deque[float] = field(default_factory=lambda: deque(maxlen=_MOST_TIMES))


class _Line(deque[Json]):
    """One server's waiting clicks, for as long as it has any."""

    longest_wait = TOO_LATE


class Admission:
    """Servers take turns, so that a crowded one slows itself first."""

    def __init__(
        self,
        handle: Callable[[Json], None],
        server_of: Callable[[Json], Hashable],
        overload: Overload,
        database: Database,
    ) -> None:
        self.traffic = Traffic()
        self._handle, self._server_of, self._overload = handle, server_of, overload
        self._database = database
        self._ages = Ages()
        self._lines: OrderedDict[Hashable, _Line] = OrderedDict()
        self._planned = False
        overload.on_start.append(self._note_those_waiting)

    def arrive(self, event: Json) -> None:
        """Takes an interaction as the gateway sent it."""
        overload, traffic = self._overload, self.traffic
        self._ages.note_arrival(int(event["id"]))
        if (line := self._lines.get(server := self._server_of(event))) is None:
            line = self._lines[server] = _Line()
        elif self._age(line[0]) > TOO_LATE:  # None has been let in for a long time.
            self._drop_late(line)
        line.append(event)
        overload.waiting += 1
        traffic.arrived += 1
        traffic.longest_queue = max(traffic.longest_queue, overload.waiting)
        if overload.active:
            overload.note_press(_user_id(event))
        self._plan_next()

    def note_handled(self, click: discord.Interaction) -> None:
        """An answer that Discord got too late shows an overload too, such as of the uplink."""
        self.traffic.answer_times.append(age := self._ages.of(click.id))
        if answered_too_late(click) or (age > _DEADLINE and not click.response.is_done()):
            self._overload.note_late(max(age, _DEADLINE))
            self._overload.note_press(click.user.id)

    def _plan_next(self) -> None:
        if self._lines and not self._planned:
            self._planned = True
            self._database.when_keeping_up(self._let_one_in)

    def _let_one_in(self) -> None:
        self._planned, event = False, None
        while self._lines and event is None:
            server, line = next(iter(self._lines.items()))
            self._drop_late(line)
            if line:
                event = line.popleft()
                self._overload.note_taken()
            if line:
                self._lines.move_to_end(server)
            else:
                del self._lines[server]
        self._plan_next()
        if event:
            self._handle(event)

    def _drop_late(self, line: _Line) -> None:
        if (oldest := self._age(line[0])) <= LATE:
            return
        self._overload.note_late(oldest)
        while line and self._age(line[0]) >= line.longest_wait:
            line.popleft()
            line.longest_wait = TOO_LATE_WHILE_DROPPING
            self._overload.waiting -= 1
            self.traffic.dropped += 1

    def _note_those_waiting(self) -> None:
        for event in chain.from_iterable(self._lines.values()):
            self._overload.note_press(_user_id(event))

    def _age(self, event: Json) -> float:
        return self._ages.of(int(event["id"]))


def _user_id(event: Json) -> int:
    return int(event.get("member", event)["user"]["id"])
