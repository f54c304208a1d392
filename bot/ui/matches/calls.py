"""Who should be called upon now, and with what."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.drafts.record import Event, Person
from bot.matches import deadlines
from bot.matches.tournament import Tournament
from bot.ui.matches import wording
from bot.ui.matches.host_screens import overdue_screen
from bot.ui.matches.player_screens import claim_screen, owed_by, pairing_screen
from bot.ui.messages.paging import checksum
from bot.ui.messages.screen import Screen


@dataclass(frozen=True)
class Call:
    """A message for one person. Edits do not notify, so a new subject or news sends it anew."""

    to: Person
    slot: str  # Only one message stands in each.
    subject: str
    screen: Screen
    news: str = ""  # Empty if nothing is owed, and so nothing is worth another notification.
    in_channel: bool = False  # Otherwise it goes there only if their DMs are closed.
    first_known_as: str = ""  # The topic under which release 1.0.0 posted it.


def calls(event: Event, tournament: Tournament, now: float) -> Iterator[Call]:
    if tournament.over:
        return
    if tournament.paired_at is not None:  # Release 1.0.0 called everyone in the channel.
        yield from _pairings(event, tournament, now)
    yield from _questions(event, tournament)
    if deadlines.needs_host(tournament, now):
        subject = checksum(event.host.id, tournament.due_at)
        yield Call(event.host, "host", subject, overdue_screen(event, tournament))


def _pairings(event: Event, tournament: Tournament, now: float) -> Iterator[Call]:
    matches = wording.matches_in(tournament, wording.stages(tournament)[-1])
    reminders = sum(at <= now for at in deadlines.reminders(tournament))
    for seat in tournament.active:
        person, own = event.seats[seat].holder, [(n, m) for n, m in matches if seat in m.seats]
        if person.user_id is None or not own:
            continue
        ready = sum(match.opponent(seat) in match.ready for _, match in own)
        yield Call(
            person,
            f"player {seat}",
            checksum(person.id, [(number, match.seats) for number, match in own]),
            pairing_screen(event, tournament, seat, own, reminder=bool(reminders)),
            checksum(tournament.due_at, reminders, ready) * bool(owed_by(tournament, seat)),
            in_channel=seat in tournament.substitutes,
        )


def _questions(event: Event, tournament: Tournament) -> Iterator[Call]:
    for number, match in tournament.undecided:
        if match.claimant is not None:
            asked = event.seats[match.asked].holder
            few = len(tournament.seats) <= wording.LARGEST_TABLE
            yield Call(
                event.host if asked.is_guest else asked,
                f"report {number} {match.first}",
                checksum(asked.id, match.score),
                claim_screen(event, tournament, number, match),
                in_channel=few or asked.is_guest or match.asked in tournament.substitutes,
                first_known_as=f"report {number} {match.claimant} {match.score}",
            )
