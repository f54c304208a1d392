"""A draft with cards on a real table: who has come, and where they sit."""

import hashlib
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Literal

from pydantic import Field, TypeAdapter

from bot.drafts.clock import duration
from bot.drafts.record import ANONYMOUS, Event, Notice, Person, PublicSeat
from bot.engine import Refusal, count_of
from bot.engine.format import FormatInfo, FormatOptions
from bot.formats import format_named
from bot.matches.planning import MOST_ROUNDS, Structure
from bot.matches.reporting import require_room_for_latecomer
from bot.matches.tournament import System, Tournament

MOST_PLAYERS = 128
LONGEST_NAME = 32
USUAL_POD = range(5, 9)  # As Tower of Joy has it.


class PaperOptions(FormatOptions, frozen=True):
    matches: Literal["pods", "field"] | None = Field(
        None, description="Play within each pod, or across the whole field"
    )
    pairings: Literal["swiss", "round-robin", "elimination"] = Field(
        "swiss", description="How to pair the players"
    )
    rounds: int | None = Field(
        None, ge=1, le=MOST_ROUNDS, description="Rounds (default: 3 or more)"
    )
    top_cut: int | None = Field(
        None, ge=2, le=64, description="How many go on to a knockout (default: none, often 4)"
    )

    def structure(self, deadline: int | None) -> Structure:
        return Structure(System(self.pairings), self.rounds, self.top_cut, deadline)

    def describe(self, deadline: int | None) -> str:
        system = System(self.pairings)
        scope = {"pods": " within pods", "field": " across the field", None: ""}[self.matches]
        parts = [system.label.capitalize() + scope * (system is not System.ELIMINATION)]
        parts += [count_of(self.rounds, "round")] if self.rounds else []
        parts += [f"then a top {self.top_cut}"] if self.top_cut else []
        return ", ".join(parts) + (f". Each round has {duration(deadline)}." if deadline else ".")


class PaperFormat(FormatInfo[PaperOptions]):
    id = "paper"
    name = "Paper draft"
    summary = "Draft with cards on a real table. I draw the pods, pair the rounds and keep score."
    rules = (
        "Unless the host sets a size, the players are split into the fewest pods of 5 to 8, as "
        "even as possible. House: nine make one pod, and the host can split them into 5 and 4.",
        "Sit clockwise in the order of the chart. Pass the first pack left, to the next seat "
        "number, and change direction with each pack. With fewer than 5, pick two cards at a time.",
        "Matches follow, within each pod or across the whole field. The host reports for guests.",
    )
    credit = "The pods are those of Tower of Joy, for A Game of Thrones: The Card Game."
    players = range(2, MOST_PLAYERS + 1)
    options_model = PaperOptions


PAPER = PaperFormat()


def format_or_paper(name: str) -> FormatInfo[Any]:
    return (
        PAPER
        if name.strip().casefold() in (PAPER.id, PAPER.name.casefold())
        else format_named(name)
    )


@dataclass(slots=True)
class Paper(Event):
    id: int
    guild_id: int
    channel_id: int
    host: Person
    name: str = ""
    options: PaperOptions = PaperOptions()  # noqa: RUF009
    pod_size: int | None = None
    deadline: int | None = None
    seats: list[PublicSeat] = field(default_factory=list)  # In order of arrival.
    pods: list[list[int]] = field(default_factory=list)  # Their seats, clockwise.
    draws: int = 0  # How often the pods have been drawn.
    notices: tuple[Notice, ...] = ()
    cancelled: bool = False
    revision: int = 0

    @property
    def title(self) -> str:
        return f"{PAPER.name} #{self.id}" + (f" ({self.name})" if self.name else "")

    @property
    def people(self) -> set[int]:
        """Everyone whom this record names."""
        named = (person.id for notice in self.notices for person in notice.people)
        return {each for each in (self.host.id, *self.players, *named) if each}

    def place_of(self, seat: int) -> tuple[int, int]:
        """The pod and the place in it, both counted from 1."""
        [place] = ((n, pod.index(seat) + 1) for n, pod in enumerate(self.pods, 1) if seat in pod)
        return place

    def require_open(self) -> None:
        if self.cancelled:
            raise Refusal(f"{self.title} was cancelled.")


PAPER_RECORD = TypeAdapter(Paper)


def require_paper(event: Event) -> Paper:
    if not isinstance(event, Paper):
        raise Refusal(f"{event.title} is not a paper event. /pod runs it.")
    return event


def guest(guild_id: int, typed: str) -> Person:
    """The id comes from the name, so a guest who returns adds to their line in the season."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A guest's name has 1 to {LONGEST_NAME} characters, not {len(name)}.")
    digest = hashlib.blake2b(f"{guild_id} {name.casefold()}".encode(), digest_size=6).digest()
    return Person(-1 - int.from_bytes(digest), name)


def pod_sizes(players: int, largest: int | None = None) -> list[int]:
    """The fewest pods, as even as possible. Where one would be too small, another is bigger."""
    most, fewest = (largest, 2) if largest else (USUAL_POD[-1], USUAL_POD[0])
    pods = max(1, min(ceil(players / most), players // fewest))
    size, extra = divmod(players, pods)
    return [size + (at < extra) for at in range(pods)]


def draw_pods(paper: Paper, tournament: Tournament | None) -> None:
    require_unpaired(paper, tournament)
    if len(paper.seats) < 2:
        raise Refusal("Pods need two people. Wait for more to join, or press Add guests.")
    order = iter(secrets.SystemRandom().sample(range(len(paper.seats)), len(paper.seats)))
    sizes = pod_sizes(len(paper.seats), paper.pod_size)
    paper.pods = [[next(order) for _ in range(size)] for size in sizes]
    paper.draws += 1


def add(paper: Paper, tournament: Tournament | None, people: Sequence[Person]) -> None:
    """Once the pods are drawn, each takes the last seat of the smallest."""
    paper.require_open()
    if tournament:
        require_room_for_latecomer(tournament)
    if len(paper.seats) + len(people) > MOST_PLAYERS:
        raise Refusal(f"{paper.title} takes {MOST_PLAYERS} players, and has {len(paper.seats)}.")
    for person in people:
        if person.id in paper.players:
            advice = " Give two guests different names." * person.is_guest
            raise Refusal(f"{person.name} is already in {paper.title}.{advice}")
        if paper.pods:
            min(paper.pods, key=len).append(len(paper.seats))
        paper.seats.append(PublicSeat(person))


def remove(paper: Paper, tournament: Tournament | None, seat: int) -> None:
    require_unpaired(paper, tournament, " /match drop takes a player out of them.")
    del paper.seats[seat]
    pods = ([each - (each > seat) for each in pod if each != seat] for pod in paper.pods)
    paper.pods = list(filter(None, pods))


def forget(paper: Paper, tournament: Tournament | None, user_id: int) -> None:
    """Once it is paired their seat stays, since others have played against it."""
    if (seat := paper.seat_of(user_id)) is not None:
        if tournament or paper.cancelled:
            paper.seats[seat].holder = ANONYMOUS
        else:
            remove(paper, None, seat)
    if paper.host.id == user_id:
        paper.host = ANONYMOUS
    paper.notices = tuple(notice.without({user_id}) for notice in paper.notices)


def require_unpaired(paper: Paper, tournament: Tournament | None, advice: str = "") -> None:
    paper.require_open()
    if tournament:
        raise Refusal(f"The matches of {paper.title} have been paired.{advice}")


def to_be_paired(paper: Paper, wanted: Structure) -> tuple[Structure, list[list[int]]]:
    """The event's own choices where none are given, and the pods that keep to themselves."""
    paper.require_open()
    if not paper.pods:
        raise Refusal(f"{paper.title} is still taking sign-ups. Press Seat the pods first.")
    own = paper.options.structure(paper.deadline)
    if wanted.system not in (None, own.system):
        own = Structure(wanted.system, deadline=own.deadline)
    structure = Structure(
        own.system,
        wanted.rounds or own.rounds,
        wanted.top_cut or own.top_cut,
        wanted.deadline or own.deadline,
    )
    if paper.options.matches == "field" or own.system is System.ELIMINATION:
        return structure, []
    if any(len(pod) < 2 for pod in paper.pods):
        raise Refusal("A pod is down to one player, who has nobody to meet. Press Seat again.")
    return structure, paper.pods
