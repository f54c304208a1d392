"""What happens when time passes: reminders, timeouts, autopilot, returns and abandoned lobbies."""

from bot.drafts import ready_check, time_left
from bot.drafts.away import come_back
from bot.drafts.change import Change
from bot.drafts.clock import SLOW_FROM
from bot.drafts.draft import Draft, Seat, Status
from bot.engine import Reason, who

TIMEOUTS_BEFORE_AUTOPILOT = 3
_REMIND_WITH = 0.25  # Of a slow clock left.


def next_due(draft: Draft) -> float | None:
    if draft.checking_ready:
        return min(seat.deadline for seat in draft.seats if seat.deadline)
    if draft.status is Status.LOBBY:
        return draft.saved_at + _idle_days(draft) * 86_400
    if draft.paused or draft.ended:
        return None
    returns = [seat.away.until for seat in draft.seats if seat.away]
    return min(filter(None, [*returns, *(_due(draft, seat) for seat in draft.seats)]), default=None)


def handle_due(change: Change, due_by: float) -> None:
    draft = change.draft
    if draft.checking_ready:
        ready_check.unseat_absent(change, due_by)
        return
    if draft.status is Status.LOBBY:
        idle = f"{days} days" if (days := _idle_days(draft)) > 1 else "a day"
        change.announce(f"The lobby closed after {idle} with no activity.")
        change.end(Status.CANCELLED)
        return
    for at, seat in enumerate(draft.seats):
        if seat.away and seat.away.until <= due_by:
            come_back(change, seat)
        if seat.deadline is not None and seat.deadline <= due_by:
            _time_out(change, at)
        elif (due := _due(draft, seat)) is not None and due <= due_by:
            seat.reminded = True


def play_for(change: Change, at: int, if_chosen: Reason, otherwise: Reason) -> bool:
    """Plays what the seat has chosen, else the bot's choice. True if they had chosen."""
    game, focus = change.draft.game, change.draft.seats[at].focus
    prompt = game.prompts[at]
    if prompt is None or not prompt.blocking:
        return False
    # An earlier timeout in this same change may have altered the prompt since they chose.
    chosen = focus.move(prompt) if prompt == change.before.game.prompts[at] else None
    if chosen and prompt.offers[chosen.offer].optional:
        chosen = None
    change.play(at, chosen or game.bot_move(at), if_chosen if chosen else otherwise)
    return chosen is not None


def _due(draft: Draft, seat: Seat) -> float | None:
    if seat.deadline is None:
        return None
    allowed = draft.clock if draft.clock and draft.slow else seat.deadline - seat.asked_at
    if round(allowed) >= SLOW_FROM and not seat.reminded:
        return time_left.when_left(seat, allowed * _REMIND_WITH)
    return seat.deadline


def _idle_days(lobby: Draft) -> int:
    """How long it stays open with no activity."""
    return 7 if lobby.wanted_seats or lobby.slow else 1


def _time_out(change: Change, at: int) -> None:
    seats = change.draft.seats
    seat = seats[at]
    had_chosen = play_for(change, at, Reason.TIME_CHOSEN, Reason.TIME_BOT)
    seat.timeouts = 0 if had_chosen else seat.timeouts + 1
    # The last person stays on the clock: bots alone would finish before anyone could come back.
    others_play = any(not other.played_by_bot for other in seats if other is not seat)
    if seat.timeouts >= TIMEOUTS_BEFORE_AUTOPILOT and others_play:
        seat.autopilot = True
        change.announce(
            f"{who(0)} ran out of time {seat.timeouts} times in a row and is on autopilot "
            "until they take their seat back.",
            seat.holder,
        )
