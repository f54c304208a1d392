"""Cards laid face up in a pattern, which decides the ones that may be taken next."""

from abc import abstractmethod
from collections.abc import Sequence

from pydantic import Field

from bot.engine import Decision, Pick, Prompt
from bot.formats.methods.common.method import Method
from bot.formats.methods.common.phase import CARDS_EACH, MIDDLE, Phase, Progress


class Spread(Progress):
    # The cards as they were laid out, with those taken since.
    places: list[int] = Field(default_factory=list)
    last: int | None = None  # The place of the card that was taken last.


class SpreadMethod(Method[Spread]):
    progress_model = Spread
    ask: str

    @abstractmethod
    def reachable(self, phase: Phase[Spread]) -> Sequence[int]:
        """The cards that may be taken now."""

    def lying(self, phase: Phase[Spread]) -> list[int | None]:
        return phase.gaps(phase.progress.places, MIDDLE)

    def deal(self, phase: Phase[Spread]) -> None:
        phase.progress.places = phase.deal_face_up(MIDDLE, CARDS_EACH * phase.players)

    def prompt(self, phase: Phase[Spread], seat: int) -> Prompt:
        return Prompt(self.ask, [Pick("pick", "Take", self.reachable(phase))])

    def apply(self, phase: Phase[Spread], seat: int, move: Decision) -> Sequence[int]:
        phase.progress.last = phase.progress.places.index(move.cards[0])
        took = phase.give(seat, move.cards)
        phase.pass_turn(seat)
        return took
