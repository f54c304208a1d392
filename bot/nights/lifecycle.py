"""The course of an evening: what time does to it, and what people do."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from bot.drafts.draft import Person
from bot.engine import Refusal
from bot.nights.night import MOST_SIGN_UPS, Evening, Night, Phase, SignUp
from bot.nights.schedule import Schedule
from bot.times.local import day_of
from bot.times.reading import names_a_day, read_when

LATEST_START = 3600  # An evening that would start later than this is skipped.
SHORTEST_CHECK = 300
_REMINDER = 3600
_MOST_CHECK_WAITS = 3


def opens_at(night: Night, evening: Evening) -> float:
    return evening.starts_at - max(night.sign_up_seconds, night.check_seconds)


def next_due(night: Night, now: float) -> float | None:
    """When time alone may next change something. Call it after `advance`."""
    if (evening := night.upcoming) is None:
        return None
    start = evening.starts_at
    moments = [opens_at(night, evening), start - night.check_seconds, start, start + LATEST_START]
    return min((at for at in (*moments, evening.remind_at) if at and at > now), default=None)


def advance(night: Night, now: float, pressed_at: Callable[[int], float]) -> None:
    """Takes the next evening as far as the time says."""
    for evening in night.evenings:
        unstarted = evening.phase is Phase.SEATING and not any(pod.dealt for pod in evening.pods)
        if (evening.upcoming or unstarted) and now >= evening.starts_at + LATEST_START:
            cause = "I could not post here" if evening.unreachable else "I was offline"
            call_off(night, evening, f"{cause} when it was due, and it is too late now.", now)
    if (upcoming := night.upcoming) is not None:
        _wait_for_lost_answers(night, upcoming, now, pressed_at)
        _advance(night, upcoming, now)


def _advance(night: Night, evening: Evening, now: float) -> None:
    if evening.phase is Phase.PLANNED and now >= opens_at(night, evening):
        open_sign_up(night, evening, now)
    if evening.phase is Phase.SIGN_UP and now >= evening.starts_at - night.check_seconds:
        if night.check_seconds:
            evening.phase = Phase.CHECK
        else:
            close(night, evening, now, everyone=True)
    # Nobody is a no-show for missing a ready check that was never shown.
    if evening.phase is Phase.CHECK and evening.check_posted and now >= evening.starts_at:
        close(night, evening, now)


def plan_next(night: Night, after: float) -> Evening | None:
    if (local := night.schedule.after(after)) is None:
        return None
    night.evenings.append(Evening(local, night.schedule.moment(local), night.channel_id))
    return night.evenings[-1]


def open_sign_up(night: Night, evening: Evening, now: float) -> None:
    remind_at = evening.starts_at - max(_REMINDER, 2 * night.check_seconds)
    evening.phase, evening.remind_at = Phase.SIGN_UP, remind_at if remind_at > now else None


def allow_time_to_answer(night: Night, evening: Evening, now: float) -> None:
    """For a ready check that was posted late, or whose clicks were lost while the bot was away."""
    if evening.phase is Phase.CHECK and now < evening.starts_at + LATEST_START:
        least = _least_time_to_answer(night)
        if evening.starts_at < now + least - 10:  # A slow post is no reason to move the start.
            evening.starts_at = now + least


def _wait_for_lost_answers(
    night: Night, evening: Evening, now: float, pressed_at: Callable[[int], float]
) -> None:
    """A ready check goes on for someone who pressed near its end, while the bot was overloaded."""
    ending = evening.phase is Phase.CHECK and now >= evening.starts_at
    if ending and evening.check_waits < _MOST_CHECK_WAITS:
        since = evening.starts_at - _least_time_to_answer(night)
        if any(not each.ready and pressed_at(each.user_id) > since for each in evening.sign_ups):
            allow_time_to_answer(night, evening, now)
            evening.check_waits += 1


def _least_time_to_answer(night: Night) -> float:
    return min(SHORTEST_CHECK, night.check_seconds or SHORTEST_CHECK)


def check_now(evening: Evening, now: float) -> None:
    evening.phase, evening.starts_at = Phase.CHECK, min(evening.starts_at, now + SHORTEST_CHECK)


def close(night: Night, evening: Evening, now: float, *, everyone: bool = False) -> None:
    """Ends sign-up and the ready check. With `everyone`, all who signed up count as here."""
    for each in evening.sign_ups:
        each.ready |= everyone
    if not any(each.ready for each in evening.sign_ups):
        reason = "Nobody answered the ready check." if evening.sign_ups else "Nobody signed up."
        call_off(night, evening, reason, now)
        return
    evening.phase, evening.starts_at = Phase.SEATING, min(evening.starts_at, now)
    _plan_following(night, evening, now)


def call_off(night: Night, evening: Evening, reason: str, now: float) -> None:
    was_upcoming = evening.upcoming
    evening.phase, evening.reason = Phase.CALLED_OFF, reason
    if was_upcoming:
        _plan_following(night, evening, now)


def delete(night: Night) -> None:
    """Pods that are drafting go on. The rows go once there is nothing left to tell."""
    if (evening := night.upcoming) is not None:
        evening.reason = "A moderator took it off the schedule." if evening.is_open else ""
        evening.phase = Phase.CALLED_OFF


def move(night: Night, evening: Evening, when: str, now: float) -> None:
    """Gives one evening another time, and leaves the later ones."""
    schedule = replace(night.schedule, first=night.schedule.usual_date(evening.local))
    local = _read_new_time(night, evening, when, schedule.zone, now)
    _revise(night, evening, schedule, local, now, retimed=True)


def edit(
    night: Night, evening: Evening, when: str | None, zone: str, now: float, *, every: int | None
) -> None:
    """Follows an edit of the night. A zone alone keeps the time on the wall clock.

    `every` is the weeks between its dates, or None for a single date.
    """
    first, local = night.schedule.usual_date(evening.local), evening.local
    if when:
        local = _read_new_time(night, evening, when, zone, now)
        # A time alone keeps both days: the one that it was moved to, and that of later weeks.
        moved_by = evening.local.date() - first.date()
        first = local if names_a_day(when, zone) else local - moved_by
    schedule = Schedule(first, zone, every is not None, every or 1)
    retimed = bool(when) or schedule.moment(local) != night.schedule.moment(local)
    _revise(night, evening, schedule, local, now, retimed=retimed)


def set_check(night: Night, seconds: int) -> None:
    """Doing away with a ready check that is under way counts everyone as here."""
    night.check_seconds = seconds
    if not seconds and night.upcoming and night.upcoming.phase is Phase.CHECK:
        for each in night.upcoming.sign_ups:
            each.ready = True


def _read_new_time(night: Night, evening: Evening, when: str, zone: str, now: float) -> datetime:
    usual = night.schedule.usual_date(evening.local) if night.schedule.weekly else None
    return read_when(when, zone, now, evening.local, usual)


def _revise(
    night: Night,
    evening: Evening,
    schedule: Schedule,
    local: datetime,
    now: float,
    *,
    retimed: bool,
) -> None:
    """Sign-ups stay, and a new start means a new ready check."""
    if any(each.phase is Phase.SEATING for each in night.evenings):
        raise Refusal("Its pods are being opened. Try again in a moment.")
    if schedule.weekly and local >= (following := schedule.first + schedule.period):
        raise Refusal(
            f"The night after it is on {day_of(following)}. Move this one to an "
            "earlier time, or call it off with /night skip."
        )
    night.schedule = schedule if schedule.weekly else replace(schedule, first=local)
    # An early ready check changes the start, but not the time for which it is scheduled.
    if retimed and schedule.moment(local) != evening.starts_at:
        if schedule.moment(local) <= now:
            raise Refusal(f"That time has passed in {schedule.zone}. Give a later one in when.")
        evening.starts_at = schedule.moment(local)
        if evening.is_open:
            open_sign_up(night, evening, now)
            evening.moves, evening.check_posted, evening.check_waits = evening.moves + 1, False, 0
            for each in evening.sign_ups:
                each.ready = False
    evening.local, evening.channel_id = local, night.channel_id
    _note_waiting(night, evening)
    # Editing every message, changed or not, finds out if one was deleted.
    evening.posts = {key: replace(post, digest="") for key, post in evening.posts.items()}


def sign_up(night: Night, evening: Evening, person: Person, side: int | None = None) -> SignUp:
    """During the ready check this also says "I am here". Doing it twice changes nothing."""
    assert person.id is not None
    if (entry := evening.sign_up_of(person.id)) is None:
        if len(evening.sign_ups) >= MOST_SIGN_UPS:
            raise Refusal(f"{night.title} and its waiting list are full.")
        evening.tickets += 1
        evening.sign_ups.append(entry := SignUp(person.id, person.name, evening.tickets))
        _note_waiting(night, evening)
    entry.ready = evening.phase is Phase.CHECK
    if side is not None or not entry.ready:  # Saying "I am here" keeps the side that they chose.
        entry.side = side
    return entry


def withdraw(night: Night, evening: Evening, user_id: int) -> None:
    if (entry := evening.sign_up_of(user_id)) is None:
        raise Refusal(f"You are not signed up for {night.title}.")
    evening.sign_ups.remove(entry)


def _note_waiting(night: Night, evening: Evening) -> None:
    for each in night.within_cap(evening.sign_ups)[1]:
        each.waited = True


def _plan_following(night: Night, evening: Evening, now: float) -> None:
    usual = night.schedule.usual_date(evening.local)
    if following := plan_next(night, max(night.schedule.moment(usual), now - LATEST_START)):
        # A date that is skipped uses up its turn, so that each date's format is known ahead.
        following.turn = evening.turn + (following.local - usual) // night.schedule.period
