"""What a player does from their own seat."""

from bot.drafts.change import Change
from bot.drafts.draft import Draft, Status
from bot.drafts.interventions import seat_holder
from bot.drafts.lobby import unseat
from bot.engine import Move, Prompt, Refusal, who


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That button was out of date, so it did nothing. This is how things stand."
        )


def asked(draft: Draft, user_id: int, token: int | None = None) -> tuple[int, Prompt]:
    """The person's seat and prompt. A control gives the token that it was posted with."""
    at = draft.own_seat(user_id)
    if token is not None and token != draft.seats[at].token:
        raise Stale
    if draft.ended:
        raise Refusal(f"{draft.title} is {draft.status}.")
    if draft.paused:
        raise Refusal(f"{draft.title} is paused. The host goes on with /pod resume.")
    if (prompt := draft.game.prompts[at]) is None:
        raise Refusal("It is not your turn. You will get a message when it is.")
    return at, prompt


def play(change: Change, user_id: int, token: int | None, move: Move) -> None:
    at, _ = asked(change.draft, user_id, token)
    change.play(at, move)
    change.draft.seats[at].timeouts = 0


def take_back(change: Change, user_id: int) -> None:
    change.require_in_play()
    seat = change.draft.seats[change.draft.own_seat(user_id)]
    if not seat.autopilot:
        raise Stale
    seat.autopilot, seat.timeouts = False, 0
    change.announce(f"{who(0)} is back from autopilot.", seat.holder)


def drop(change: Change, user_id: int) -> None:
    change.require_not_ended()
    draft = change.draft
    at = draft.own_seat(user_id)
    if draft.status is Status.LOBBY:
        unseat(draft, at)
        return
    leaver, bot = draft.seats[at].holder, draft.new_bot()
    seat_holder(draft, at, bot)
    change.announce(f"{who(0)} dropped out, and {who(1)} plays on in their seat.", leaver, bot)
