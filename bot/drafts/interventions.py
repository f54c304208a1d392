"""What a host or a moderator may do to a draft. Each act is announced, and none shows a card."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.drafts.change import Change
from bot.drafts.clock import describe_clock
from bot.drafts.deadlines import play_for
from bot.drafts.draft import Draft
from bot.drafts.focus import Focus
from bot.drafts.record import Event, Person, Status
from bot.drafts.seating import NO_BOTS, require_lobby, unseat
from bot.drafts.teams import choose_side
from bot.engine import Reason, Refusal, who
from bot.engine.words import listed
from bot.times.quiet import NEVER


@dataclass(frozen=True)
class Actor:
    """Who is asking, and from which server (None in a DM)."""

    person: Person
    guild_id: int | None
    moderator: bool

    def may_run(self, draft: Event) -> bool:
        if self.person.id == draft.host.id:
            return self.guild_id in (None, draft.guild_id)
        return self.moderator and self.guild_id == draft.guild_id

    def require_control(self, draft: Event) -> None:
        if not self.may_run(draft):
            raise Refusal("Only the draft's host or a moderator of its server can do that.")


class EndsDraft(Refusal):
    """Raised in place of a replacement that needs confirming."""

    def __init__(self, draft: Draft, at: int) -> None:
        super().__init__(f"That would end {draft.title}.")
        self.draft, self.at = draft, at


def pause(change: Change, by: Person) -> None:
    change.draft.require_in_play()
    if change.draft.paused:
        raise Refusal("It is already paused. /pod resume goes on.")
    change.draft.paused_at = change.now
    change.announce(f"{who(0)} paused the draft.", by)


def resume(change: Change, by: Person) -> None:
    change.draft.require_in_play()
    if change.draft.paused_at is None:
        raise Refusal("It is not paused.")
    change.add_time(change.now - change.draft.paused_at)
    change.draft.paused_at = None
    change.announce(f"{who(0)} resumed the draft.", by)


def cancel(change: Change, by: Person) -> None:
    change.draft.require_not_ended()
    change.end(Status.CANCELLED)
    change.announce(f"{who(0)} cancelled the draft.", by)


def close_table(change: Change, by: Person) -> None:
    change.draft.require_in_play()
    if change.draft.status is not Status.OPEN:
        raise Refusal("The drafting is still going on. /pod cancel ends it early.")
    change.end(Status.FINISHED)
    change.announce(f"{who(0)} closed the table.", by)


def release(change: Change, by: Person) -> None:
    if change.draft.status is not Status.FINISHED:
        raise Refusal("Only a finished draft's pools and log can be released.")
    if change.draft.released:
        raise Refusal("They are already released: see /draft pool and /draft log.")
    change.draft.released = True
    change.announce(f"{who(0)} released the pools and the log: /draft pool and /draft log.", by)


def set_clock(change: Change, by: Person, seconds: int | None) -> None:
    change.draft.require_not_ended()
    draft = change.draft
    draft.clock = seconds
    for at in draft.game.waiting if draft.in_play else ():
        if prompt := draft.game.prompts[at]:
            change.start_clock(draft.seats[at], prompt)
    change.announce(f"{who(0)} set the clock: {describe_clock(seconds).lower()}.", by)


def force(change: Change, by: Person, which: Callable[[int], bool]) -> None:
    """Moves for those of these seats that are waited for, as if their time had run out."""
    change.draft.require_in_play()
    draft = change.draft
    seats = list(filter(which, draft.game.waiting))
    if not seats:
        raise Refusal("The draft is not waiting for that move, so nothing was forced.")
    for seat in seats:
        play_for(change, seat, Reason.HOST_CHOSEN, Reason.HOST_BOT)
    others = listed(who(number + 1) for number in range(len(seats)))
    holders = (draft.seats[seat].holder for seat in seats)
    change.announce(f"{who(0)} forced a move for {others}.", by, *holders)


def force_turns(change: Change, by: Person, turns: Sequence[str]) -> None:
    """Moves for the seats that are still on these turns, which are given by seat."""
    force(change, by, lambda at: turns[at] == str(change.draft.seats[at].turn))


def replace(
    change: Change, by: Person, at: int, person: Person | None, *, may_end: bool = False
) -> None:
    """Seats a person, or with None a bot. Someone who held this very seat may have it back."""
    draft = change.draft
    if draft.status is Status.FINISHED:
        raise Refusal(f"{draft.title} is already finished. /match replace hands over its matches.")
    draft.require_not_ended()
    leaver, newcomer = draft.seats[at].holder, person or draft.new_bot()
    if newcomer.id is None and leaver.id is None:
        raise Refusal("A bot already has that seat. Name the person who should take it.")
    if newcomer.id is None and draft.teams and not draft.in_play:
        raise Refusal(f"{NO_BOTS} /pod remove frees the seat.")
    if newcomer.id in draft.players:
        raise Refusal(f"{newcomer.name} already has a seat in this draft.")
    if person is None and draft.in_play and draft.players == [leaver.id] and not may_end:
        raise EndsDraft(draft, at)
    opted_in = newcomer.id in (None, by.id, *draft.former)
    give_seat(draft, at, newcomer)
    draft.seats[at].invited = not opted_in
    if draft.in_play:
        draft.dealt = draft.game.for_newcomer(at)
    else:
        draft.seats[at].deadline = None  # The newcomer gets a ready check of their own.
    change.announce(f"{who(0)} gave the seat of {who(1)} to {who(2)}.", by, leaver, newcomer)


def give_seat(draft: Draft, at: int, person: Person) -> None:
    if (draft.erased | draft.former).get(person.id or 0) not in (None, at):
        raise Refusal(f"{person.name} has seen another seat's cards, and can only have it back.")
    seat = draft.seats[at]
    if seat.holder.id is not None:
        draft.former[seat.holder.id] = at if draft.withheld else None
    draft.former.pop(person.id or 0, None)
    draft.erased.pop(person.id or 0, None)
    seat.holder, seat.focus, seat.timeouts = person, Focus(), 0
    seat.autopilot = seat.invited = False
    seat.away, seat.days_waited, seat.quiet = None, 0, NEVER


def remove(change: Change, by: Person, at: int) -> None:
    if change.draft.in_play:
        raise Refusal("The draft has started. /pod replace gives the seat to someone else.")
    change.announce(f"{who(0)} removed {who(1)} from the lobby.", by, unseat(change.draft, at))


def move_seat(change: Change, by: Person, at: int, position: int) -> None:
    require_lobby(change.draft)
    seats = change.draft.seats
    if not 1 <= position <= len(seats):
        raise Refusal(f"The seats go from 1 to {len(seats)}.")
    if change.draft.teams:
        _move_to_side(change, by, seats[at].holder, (position - 1) % 2)
        return
    seats.insert(position - 1, seats.pop(at))
    change.announce(f"{who(0)} moved {who(1)} to seat {position}.", by, seats[position - 1].holder)


def _move_to_side(change: Change, by: Person, person: Person, side: int) -> None:
    choose_side(change.draft, person.id or 0, side)
    change.announce(f"{who(0)} put {who(1)} on {change.draft.team_names[side]}.", by, person)


def shuffle_seats(change: Change, by: Person) -> None:
    require_lobby(change.draft)
    if change.draft.teams:
        raise Refusal("A team draft draws its seats at the start, with the teams alternating.")
    secrets.SystemRandom().shuffle(change.draft.seats)
    change.announce(f"{who(0)} shuffled the seats.", by)


def move_board(change: Change, by: Person, channel_id: int) -> None:
    if change.draft.status is Status.CANCELLED:
        raise Refusal(f"{change.draft.title} was cancelled, and has no board.")
    change.draft.channel_id = channel_id
    change.announce(f"{who(0)} had the board posted here.", by)
