"""The record of an event's matches. Players are known by their seats in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.engine import Refusal


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    ELIMINATION = "elimination"
    TEAMS = "teams"

    @property
    def label(self) -> str:
        labels = {System.ELIMINATION: "single elimination", System.TEAMS: "team matches"}
        return "Swiss" if self is System.SWISS else labels.get(self, "round robin")


CHOSEN_SYSTEMS = (System.SWISS, System.ROUND_ROBIN, System.ELIMINATION)  # Teams come with a draft.


class Score(NamedTuple):
    """Games or matches, from one player's side."""

    wins: int
    losses: int
    draws: int = 0

    def __str__(self) -> str:
        return "–".join(map(str, self if self.draws else self[:2]))

    @property
    def flipped(self) -> "Score":
        return Score(self.losses, self.wins, self.draws)


WALKOVER = Score(2, 0)
UNPLAYED = Score(0, 0)  # Closed with no points for either player.


@dataclass(slots=True)
class Match:
    first: int
    second: int | None  # None for a bye.
    score: Score | None = None  # From the side of `first`.
    claimant: int | None = None  # Who reported the score, until their opponent agrees.
    forfeit: bool = False
    stands_at: float | None = None  # When the report counts without that.
    disputed: bool = False
    rival_score: Score | None = None  # What the claimant's opponent reported, from that same side.
    ready: tuple[int, ...] = ()  # Those who have said that they are ready to play.
    inherited: tuple[int, ...] = ()  # The seats that have changed hands since it was decided.

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def decided(self) -> bool:
        return self.score is not None and self.claimant is None

    @property
    def counts(self) -> bool:
        return self.decided and self.score != UNPLAYED

    @property
    def winner(self) -> int | None:
        if not self.decided or self.score is None or self.score.wins == self.score.losses:
            return None
        return self.first if self.score.wins > self.score.losses else self.second

    @property
    def asked(self) -> int:
        """The seat that is to confirm the claimant's report."""
        [seat] = (seat for seat in self.seats if seat != self.claimant)
        return seat

    def opponent(self, seat: int) -> int | None:
        return self.second if seat == self.first else self.first

    def score_of(self, seat: int) -> Score | None:
        return self.score if self.score is None or seat == self.first else self.score.flipped

    def set_score(self, seat: int, score: Score) -> None:
        """Decides it."""
        self.clear()
        self.score = score if seat == self.first else score.flipped

    def clear(self) -> None:
        self.score = self.claimant = self.stands_at = self.rival_score = None
        self.forfeit = self.disputed = False


@dataclass(slots=True)
class Tournament:
    draft_id: int  # Or that of a paper event.
    system: System
    seats: list[int]
    length: int  # In rounds, those of the knockout too.
    rounds: list[list[Match]] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)
    over: bool = False
    season: int | None = None  # The one in which the matches ended.
    revision: int = 0
    teams: list[list[int]] = field(default_factory=list)  # The seats of each.
    pods: list[list[int]] = field(default_factory=list)  # Where players meet only their own pod.
    cut: int = 0  # How many go on to the knockout.
    seeds: list[int] = field(default_factory=list)  # Those who did, best first.
    substitutes: list[int] = field(default_factory=list)  # Seated by the host, and yet to answer.
    deadline: int | None = None  # Seconds for a round.
    stands_after: int | None = None  # Seconds until a report that nobody answers counts.
    unattended: bool = False  # It paired itself, so its host may never look.
    live_until: float = 0  # With no deadline chosen, how long its players are taken to be up.
    paired_at: float | None = None  # When the newest matches were.
    due_at: float | None = None
    settles_at: float | None = None  # When overdue matches are settled without the host.

    @property
    def active(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.dropped]

    @property
    def matches(self) -> Iterator[Match]:
        return (match for matches in self.rounds for match in matches)

    @property
    def undecided(self) -> list[tuple[int, Match]]:
        """The matches that are still to be played or agreed, each with its round."""
        rounds = () if self.over else enumerate(self.rounds, 1)
        return [
            (number, each) for number, matches in rounds for each in matches if not each.decided
        ]

    @property
    def played(self) -> bool:
        """Whether any two players have a result, byes aside."""
        return any(match.counts and match.second is not None for match in self.matches)

    @property
    def before_cut(self) -> int:
        """How many rounds come before the knockout."""
        return self.length - knockout_rounds(self.cut)

    @property
    def any_order(self) -> int:
        """How many rounds, from the first, are paired at once and played in any order."""
        return self.before_cut if self.system in (System.ROUND_ROBIN, System.TEAMS) else 0

    def is_knockout(self, number: int) -> bool:
        return number > self.before_cut

    def match_of(self, seat: int, number: int) -> Match | None:
        """A seat's match in a round, counted from 1."""
        if not 1 <= number <= len(self.rounds):
            raise Refusal(f"Round {number} has not been paired. The latest is {len(self.rounds)}.")
        return next((match for match in self.rounds[number - 1] if seat in match.seats), None)

    def undecided_of(self, seat: int) -> list[tuple[int, Match]]:
        return [(number, match) for number, match in self.undecided if seat in match.seats]

    def within(self, pod: Sequence[int]) -> "Tournament":
        """One pod's part, as if it played alone."""
        rounds = [[match for match in matches if match.first in pod] for matches in self.rounds]
        return replace(self, seats=list(pod), rounds=rounds, pods=[])


def knockout_rounds(players: int) -> int:
    return max(0, players - 1).bit_length()


TOURNAMENT = TypeAdapter(Tournament)
