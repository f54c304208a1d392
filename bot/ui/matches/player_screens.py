"""What one player is shown: their pairing, what they owe, and how they report."""

from collections.abc import Sequence

from bot.drafts.record import Event
from bot.engine.words import listed
from bot.matches import deadlines
from bot.matches.tournament import UNPLAYED, Match, Score, Tournament
from bot.ui.matches import wording
from bot.ui.matches.screens import report_button
from bot.ui.matches.wording import name, route, title, verdict
from bot.ui.messages.screen import BLUE, Button, Screen, button_rows, confirmation
from bot.ui.messages.text import countdown, escape

PAIRING_MARK = "⚔️"
WINS = (Score(2, 0), Score(2, 1), Score(1, 0))

Numbered = Sequence[tuple[int, Match]]  # With their rounds.


def owed_by(tournament: Tournament, seat: int) -> Numbered:
    return [
        (number, match) for number, match in tournament.undecided_of(seat) if match.claimant != seat
    ]


def pairing_screen(
    event: Event, tournament: Tournament, seat: int, own: Numbered, *, reminder: bool
) -> Screen:
    """A player's part in the rounds that are being played."""
    owed, pings = owed_by(tournament, seat), wording.user_ids([event.seats[seat].holder])
    call = f"{PAIRING_MARK} {wording.mentions(pings)}" + " Reminder:" * bool(reminder and owed)
    lines = [f"{call} {title(event)} · {wording.round_name(tournament, own[0][0])}"]
    lines += [_own_line(event, tournament, seat, *each) for each in own]
    unplayed = [match for _, match in owed if match.score is None]
    buttons = [Button("Standings", route("standings", event.id))]
    if owed:
        lines.append(wording.time_left(tournament))
        buttons.insert(0, report_button(tournament))
    slow = tournament.deadline and not deadlines.is_live(tournament)
    ready = [Button("I'm ready to play", route("ready", event.id))]
    if may_call := bool(slow and any(seat not in match.ready for match in unplayed)):
        lines.append(
            "-# **I'm ready to play** tells your opponent. If only one of you has pressed it by "
            "the deadline, the other can be counted absent."
        )
    asked = [(number, match) for number, match in owed if match.claimant is not None]
    answers = _answers(event, *asked[0], seat) if len(asked) == 1 else []
    rows = [answers, buttons, ready * may_call]
    return Screen("\n".join(filter(None, lines)), rows=list(rows), pings=pings)


def _own_line(event: Event, tournament: Tournament, seat: int, number: int, match: Match) -> str:
    opponent, score = name(event, match.opponent(seat)), match.score_of(seat)
    if match.second is None:
        return "☑️ You have a bye, which is a win."
    if score is None:
        table = wording.table_of(tournament, number, match)
        waiting = " They are ready to play." * (match.opponent(seat) in match.ready)
        told = " They know that you are ready." * (seat in match.ready and not waiting)
        return f"⏳ You play {opponent}{f' at table {table}' * bool(table)}.{waiting}{told}"
    if score == UNPLAYED:
        return f"▫️ Your match against {opponent} was not played."
    if match.decided:
        return f"☑️ You {verdict(score)} against {opponent}{', by forfeit' * match.forfeit}."
    if match.claimant == seat:
        return f"⏳ You reported that you {verdict(score)} against {opponent}. {_until(match)}"
    return f"❓ {opponent} reports that you {verdict(score)}. {_unless(match)}".rstrip()


def duty(event: Event, tournament: Tournament, seat: int) -> str:
    """A line for /draft list."""
    owed = owed_by(tournament, seat)
    play = [name(event, match.opponent(seat)) for _, match in owed if match.score is None]
    confirm = [name(event, match.claimant) for _, match in owed if match.score]
    parts = [f"**you owe {'a match' if len(play) == 1 else 'matches'}** against {listed(play)}"]
    parts = parts * bool(play) + [f"**confirm the result** from {listed(confirm)}"] * bool(confirm)
    if parts and tournament.due_at:
        parts.append(f"due {countdown(tournament.due_at)}")
    state = ", ".join(parts) or "matches under way, and you owe nothing"
    return f"{escape(event.title)} in <#{event.channel_id}>: {state}"


def opponents_screen(event: Event, seat: int, undecided: Numbered) -> Screen:
    buttons = [
        Button(event.names[match.opponent(seat) or 0], route("report", event.id, number))
        for number, match in undecided
    ]
    return Screen("Whom did you play?", rows=button_rows(buttons))


def report_screen(event: Event, tournament: Tournament, seat: int, number: int) -> Screen:
    def button(verb: str, score: Score) -> Button:
        return Button(f"{verb} {score}", route("score", event.id, number, *score))

    match = tournament.match_of(seat, number)
    assert match
    lines = [f"How did your games against {name(event, match.opponent(seat))} go?"]
    if match.claimant == match.opponent(seat):
        lines.append(f"They say that you {verdict(match.score_of(seat))}.")
    return Screen(
        "\n".join([*lines, "-# For any other score, use `/match report`."]),
        rows=[
            [button("Won", score) for score in WINS],
            [button("Lost", score.flipped) for score in WINS],
            [button("Drew", Score(1, 1))] * (not tournament.is_knockout(number)),
        ],
    )


def reported_screen(
    event: Event, match: Match, seat: int, number: int, others: Numbered = ()
) -> Screen:
    """`others` are the matches that may have been meant instead."""
    result = f"you {verdict(match.score_of(seat))} against {name(event, match.opponent(seat))}"
    if match.decided:
        return Screen(f"Confirmed: {result}.")
    buttons = [
        Button(f"It was {event.names[m.opponent(seat) or 0]}", route("move", event.id, number, n))
        for n, m in others
    ]
    ask = "\nDid you play someone else?" * bool(buttons)
    return Screen(f"Reported: {result}. {_until(match)}{ask}", rows=button_rows(buttons))


def claim_screen(event: Event, tournament: Tournament, number: int, match: Match) -> Screen:
    """The host answers for a guest."""
    seat = match.asked
    guest = event.seats[seat].holder.is_guest
    pings = wording.user_ids([event.host if guest else event.seats[seat].holder])
    where = "" if number <= tournament.any_order else f"round {number} of "
    return Screen(
        f"{wording.mentions(pings) or 'Moderators'}, {name(event, match.claimant)} reports that "
        f"{name(event, seat) if guest else 'you'} **{verdict(match.score_of(seat))}** in "
        f"{where}{escape(event.title)}. Is that right? {_unless(match)}".rstrip(),
        rows=[_answers(event, number, match, seat)],
        pings=pings,
    )


def _answers(event: Event, number: int, match: Match, seat: int) -> list[Button]:
    score = match.score_of(seat)
    assert score
    return [
        Button("Confirm", route("confirm", event.id, number, seat, *score), BLUE),
        Button("That's wrong", route("dispute", event.id, number, seat)),
    ]


def _until(match: Match) -> str:
    if match.disputed:
        return "They disagree, so it counts once you two agree or the host decides."
    later = f", or {countdown(match.stands_at)} if they say nothing" if match.stands_at else ""
    return f"It counts once they confirm it{later}."


def _unless(match: Match) -> str:
    if match.disputed:
        return "It is disputed, and the host decides unless you two agree."
    return f"With no answer, it stands {countdown(match.stands_at)}." if match.stands_at else ""


def drop_question(event: Event, seat: int) -> Screen:
    question = (
        f"Drop {name(event, seat)} from the matches of {escape(event.title)}? "
        "Results so far stay, and a match that is not yet confirmed is lost."
    )
    return confirmation(question, "Drop", route("drop", event.id, seat))
