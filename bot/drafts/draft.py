"""A whole draft: its public record, its secrets, and the game itself once it has started."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated

from pydantic import Field, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

from bot.drafts.record import ANONYMOUS, DraftView, Person, PublicRecord, PublicSeat, Seat, Status
from bot.engine import AnyGame

__all__ = ["ANONYMOUS", "RECORD", "Draft", "Person", "Seat", "Status"]

_Unsaved = (Field(exclude=True), GetPydanticSchema(lambda *_: core_schema.any_schema()))


@dataclass(slots=True)
class Draft(PublicRecord):
    seats: list[Seat] = field(default_factory=list)
    former: dict[int, int | None] = field(default_factory=dict)  # Who left, and from which seat.
    # Who erased their data while the draft was withheld, and the seat that they saw, if any.
    erased: dict[int, int | None] = field(default_factory=dict)
    # When each person in the lobby last showed that they were there.
    here_at: dict[int, float] = field(default_factory=dict)
    seat_requests: dict[int, float] = field(default_factory=dict)  # Who asked, and when.
    drafting_moves: int = 0  # Those made before the table opened for the game.
    created_at: float = 0
    dealt_at: float = 0
    saved_at: float = 0
    ended_at: float | None = None
    dealt: Annotated[AnyGame | None, *_Unsaved] = None

    @property
    def game(self) -> AnyGame:
        return self._once_dealt(self.dealt)

    @property
    def people(self) -> set[int]:
        """Everyone whom this record names, less those who wait to be erased from it."""
        waiting = [*(each.id for each in self.line), *self.seat_requests]
        named = {self.host.id, *self.players, *waiting, *self.former, *self.audited}
        return {each for each in named if each} - self.erased.keys()

    @property
    def audited(self) -> set[int | None]:
        return {person.id for notice in self.notices for person in notice.people}

    def view(self, user_id: int | None = None) -> DraftView:
        """What a person may know. Without a seat, that is what the public may."""
        at, game = None if user_id is None else self.seat_of(user_id), self.dealt
        view = DraftView(
            *_public_fields(self),
            seat=None if at is None else self.seats[at],
            views=(game.view(at), game.view(None)) if game else None,
            can_wish=bool(game and at is not None and game.can_wish(at)),
            game_begun=bool(game and game.over and game.moves > self.drafting_moves),
        )
        view.seats = [
            PublicSeat(s.holder, s.turn, s.deadline, s.autopilot, s.away) for s in self.seats
        ]
        return view

    def waits_for(self, user_id: int) -> bool:
        return bool(self.dealt and self.in_play and self.seat_of(user_id) in self.game.waiting)

    def new_bot(self) -> Person:
        names = (f"Bot {number}" for number in range(1, len(self.seats) + 2))
        return Person(None, next(name for name in names if name not in self.names))

    def forget_erased(self) -> None:
        """Of erased people, forgets their seat when play ends, and their name on release."""
        if not self.erased:
            return
        if not self.withheld:
            self.notices = tuple(notice.without(self.erased) for notice in self.notices)
        seen = {user: at for user, at in self.erased.items() if at is not None and self.in_play}
        self.erased = {user: None for user in self.erased if user in self.audited} | seen

    def copy(self) -> "Draft":
        copy = Draft(*_fields_of_draft(self))
        copy.seats = [Seat(*_fields_of_seat(seat)) for seat in self.seats]
        copy.former, copy.erased = self.former.copy(), self.erased.copy()
        copy.here_at, copy.sides = self.here_at.copy(), self.sides.copy()
        copy.seat_requests = self.seat_requests.copy()
        return copy


RECORD = TypeAdapter(Draft)
# Every click copies a draft and makes a view of it, and `dataclasses.replace` is slow at that.
_fields_of_draft, _fields_of_seat, _public_fields = (
    attrgetter(*(each.name for each in fields(kind))) for kind in (Draft, Seat, PublicRecord)
)
