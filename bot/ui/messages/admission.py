"""Which click or command is worked on next, decided before discord.py builds anything for it.

One is let in at each turn of the event loop. A turn takes as long as the work in hand needs, so the
bot takes on only what it can finish, and the rest wait here, where dropping them costs nothing.
"""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from math import inf

import discord

from bot.overload import Overload
from bot.storage.database import Database
from bot.ui.messages.payload import Json

LATE = 0.5  # Seconds of waiting that show an overload.
TOO_LATE = 2.0  # The rest of Discord's three seconds are for the work and the network.
# Once clicks are being lost anyway, a long line only makes the others late too.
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

    def note_arrival(self, interaction_id: int) -> None:
        minute = time.monotonic() // _REMEMBERED
        if minute not in self._least:
            self._least = {minute - 1: self._least.get(minute - 1, inf), minute: inf}
        self._least[minute] = min(self._least[minute], self._gap(interaction_id))

    def of(self, interaction_id: int) -> float:
        return self._gap(interaction_id) - min(self._least.values())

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


class Admission:
    """Servers take turns, so that a crowded one slows itself first."""

    def __init__(
        self,
        handle: Callable[[Json], None],
        server_of: Callable[[Json], Hashable],
        overload: Overload,
        database: Database,
    ) -> None:
        self.waiting = 0
        self.traffic = Traffic()
        self._handle, self._server_of, self._overload = handle, server_of, overload
        self._database = database
        self._ages = Ages()
        self._longest_wait = TOO_LATE
        self._queues: OrderedDict[Hashable, deque[Json]] = OrderedDict()

    def arrive(self, event: Json) -> None:
        """Takes an interaction as the gateway sent it."""
        self._ages.note_arrival(int(event["id"]))
        self._queues.setdefault(self._server_of(event), deque()).append(event)
        self.waiting += 1
        self.traffic.arrived += 1
        self.traffic.longest_queue = max(self.traffic.longest_queue, self.waiting)
        if self._overload.active:
            self._overload.note_press(_user_id(event))
        if self.waiting == 1:
            self._plan_next()

    def note_handled(self, click: discord.Interaction) -> None:
        """An answer that Discord got too late shows an overload too, such as of the uplink."""
        self.traffic.answer_times.append(age := self._ages.of(click.id))
        if age > _DEADLINE and not click.response.is_done():
            self._note_late(age, click.user.id)

    def _plan_next(self) -> None:
        if self._overload.active:  # Clicks that wait for their commit do not lengthen a turn.
            self._database.when_keeping_up(self._let_one_in)
        else:
            asyncio.get_running_loop().call_soon(self._let_one_in)

    def _let_one_in(self) -> None:
        event = None
        while self._queues and event is None:
            server, queue = self._queues.popitem(last=False)
            event = self._first_in_time(queue)
            if queue:
                self._queues[server] = queue
        if self.waiting:
            self._plan_next()
        else:
            self._longest_wait = TOO_LATE
        if event:
            self._handle(event)

    def _first_in_time(self, queue: deque[Json]) -> Json | None:
        while queue:
            event = queue.popleft()
            self.waiting -= 1
            if (age := self._ages.of(int(event["id"]))) > LATE:
                self._note_late(age, _user_id(event))
            if age < self._longest_wait:
                return event
            self._longest_wait = TOO_LATE_WHILE_DROPPING
            self.traffic.dropped += 1
        return None

    def _note_late(self, age: float, user_id: int) -> None:
        self._overload.note_late(age)
        self._overload.note_press(user_id)


def _user_id(event: Json) -> int:
    return int(event.get("member", event)["user"]["id"])
