"""What every draft format implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from bot.engine.cards import Card, CardList, Origin
from bot.engine.errors import Refusal, explain
from bot.engine.layout import Layout
from bot.engine.prompts import Decision, Move, Prompt
from bot.engine.strategy import any_move
from bot.engine.table import Table, pool_of
from bot.engine.view import View
from bot.engine.words import count_of, span


class FormatOptions(BaseModel, frozen=True, extra="forbid"):
    """Options are public, and each has a default."""


OptionsT = TypeVar("OptionsT", bound=FormatOptions)
StateT = TypeVar("StateT", bound=BaseModel)


@dataclass(frozen=True)
class Position(Generic[OptionsT, StateT]):
    """The part of a `Game` that a format's rules read and change."""

    options: OptionsT
    origin: Origin
    table: Table
    state: StateT
    moves: int = 0

    @property
    def seats(self) -> range:
        return range(self.table.seats)


class FormatInfo(Generic[OptionsT]):
    """What people are told of a format, and may choose in it. A paper draft has only this."""

    id: str
    name: str
    summary: str  # A sentence or two for someone who has never played it.
    rules: Sequence[str]  # Paragraphs. Our own rulings begin with "House:".
    credit: str
    players: range
    options_model: type[OptionsT]

    def read_options(self, given: Mapping[str, object]) -> OptionsT:
        """Options from a command, where None means the default."""
        try:
            return self.options_model.model_validate(
                {k: v for k, v in given.items() if v is not None}
            )
        except ValidationError as error:
            known = ", ".join(self.options_model.model_fields) or "none"
            raise Refusal(f"{explain(error)} Options of {self.name}: {known}.") from error


class Format(FormatInfo[OptionsT], ABC, Generic[OptionsT, StateT]):
    """Pure rules: no I/O, no clock, and no randomness but `Table.random`.

    All of a format's text is plain. `who(seat)` stands for a name in it, and a card is named only
    through `{cards}` in `Table.report`, `Table.say` and `Table.tell`.
    """

    default_players: int
    default_cards: str  # A built-in set.
    state_model: type[StateT]
    version = 1  # Of the state model. Raise it together with `upgrade`.
    # Formats to offer, by id, to a lobby that has too few players for this one.
    smaller_tables: Sequence[str] = ()
    is_table_game = False  # It can have `scores`.
    has_victory_points = False  # Its `scores` are won away from the bot, so players report them.
    # The kinds of pick that gain nothing yet: of a card to hold, or of one to `GIVE` back.
    swap_kinds: Sequence[str] = ()
    # The kinds of pick that a bot makes from the cards and its pool alone. A review can tell
    # afterwards what it would have taken, so that is not worked out with each move.
    plain_kinds: Sequence[str] = ()

    @abstractmethod
    def setup(self, table: Table, options: OptionsT, cards: CardList) -> StateT:
        """Deals the cards. `check` has passed."""

    @abstractmethod
    def prompt(self, game: Position[OptionsT, StateT], seat: int) -> Prompt | None:
        """What the seat may do now. The draft is over when no seat is waited for."""

    @abstractmethod
    def apply(self, game: Position[OptionsT, StateT], seat: int, move: Decision) -> Sequence[int]:
        """Carries out a legal move, and returns the cards that the seat gained by it."""

    @abstractmethod
    def layout(self, game: Position[OptionsT, StateT], viewer: int | None) -> Layout:
        """The board (None) or a seat's private view.

        Each change to a seat's layout edits their message, so leave out what they do not need.
        """

    @abstractmethod
    def check(self, options: OptionsT, cards: CardList, players: int) -> None:
        """Raises a Refusal, with the fix, if these cards cannot serve this many players."""

    @abstractmethod
    def describe(self, options: OptionsT, cards: CardList, players: int) -> str:
        """What will be drafted, for the lobby."""

    @abstractmethod
    def length(self, options: OptionsT, cards: CardList, players: int) -> int:
        """About how many decisions are made one after another, for the lobby's time estimate."""

    def strategy(self, view: View, random: Random) -> Move:
        """A bot's move, from its own view alone. For a deck's cards, ask `bot.games.taste_of`."""
        return any_move(view, random)

    def on_equal_terms(self, kind: str, taken: Card, left: Card) -> bool:
        """Whether a move of this kind shows that one card was wanted more than the other.

        Bots learn from such moves. Cards that come in piles, or at different prices, show less.
        """
        return kind == "pick"

    def takes_again(self, game: Position[OptionsT, StateT], seat: int) -> bool:
        """False once the seat has had its last turn at the cards that it can now see."""
        return True

    def passed_on(self, game: Position[OptionsT, StateT], seat: int) -> Mapping[str, Sequence[int]]:
        """The hidden packs that will come back to a seat with a choice left, as it left them.

        The seat may wish for these cards, so nothing that others do to a pack may change them.
        """
        return {}

    def is_slow(self, game: Position[OptionsT, StateT]) -> bool:
        """Whether its moves and views are worth the trip to a thread."""
        return len(game.table.cards) > 1000

    def pool(self, game: Position[OptionsT, StateT], seat: int) -> Sequence[int]:
        """The seat's cards, in the order gained."""
        return game.table[pool_of(seat)]

    def pool_sizes(self, game: Position[OptionsT, StateT]) -> list[str]:
        """The usual statuses."""
        return [count_of(len(self.pool(game, seat)), "card") for seat in game.seats]

    def points(self, game: Position[OptionsT, StateT]) -> Sequence[int] | None:
        """Public scores by seat, in formats that keep them."""
        return None

    def scores(self, game: Position[OptionsT, StateT]) -> Sequence[int] | None:
        """By seat, where the table plays one game together in place of matches."""
        return None

    def seats_for(self, options: OptionsT) -> range:
        return self.players

    def cards_for(self, options: OptionsT) -> str:
        """The built-in set to use when the host names no list."""
        return self.default_cards

    def deck_minimum(self, options: OptionsT, origin: Origin) -> int | None:
        """The smallest deck, in formats whose players go on to build one."""
        return 40

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Rewrites a saved state of `version` as one of the next version.

        What it puts under the key "table" becomes part of the table instead.
        """
        raise NotImplementedError(f"{self.id} has no upgrade from version {version}")

    def check_table(self, options: OptionsT, cards: CardList, players: int) -> None:
        """Raises whatever would stop a draft from starting."""
        seats = self.seats_for(options)
        if players not in seats:
            raise Refusal(f"{self.name} takes {span(seats)} players, not {players}.")
        self.check(options, cards, players)


AnyFormat = Format[Any, Any]
