"""How long a bot takes over a move, in every format and game.

python -m benchmarks.bot_moves [path/to/human-picks.json] [--json]

Bots play one whole draft of each format with each built-in set that suits it, and with the
file's Magic cards. A figure is the mean CPU time of the moves that were choices, in milliseconds,
with the making of the bot's view.
"""

import argparse
import asyncio
import json
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from benchmarks.bots import read_drafts
from benchmarks.figures import report
from bot.cards.builtin import BuiltinCards
from bot.cli.tuning import favour_quick_answers
from bot.engine import CardList, Game, Refusal
from bot.engine.format import AnyFormat
from bot.formats import all_formats
from bot.games import with_strengths
from bot.settings import Settings

_SETS = ("joy-practice", "coc", "vtes", "shapes")


async def _built_in() -> list[CardList]:
    with tempfile.TemporaryDirectory() as folder:
        sets = BuiltinCards(Settings(offline=True, data_dir=Path(folder)))
        return [await sets.get(set_id) for set_id in _SETS]


def _seconds(rules: AnyFormat, cards: CardList) -> list[float]:
    game = Game.deal(rules, rules.read_options({}), cards, rules.default_players, seed=0)
    seconds = []
    while not game.over:
        seat, began = game.waiting[0], time.process_time()
        move = game.bot_move(seat)
        if (prompt := game.prompts[seat]) and not prompt.only_move():
            seconds.append(time.process_time() - began)
        game, _ = game.play(seat, move)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description="Time bots' moves in every format and game.")
    parser.add_argument("file", type=Path, nargs="?", help="people's picks, for their Magic cards")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    lists = asyncio.run(_built_in())
    if arguments.file:
        data = json.loads(arguments.file.read_bytes())
        lists.append(read_drafts(data, data["drafts"][:1], ratings=True)[0])
    lists = [with_strengths(cards) for cards in lists]
    favour_quick_answers()
    figures: dict[str, dict[str, float]] = {}
    for rules in all_formats().values():
        for cards in lists:
            with suppress(Refusal):  # The set does not suit the format.
                if seconds := _seconds(rules, cards):
                    figures.setdefault(rules.id, {})[cards.game] = round(fmean(seconds) * 1000, 2)
    report(figures, as_json=arguments.json)


if __name__ == "__main__":
    main()
