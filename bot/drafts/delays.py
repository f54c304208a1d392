"""Giving a player back the part of their turn that the bot's own delay took."""

from collections.abc import Callable

from bot.drafts import time_left
from bot.drafts.change import Change
from bot.drafts.draft import Draft, Seat
from bot.overload import Overload

_LEAST_REPAID = 15  # Seconds: enough to see the new deadline, and press again.
_USUAL_SENDING = 2  # Seconds. Nothing is owed for a turn that went out within them.
_LONGEST_SENDING = 600  # Or one stuck message would hold up its whole table.


class Delays:
    def __init__(self, overload: Overload) -> None:
        # From when and until when a seat's turn was on its way to its holder.
        self.sending_of: Callable[[Draft, Seat], tuple[float, float]] = lambda *_: (0, 0)
        self._overload = overload

    def repay_expired(self, change: Change, due_by: float) -> bool:
        """For the seats whose time is up. True if any was owed some.

        An overload is repaid again only to those who have been pressing, so the absent time out.
        """
        repaid = False
        for seat in change.draft.seats:
            if seat.deadline is None or seat.deadline > due_by:
                continue
            unsent, overloaded = self._lost(change.before, seat, change.now)
            if seat.repaid_at > max(seat.asked_at, self._overload.pressed_at(seat.holder.id)):
                overloaded = 0
            if owed := unsent + overloaded:
                time_left.postpone(seat, seat.deadline, change.now + max(owed, _LEAST_REPAID))
                seat.counted_to, repaid = change.now, True
                seat.repaid_at = change.now if overloaded else seat.repaid_at
        return repaid

    def repay_all(self, change: Change, stopped_at: float) -> None:
        """Before a pause or an outage is added back, which loses when each turn began."""
        for seat in change.draft.seats:
            if seat.deadline is not None:
                if owed := sum(self._lost(change.before, seat, stopped_at)):
                    time_left.postpone(seat, seat.deadline, seat.deadline + owed)
                seat.counted_to = change.now

    def _lost(self, draft: Draft, seat: Seat, until: float) -> tuple[float, float]:
        """The seconds not yet counted in which its turn was unsent, and the rest's overloads."""
        since, overloaded = max(seat.asked_at, seat.counted_to), self._overload.seconds_between
        began, ended = self.sending_of(draft, seat)
        began, ended = max(began, since), min(ended, until, seat.asked_at + _LONGEST_SENDING)
        if ended - began <= _USUAL_SENDING:
            return 0, overloaded(since, until)
        return ended - began, overloaded(since, began) + overloaded(ended, until)
