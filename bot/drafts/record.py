"""The parts of a draft that hold no game: what anyone may know, and what one viewer may."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, TypeVar

from bot.drafts.clock import SLOW_FROM
from bot.drafts.focus import Focus
from bot.engine import AnyFormat, Refusal, View
from bot.engine.words import fill
from bot.formats import all_formats
from bot.times.quiet import NEVER, QuietHours

T = TypeVar("T")

FEWEST_FOR_TEAMS = 4
TEAM_NAMES = "Team Sun", "Team Moon"
_UNTOUCHED = Focus()


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OPEN = "open"  # The drafting is done, and the table stays open for the game.
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Person:
    id: int | None  # None for a bot, and negative for a guest at a paper event.
    name: str

    @property
    def is_guest(self) -> bool:
        return self.id is not None and self.id < 0

    @property
    def user_id(self) -> int | None:
        """Their Discord account, if they have one."""
        return None if self.is_guest else self.id


ANONYMOUS = Person(None, "Former player")


@dataclass(frozen=True, slots=True)
class Away:
    until: float
    bot: bool  # A bot picks meanwhile. Otherwise the table waits.


@dataclass(slots=True)
class PublicSeat:
    holder: Person
    turn: int = 0  # Rises each time that the draft starts to wait for this seat.
    deadline: float | None = None  # In a lobby, for answering the ready check.
    autopilot: bool = False
    away: Away | None = None


@dataclass(slots=True)
class Seat(PublicSeat):
    token: int = 0  # Rises with every change of prompt, so that an old button is known as old.
    focus: Focus = _UNTOUCHED
    asked_at: float = 0
    latest: float | None = None  # No change of quiet hours moves the deadline past this.
    quiet: QuietHours = NEVER  # Those that its clock follows: none unless it is slow.
    days_waited: int = 0  # While its holder was away with no bot.
    repaid_at: float = 0  # When it was last given back time that an overload took.
    counted_to: float = 0  # The bot's delays until then have been given back.
    reminded: bool = False
    timeouts: int = 0  # In a row.
    invited: bool = False  # Seated by someone else, so not to be sent a DM before they answer.

    @property
    def played_by_bot(self) -> bool:
        return self.holder.id is None or self.autopilot


@dataclass(frozen=True, slots=True)
class Notice:
    """An intervention, as announced and audited. `who(n)` in the text is `people[n]`."""

    at: float
    step: int
    text: str
    people: tuple[Person, ...]
    picks: int | None = None  # How many stood at the time, in a draft that announces them.

    def read(self) -> str:
        return fill(self.text, [person.name for person in self.people])

    def without(self, user_ids: Container[int]) -> "Notice":
        people = tuple(ANONYMOUS if each.id in user_ids else each for each in self.people)
        return replace(self, people=people)


@dataclass(frozen=True, slots=True)
class TableResult:
    """Of one game for the whole table."""

    scores: tuple[float, ...]  # By seat.
    claimant: int | None = None  # The seat that reported it, until someone else agrees.


def table_sizes(rules: AnyFormat, options: Mapping[str, object], teams: str) -> range:
    """The numbers of players that a format takes: with teams, the even ones."""
    seats = rules.seats_for(rules.read_options(options))
    if not teams:
        return seats
    return range(max(FEWEST_FOR_TEAMS, seats[0] + seats[0] % 2), seats.stop, 2)


class Event:
    """People, a host, a title and a channel: all that matches need. A draft is one."""

    __slots__ = ()

    id: int
    guild_id: int
    channel_id: int
    host: Person
    seats: Sequence[PublicSeat]
    notices: tuple[Notice, ...]

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def names(self) -> list[str]:
        return [seat.holder.name for seat in self.seats]

    @property
    def players(self) -> list[int]:
        """The user ids of the people who hold seats."""
        return [seat.holder.id for seat in self.seats if seat.holder.id is not None]

    @property
    def team_names(self) -> tuple[str, str]:
        return TEAM_NAMES

    def seat_of(self, user_id: int) -> int | None:
        return next((at for at, s in enumerate(self.seats) if s.holder.id == user_id), None)

    def own_seat(self, user_id: int) -> int:
        if (seat := self.seat_of(user_id)) is None:
            raise Refusal(f"You have no seat in {self.title}. /draft list shows your drafts.")
        return seat


@dataclass(slots=True)
class PublicRecord(Event):
    """Screens are given every field here. Anything secret belongs on `Draft`."""

    id: int
    guild_id: int
    channel_id: int
    host: Person
    format_id: str
    options: dict[str, Any]
    cards: str  # As the `cards` option names it.
    clock: int | None = None
    status: Status = Status.LOBBY
    seats: Sequence[PublicSeat] = ()
    notices: tuple[Notice, ...] = ()
    label: str = ""  # Its name within a draft night.
    cards_name: str = ""
    server_name: str = ""  # Empty if Discord has not told it.
    outline: str = ""  # What the lobby says will be drafted.
    obstacle: str = ""  # Why the lobby cannot start.
    most_seats: int | None = None  # Where the list has cards for fewer than the format takes.
    unfit_formats: tuple[str, ...] = ()  # Those of `smaller_tables` that the list cannot serve.
    step: int = 0  # Only ever rises, even through an undo.
    paused_at: float | None = None
    released: bool = False  # The whole log and everyone's pools may be read.
    teams: str = ""  # How the two sides are chosen. Empty in a draft without teams.
    given_name: str = ""  # What its host calls it.
    wanted_seats: int | None = None  # With this many, the lobby starts by itself.
    repeats: bool = False  # A fresh lobby follows its start.
    random_method: bool = False  # Its format was drawn from the Methods, and so is the next one.
    needs_ready_check: bool = False
    line: tuple[Person, ...] = ()  # Those who wait for a seat in the lobby.
    sides: dict[int, int] = field(default_factory=dict)  # The teams that people in it chose.
    team_wins: tuple[int, ...] = ()  # The matches that each has won, once they are paired.
    match_deadline: int | None = None  # Seconds for a round, if it pairs its own matches.
    result: TableResult | None = None

    @property
    def final_scores(self) -> tuple[float, ...]:
        """Empty unless the table has a result that counts."""
        return self.result.scores if self.result and self.result.claimant is None else ()

    @property
    def rules(self) -> AnyFormat:
        return all_formats()[self.format_id]

    @property
    def title(self) -> str:
        called = self.label or self.given_name
        return f"{self.rules.name} #{self.id}" + (f" ({called})" if called else "")

    @property
    def seat_range(self) -> range:
        """The table sizes that the format, the list and the host allow."""
        seats = table_sizes(self.rules, self.options, self.teams)
        most = min(filter(None, (seats[-1], self.most_seats, self.wanted_seats)))
        return range(seats[0], most + 1, seats.step)

    @property
    def full(self) -> bool:
        return len(self.seats) >= self.seat_range[-1]

    @property
    def other_formats(self) -> list[str]:
        """Those that the lobby can switch to."""
        others = () if self.wanted_seats else self.rules.smaller_tables
        return [each for each in others if each not in self.unfit_formats]

    @property
    def seats_short(self) -> int:
        seated = len(self.seats)
        return next((size - seated for size in self.seat_range if size >= seated), 0)

    @property
    def usual_size(self) -> int:
        usual = self.wanted_seats or self.rules.default_players
        return min(self.seat_range, key=lambda size: abs(size - usual))

    @property
    def checking_ready(self) -> bool:
        return self.status is Status.LOBBY and any(seat.deadline for seat in self.seats)

    @property
    def seats_to_ask_for(self) -> list[int]:
        """Those of bots, while the drafting goes on."""
        seats = enumerate(self.seats) if self.status is Status.RUNNING else ()
        return [at for at, seat in seats if seat.holder.id is None]

    @property
    def pairs_itself(self) -> bool:
        """A night's pod and a draft that starts by itself may have no host at hand."""
        return bool(self.label or self.wanted_seats)

    @property
    def in_play(self) -> bool:
        return self.status in (Status.RUNNING, Status.OPEN)

    @property
    def ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def withheld(self) -> bool:
        """It has cards that are hidden for now, and that will matter until it is released."""
        return self.in_play or (self.status is Status.FINISHED and not self.released)

    @property
    def live(self) -> bool:
        return self.clock is not None and self.clock < SLOW_FROM

    @property
    def slow(self) -> bool:
        return self.clock is not None and self.clock >= SLOW_FROM

    @property
    def paused(self) -> bool:
        return self.in_play and self.paused_at is not None

    def require_in_play(self) -> None:
        if self.status is Status.LOBBY:
            raise Refusal(f"{self.title} has not started yet.")
        self.require_not_ended()

    def require_not_ended(self) -> None:
        if self.ended:
            raise Refusal(f"{self.title} is already {self.status}.")

    def team_of(self, seat: int) -> int | None:
        """0 or 1, an index into `team_names`. Teams sit in alternate seats, from the start."""
        return seat % 2 if self.teams and self.status is not Status.LOBBY else None

    def shows_pool(self, seat: int, viewer: int | None) -> bool:
        """Whether all of a seat's pool and deck are open to another seat, or to the public."""
        team = None if viewer is None else self.team_of(viewer)
        teammates = team is not None and team == self.team_of(seat)
        return self.released or (teammates and self.status is Status.FINISHED)

    def on_side(self, side: int | None) -> list[Person]:
        """Those seated in a lobby who chose this team, or with None, neither."""
        return [s.holder for s in self.seats if self.sides.get(s.holder.id or 0) == side]

    def place_in_line(self, user_id: int) -> int | None:
        return next((at for at, each in enumerate(self.line, 1) if each.id == user_id), None)

    def _once_dealt(self, part: T | None) -> T:
        if part is None:
            state = "has not started yet" if self.status is Status.LOBBY else "never started"
            raise Refusal(f"{self.title} {state}.")
        return part


@dataclass(slots=True, kw_only=True)
class DraftView(PublicRecord):
    """All that a screen is given. `Draft.view` makes it, and it leads back to no game."""

    seat: Seat | None  # The viewer's.
    views: tuple[View, View] | None  # The viewer's and the public's, once cards are dealt.
    can_wish: bool
    game_begun: bool  # A move has been made since the table opened for the game.

    @property
    def own_view(self) -> View:
        return self._once_dealt(self.views)[0]

    @property
    def public_view(self) -> View:
        return self._once_dealt(self.views)[1]
