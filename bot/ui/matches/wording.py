"""How the screens of matches name people, rounds and results."""

from collections.abc import Iterable
from functools import partial

from bot.drafts.record import Event, Person
from bot.engine import count_of
from bot.matches.tournament import UNPLAYED, Match, Score, Tournament
from bot.ui.messages.screen import control_id
from bot.ui.messages.text import countdown, escape

route = partial(control_id, "match")

ANY_ROUND = 0  # In a button's id, where the player has yet to say which.
LARGEST_TABLE = 12  # A larger field has numbered tables, and asks its questions by DM.


def name(event: Event, seat: int | None) -> str:
    return "" if seat is None else f"**{escape(event.seats[seat].holder.name)}**"


def title(event: Event) -> str:
    return f"**{escape(event.title)}**"


def user_ids(people: Iterable[Person]) -> list[int]:
    return [person.user_id for person in people if person.user_id is not None]


def mentions(ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in ids)


def describe(tournament: Tournament) -> str:
    text = tournament.system.label + " within pods" * bool(tournament.pods)
    if tournament.teams:
        return f"{text}, {len(tournament.teams[0])} against {len(tournament.teams[1])}"
    if not tournament.before_cut:
        return f"{text}, {count_of(tournament.length, 'round')}"
    text += f", {count_of(tournament.before_cut, 'round')}"
    return text + f", then a top {tournament.cut}" * bool(tournament.cut)


def stages(tournament: Tournament) -> list[range]:
    """The rounds that were paired together."""
    paired = len(tournament.rounds)
    together = max(1, min(tournament.any_order, paired))
    return [range(1, together + 1), *(range(n, n + 1) for n in range(together + 1, paired + 1))]


def matches_in(tournament: Tournament, stage: range) -> list[tuple[int, Match]]:
    return [(number, match) for number in stage for match in tournament.rounds[number - 1]]


def round_name(tournament: Tournament, number: int) -> str:
    if number <= tournament.any_order:
        return tournament.system.label.capitalize()
    if not tournament.is_knockout(number):
        return f"Round {number} of {tournament.before_cut}"
    left = tournament.length - number
    return dict(enumerate(("Final", "Semi-finals", "Quarter-finals"))).get(
        left, f"Last {2 << left}"
    )


def table_of(tournament: Tournament, number: int, match: Match) -> int | None:
    if len(tournament.seats) <= LARGEST_TABLE or number <= tournament.any_order:
        return None
    return [each.first for each in tournament.rounds[number - 1]].index(match.first) + 1


def time_left(tournament: Tournament) -> str:
    """Discord keeps the countdown current, and says "ago" once it has passed."""
    due = tournament.due_at
    return "" if due is None else f"Deadline: <t:{round(due)}:f>, {countdown(due)}."


def verdict(score: Score | None) -> str:
    assert score
    if score.wins == score.losses:
        return f"drew {score}"
    return f"{'won' if score.wins > score.losses else 'lost'} {score}"


def versus(event: Event, match: Match) -> str:
    return f"{name(event, match.first)} v {name(event, match.second)}"


def match_line(event: Event, match: Match, *, over: bool = False) -> str:
    if match.second is None:
        return f"☑️ {name(event, match.first)} has a bye, which is a win"
    if match.score == UNPLAYED or (over and match.score is None):
        return f"▫️ {versus(event, match)} · not played"
    if match.score is None:
        return f"⏳ {versus(event, match)}"
    if match.disputed:
        return f"⚠️ {versus(event, match)} · disputed"
    if match.claimant is not None:
        return f"⏳ {versus(event, match)} · {match.score}, if {name(event, match.asked)} confirms"
    if (winner := match.winner) is None:
        return f"☑️ {name(event, match.first)} drew with {name(event, match.second)} {match.score}"
    how = "by forfeit" if match.forfeit else match.score_of(winner)
    return f"☑️ {name(event, winner)} beat {name(event, match.opponent(winner))} {how}"
