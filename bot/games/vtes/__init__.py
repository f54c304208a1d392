"""Vampire: The Eternal Struggle."""

from collections.abc import Sequence

from bot.decks.exports import TextFile
from bot.engine import Card, Origin
from bot.games import CardGame
from bot.games.vtes import exports
from bot.games.vtes.picks import VtesPicks
from bot.games.vtes.rules import VtesRules


class Vtes(CardGame):
    id = "vtes"
    name = "VTES"
    pick_model = VtesPicks
    rules_class = VtesRules

    def pool_files(self, pool: Sequence[Card], origin: Origin) -> list[TextFile]:
        return exports.pool_files(pool)
