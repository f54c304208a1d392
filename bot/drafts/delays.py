"""Giving a player back the part of their turn that the bot's own delay took."""

from collections.abc import Callable

from bot.drafts import time_left
from bot.drafts.change import Change
from bot.drafts.draft import Draft, Seat
from bot.overload import Overload

_LEAST_REPAID = 15  # Seconds: enough to see the new deadline, and press again.
_USUAL_SENDING = 2  # Seconds. Nothing is owed for a turn that went out within them.


class Delays:
    def __init__(self, overload: Overload) -> None:
        # For how long, since some moment, a seat's turn was waiting to be sent.
        self.seconds_unsent: Callable[[Draft, Seat, float], float] = lambda *_: 0
        self._overload = overload

    def repay_expired(self, change: Change, due_by: float) -> bool:
        """For the seats whose time is up. True if any was owed some.

        An overload is repaid again only to those who have been pressing, so the absent time out.
        """
        repaid = False
        for seat in change.draft.seats:
            if seat.deadline is None or seat.deadline > due_by:
                continue
            absent = seat.repaid_at > max(seat.asked_at, self._overload.pressed_at(seat.holder.id))
            if owed := self._owed(change, seat, with_overloads=not absent):
                time_left.postpone(seat, seat.deadline, change.now + max(owed, _LEAST_REPAID))
                seat.repaid_at, repaid = change.now, True
        return repaid

    def repay_all(self, change: Change) -> None:
        """Before a pause or an outage is added back, which loses when each turn began."""
        for seat in change.draft.seats:
            if seat.deadline is not None and (owed := self._owed(change, seat)):
                time_left.postpone(seat, seat.deadline, seat.deadline + owed)
                seat.repaid_at = change.now

    def _owed(self, change: Change, seat: Seat, *, with_overloads: bool = True) -> float:
        since = max(seat.asked_at, seat.repaid_at)
        unsent = self.seconds_unsent(change.before, seat, since)
        overloaded = self._overload.seconds_since(since) if with_overloads else 0
        return min(change.now - since, overloaded + (unsent if unsent > _USUAL_SENDING else 0))
