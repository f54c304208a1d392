"""Call of Cthulhu: The Card Game."""

from bot.games import CardGame
from bot.games.cthulhu.picks import CthulhuPicks
from bot.games.cthulhu.rules import CthulhuRules

OCTGN_ID = "43054c18-2362-43e0-a434-72f8d0e8477c"

_COLOURS = {
    "agency": "#28569c",
    "miskatonic university": "#94682a",
    "syndicate": "#37474f",
    "cthulhu": "#1d7454",
    "hastur": "#d9c02e",
    "yog-sothoth": "#6240a0",
    "shub-niggurath": "#992f2c",
    "silver twilight": "#b4bfcd",
}


class Cthulhu(CardGame):
    id = "coc"
    name = "Call of Cthulhu"
    file_marks = (f"OCTGN {OCTGN_ID}",)
    colours = _COLOURS
    pick_model = CthulhuPicks
    rules_class = CthulhuRules
