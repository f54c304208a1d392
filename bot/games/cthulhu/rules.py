"""Suggesting a Call of Cthulhu deck."""

from collections.abc import Sequence

from bot.decks.balance import Quota, balanced
from bot.decks.deck import Deck, DeckRules, tally
from bot.engine import Card
from bot.games.cthulhu import picks
from bot.games.cthulhu.picks import CthulhuPicks, is_cheap_character, is_dear
from bot.picks.model import is_body

_FACTION_COST = 4.5  # As strength. A card needs a resource of its own faction to pay for it.
_MOST_TRIED = 8
_QUOTAS = (
    Quota(is_body, least=picks.CHARACTERS, most=0.7),
    Quota(is_body, least=0.5),  # Counted twice: with fewer, no story is won.
    Quota(is_cheap_character, least=picks.CHEAP),
    Quota(is_dear, most=picks.DEAR),
)


class CthulhuRules(DeckRules):
    model: CthulhuPicks

    def suggest(self) -> Deck:
        """From the deepest factions, adding one for as long as it is worth its cost."""
        order = list(self.model.depths(self.pool))
        decks = (self._from(order[:count]) for count in (*range(1, _MOST_TRIED), len(order)))
        return Deck(cards=tally(max(decks, key=lambda deck: (len(deck[0]), deck[1]))[0]))

    def _from(self, factions: Sequence[str]) -> tuple[list[Card], float]:
        allowed = [c for c in self.pool if c.faction in factions or not self.model.factions(c)]
        cards, total = balanced(allowed, self.minimum, self.model.strength, _QUOTAS)
        return cards, total - _FACTION_COST * len(factions)
