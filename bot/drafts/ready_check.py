"""Before a live draft starts by itself, those who joined long ago say that they are here."""

from bot.drafts.change import Change
from bot.drafts.seating import require_lobby, unseat
from bot.engine import Refusal, who
from bot.engine.words import listed

PRESENT_FOR = 15 * 60  # After joining, or answering.
TIME_TO_ANSWER = 5 * 60


def ask(change: Change) -> None:
    """At a full table, gives a deadline to everyone who may have gone."""
    draft, before = change.draft, change.before
    for seat in draft.seats:
        if not draft.needs_ready_check or seat.holder.id is None:
            seat.deadline = None
    # While the same people are being checked, nobody more is asked, or a check might never end.
    under_way = before.checking_ready and before.players == draft.players
    if under_way or not (draft.needs_ready_check and draft.full):
        return
    for seat in draft.seats:
        if seat.holder.id is None or seat.deadline is not None:
            continue
        if change.now - draft.here_at.get(seat.holder.id, 0) > PRESENT_FOR:
            seat.turn += 1
            seat.asked_at, seat.deadline = change.now, change.now + TIME_TO_ANSWER


def answer(change: Change, user_id: int) -> None:
    draft = change.draft
    require_lobby(draft)
    if (at := draft.seat_of(user_id)) is not None:
        draft.seats[at].deadline, draft.seats[at].invited = None, False
    elif not draft.place_in_line(user_id):
        raise Refusal(f"You have no seat in {draft.title}. Press Join in its lobby for a place.")
    draft.here_at[user_id] = change.now


def unseat_absent(change: Change, due_by: float) -> None:
    draft = change.draft
    late = [at for at, s in enumerate(draft.seats) if s.deadline and s.deadline <= due_by]
    absent = [unseat(draft, at) for at in reversed(late)][::-1]
    names = listed(who(number) for number in range(len(absent)))
    places = "their places" if len(absent) > 1 else "their place"
    change.announce(f"{names} missed the ready check and gave up {places}.", *absent)
