"""A night is what an organiser scheduled. An evening is one of its dates."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from bot.drafts.draft import Person
from bot.drafts.plan import Plan
from bot.engine import AnyFormat, Refusal
from bot.engine.format import FormatInfo
from bot.formats import format_named
from bot.matches.paper import PAPER, format_or_paper
from bot.nights.pods import Awkward
from bot.nights.schedule import Schedule
from bot.storage.deliveries import Post
from bot.storage.nights import UNSAVED

MOST_SIGN_UPS = 200
ERASED_HOST = Person(None, "The organiser")


class Phase(StrEnum):
    PLANNED = "planned"
    SIGN_UP = "sign-up"
    CHECK = "check"  # The ready check.
    SEATING = "seating"  # Nobody more can come, and the pods are being opened.
    PLAYING = "playing"
    DONE = "done"
    CALLED_OFF = "called off"


@dataclass
class SignUp:
    user_id: int
    name: str
    ticket: int  # Stands for the person in records that outlast an erasure.
    waited: bool = False  # Has been on the waiting list, so is told on getting a place.
    ready: bool = False
    side: int | None = None  # The team that they would like to be on.


@dataclass
class Pod:
    label: str
    format_id: str
    draft_id: int  # Reserved beforehand, so that a crash cannot open the pod twice.
    tickets: list[int]  # In seating order.
    channel_id: int | None = None  # Its thread, or failing that the night's channel.
    dealt: bool = False
    problem: str = ""  # Why it could not start.


@dataclass
class Variation:
    """What a night drafts on another of its dates. None stands for the night's own."""

    format_id: str | None = None
    cards: str | None = None
    options: dict[str, Any] = field(default_factory=dict)


@dataclass
class Evening:
    local: datetime  # When it is scheduled, on the wall clock.
    starts_at: float  # When the pods are drawn, which may be earlier or later than scheduled.
    channel_id: int
    id: int = UNSAVED
    phase: Phase = Phase.PLANNED
    turn: int = 0  # How far the night's rotation has gone.
    sign_ups: list[SignUp] = field(default_factory=list)
    tickets: int = 0
    remind_at: float | None = None
    moves: int = 0  # How often its time changed after sign-up opened.
    role_pinged: bool = False
    check_posted: bool = False
    check_waits: int = 0  # How often the ready check went on for an answer that was lost.
    pods: list[Pod] = field(default_factory=list)
    reason: str = ""  # Why it was called off. Without one, nobody is told.
    posts: dict[str, Post] = field(default_factory=dict)
    unreachable: bool = False  # The organiser has been told that its channel cannot be used.
    event_id: int | None = None
    event_digest: str = ""

    @property
    def is_open(self) -> bool:
        return self.phase in (Phase.SIGN_UP, Phase.CHECK)

    @property
    def upcoming(self) -> bool:
        return self.phase is Phase.PLANNED or self.is_open

    @property
    def over(self) -> bool:
        return self.phase in (Phase.DONE, Phase.CALLED_OFF)

    def sign_up_of(self, user_id: int) -> SignUp | None:
        return next((each for each in self.sign_ups if each.user_id == user_id), None)

    def players_of(self, pod: Pod) -> list[SignUp]:
        by_ticket = {each.ticket: each for each in self.sign_ups}
        return [by_ticket[ticket] for ticket in pod.tickets if ticket in by_ticket]


@dataclass
class Night:
    guild_id: int
    channel_id: int
    host: Person
    schedule: Schedule
    format_id: str
    id: int = UNSAVED
    name: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    cards: str | None = None
    clock: int | None = None
    cap: int | None = None
    pod_size: int | None = None
    awkward: Awkward = Awkward.BIGGER
    role_id: int | None = None
    sign_up_seconds: int = 3 * 86_400  # How long before the start each of these opens.
    check_seconds: int = 15 * 60
    teams: str = ""
    deadline: int | None = None  # Seconds for a round of matches.
    rotation: list[Variation] = field(default_factory=list)  # Those that follow its own format.
    evenings: list[Evening] = field(default_factory=list)

    @property
    def info(self) -> FormatInfo[Any]:
        return format_or_paper(self.format_id)

    @property
    def on_paper(self) -> bool:
        """Then it has no `rules` and no `plan`, since no cards are dealt."""
        return self.format_id == PAPER.id

    @property
    def rules(self) -> AnyFormat:
        return format_named(self.format_id)

    @property
    def title(self) -> str:
        varies = any(each.format_id not in (None, self.format_id) for each in self.rotation)
        return self.name or ("Draft night" if varies else f"{self.info.name} night")

    @property
    def what(self) -> str:
        return self.info.name + (f" with {self.cards}" if self.cards else "")

    def at_turn(self, turn: int) -> "Night":
        """The night as it is on one date, for reading only: with that format, list and options."""
        if not (at := turn % (len(self.rotation) + 1)):
            return self
        each = self.rotation[at - 1]
        same_format = each.format_id in (None, self.format_id)
        return replace(
            self,
            name=self.title,
            format_id=each.format_id or self.format_id,
            cards=each.cards or self.cards,
            options=(self.options if same_format else {}) | each.options,
            pod_size=self.pod_size if same_format else None,
        )

    @property
    def plan(self) -> Plan:
        where = self.guild_id, self.channel_id
        plan = Plan(*where, self.host, self.rules, self.options, self.cards, self.clock)
        return replace(plan, teams=self.teams, match_deadline=self.deadline)

    @property
    def largest_pod(self) -> int:
        seats = self.plan.seats
        wanted = min(self.pod_size or self.rules.default_players, self.cap or MOST_SIGN_UPS)
        return max((size for size in seats if size <= wanted), default=seats[0])

    @property
    def upcoming(self) -> Evening | None:
        """There is at most one, and none once the night is deleted or its only date has come."""
        return next((evening for evening in self.evenings if evening.upcoming), None)

    def evening(self, evening_id: int) -> Evening:
        for evening in self.evenings:
            if evening.id == evening_id:
                return evening
        raise Refusal("That evening is over. /night list shows what is coming.")

    def still_upcoming(self, evening_id: int) -> Evening:
        evening = self.evening(evening_id)
        if not evening.upcoming:
            state = "was called off" if evening.phase is Phase.CALLED_OFF else "has started"
            raise Refusal(f"{self.title} {state}. /night list shows what is coming.")
        return evening

    def within_cap(self, people: list[SignUp]) -> tuple[list[SignUp], list[SignUp]]:
        """Those who have a place, and those who wait."""
        cap = self.cap or len(people)
        return people[:cap], people[cap:]
