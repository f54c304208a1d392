"""Why a move was made for a player, and how their own moves are told to them and to the table."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.engine.sight import CardSight
from bot.engine.values import value
from bot.engine.words import count_of, who

MOST_LINES = 5
_MOST_CARDS_A_LINE = 5


class Reason(StrEnum):
    """Why a seat's move was not a person's press. The values are stored with moves."""

    BOT = "bot"  # The seat is a bot's.
    DEAL = "deal"  # Cards were handed out, and there was nothing to choose.
    FORCED = "forced"
    WISH_LIST = "wish"
    AUTOPILOT = "autopilot"
    AUTOPILOT_WISH = "autopilot-wish"  # The table hears of it as of any move on autopilot.
    TIME_CHOSEN = "time-chosen"
    TIME_BOT = "time-bot"
    HOST_CHOSEN = "host-chosen"
    HOST_BOT = "host-bot"


@dataclass(frozen=True, slots=True)
class _Wording:
    """What stands before a deed such as "picked {cards}"."""

    own: str = "You"
    public: str = "{}"  # Around the player's name.
    brief: str = "by the rules"  # In a summary.


# The table is not told whether a player had chosen a card, or that they keep a wish list.
_LATE, _HOST, _AWAY = "Time ran out for {}:", "Forced by the host for {}:", "{}'s autopilot"
_WORDINGS: dict[Reason | None, _Wording] = {
    None: _Wording(),
    Reason.BOT: _Wording(),
    Reason.DEAL: _Wording(),
    Reason.FORCED: _Wording("Forced, as your only move:", "Forced, as {}'s only move:", "forced"),
    Reason.WISH_LIST: _Wording("Your wish list", brief="from your wish list"),
    Reason.AUTOPILOT: _Wording("Autopilot", _AWAY, "on autopilot"),
    Reason.AUTOPILOT_WISH: _Wording("Your wish list", _AWAY, "from your wish list"),
    Reason.TIME_CHOSEN: _Wording("Time ran out, so your choice was played:", _LATE, "out of time"),
    Reason.TIME_BOT: _Wording("Time ran out, so a bot", _LATE, "out of time"),
    Reason.HOST_CHOSEN: _Wording("The host forced your choice:", _HOST, "by the host"),
    Reason.HOST_BOT: _Wording("The host forced a move, so a bot", _HOST, "by the host"),
}


def as_own(deed: str, reason: Reason | None) -> str:
    return f"{_WORDINGS[reason].own} {deed}."


def as_public(seat: int, deed: str, reason: Reason | None) -> str:
    return f"{_WORDINGS[reason].public.format(who(seat))} {deed}."


@value
class OwnLine:
    text: str
    cards: tuple[CardSight, ...] = ()
    reason: Reason | None = None
    moves: int = 1


@value
class OwnMoves:
    """What a seat has done from its last press on. The first line and the latest are kept whole."""

    lines: tuple[OwnLine, ...] = ()
    between: tuple[tuple[str, int], ...] = ()  # How many moves came between them, by reason.

    @property
    def moves(self) -> int:
        return sum(line.moves for line in self.lines) + sum(n for _, n in self.between)

    def plus(self, line: OwnLine) -> "OwnMoves":
        if self.lines and _can_join(last := self.lines[-1], line):
            joined = replace(last, cards=last.cards + line.cards, moves=last.moves + 1)
            return replace(self, lines=(*self.lines[:-1], joined))
        if len(self.lines) < MOST_LINES:
            return replace(self, lines=(*self.lines, line))
        first, dropped, *latest = self.lines
        between = Counter(dict(self.between))
        between[_WORDINGS[dropped.reason].brief] += dropped.moves
        return OwnMoves((first, *latest, line), tuple(between.items()))

    def told(self) -> tuple[OwnLine, ...]:
        if not self.between:
            return self.lines
        total = count_of(sum(moves for _, moves in self.between), "more move")
        reasons = ", ".join(f"{moves} {reason}" for reason, moves in self.between)
        return (self.lines[0], OwnLine(f"Then {total} for you: {reasons}."), *self.lines[1:])


def _can_join(last: OwnLine, line: OwnLine) -> bool:
    """Two that differ only in their cards read as one: "Autopilot picked A and B."."""
    fits = len(last.cards) + len(line.cards) <= _MOST_CARDS_A_LINE
    return fits and last.text == line.text and line.text.endswith("{cards}.")
