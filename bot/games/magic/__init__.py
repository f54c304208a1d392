"""Magic: The Gathering."""

from collections.abc import Sequence

from bot.decks.exports import TextFile
from bot.engine import Card, Origin
from bot.games import CardGame
from bot.games.magic.exports import arena_text
from bot.games.magic.picks import MagicPicks
from bot.games.magic.rules import MagicRules

_FIVE = {
    **dict.fromkeys(["white", "w"], "#f3edd6"),
    **dict.fromkeys(["blue", "u"], "#2264ab"),
    **dict.fromkeys(["black", "b"], "#3b3340"),
    **dict.fromkeys(["red", "r"], "#b0362a"),
    **dict.fromkeys(["green", "g"], "#28753f"),
}
_GOLD = "#d4af37"


class Magic(CardGame):
    id = "mtg"
    name = "Magic"
    file_marks = ("Cube Cobra", "MTGO")
    colours = _FIVE | {"land": "#7a5738", "multicolor": _GOLD, "multicolour": _GOLD, "gold": _GOLD}
    pick_model = MagicPicks
    rules_class = MagicRules

    def colour(self, faction: str) -> str | None:
        words = set("".join(c if c.isalpha() else " " for c in faction).split())
        mixed = words and (words <= _FIVE.keys() or set(faction) <= _FIVE.keys())
        return super().colour(faction) or (_GOLD if mixed else None)  # "White-Blue", or "WU".

    def pool_files(self, pool: Sequence[Card], origin: Origin) -> list[TextFile]:
        return [TextFile("pool.txt", arena_text(pool, ()))]
