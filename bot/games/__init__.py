"""The card games. A folder here defines its rules as a `CardGame`, which is pure: no I/O.

Its `sources`, which may do I/O, offers its cards as `SOURCES`: see `bot.cards.sources`.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from bot.decks.deck import DeckRules
from bot.decks.exports import TextFile, counted_lines
from bot.discovery import classes_in
from bot.engine import Card, CardList, Origin, View
from bot.picks.bots import Taste
from bot.picks.learning import HumanPick, learned
from bot.picks.model import PickModel
from bot.picks.ratings import rated


class CardGame:
    """A game that we do not know. Each that we do know overrides what differs."""

    id = ""  # As stored with its lists and drafts.
    name = ""
    file_marks: Sequence[str] = ()  # What shows a file to be this game's: "Cube Cobra", "OCTGN id".
    colours: Mapping[str, str] = {}  # By faction, in lower case.
    symbol_colours: Mapping[str, tuple[int, int, int]] = {}  # Bright ones, for `is_symbol` cards.
    pick_model = PickModel  # What makes a card strong, and what makes it fit a pool.
    rules_class = DeckRules

    def colour(self, faction: str) -> str | None:
        return self.colours.get(faction)

    def is_symbol(self, card: Card) -> bool:
        """Whether the card has nothing to read, and is drawn as the figure that its type names."""
        return False

    def deck_rules(self, pool: Sequence[Card], origin: Origin, minimum: int) -> DeckRules:
        return self.rules_class(pool, minimum, self.pick_model(origin))

    def pool_files(self, pool: Sequence[Card], origin: Origin) -> list[TextFile]:
        """`pool` is in the order gained. The first file is always `pool.txt`."""
        return [TextFile("pool.txt", counted_lines(pool))]


@cache
def all_games() -> Mapping[str, CardGame]:
    """Imports no game's sources, which the drawing process has no use for."""
    folders = (import_module(folder.name) for folder in iter_modules(__path__, f"{__name__}."))
    return {game.id: game() for game in classes_in(folders, CardGame)}


def card_game(game_id: str) -> CardGame:
    return all_games().get(game_id) or CardGame()


def game_marked(mark: str) -> str:
    return next((game.id for game in all_games().values() if mark in game.file_marks), "")


def is_symbol(card: Card) -> bool:
    return any(game.is_symbol(card) for game in all_games().values())


def pool_files(pool: Sequence[Card], origin: Origin) -> list[TextFile]:
    return card_game(origin.game).pool_files(pool, origin)


def model_for(origin: Origin) -> PickModel:
    return card_game(origin.game).pick_model(origin)


def taste_of(view: View, random: Random) -> Taste:
    """What a bot wants when its pool has to become a deck."""
    return Taste(model_for(view.origin), view, random)


def with_strengths(cards: CardList, picks: Sequence[HumanPick] = ()) -> CardList:
    """The list as a draft should start with it: guessed, then rated, then learned from `picks`.

    It takes too long for the event loop.
    """
    different = list({id(card): card for card in (*cards.starter, *cards.cards)}.values())
    strengths = rated(different, model_for(cards).guesses(different))
    if picks:
        model = model_for(cards.model_copy(update={"strengths": strengths}))
        strengths = learned(model, different, picks)
    rounded = {title: round(strength, 3) for title, strength in strengths.items()}
    return cards.model_copy(update={"strengths": rounded})
