"""Each format's short configurations, from the top of its golden playthrough, played at random."""

from functools import cache
from itertools import takewhile
from pathlib import Path
from random import Random

from tests.support.games import deal, random_move

PLAYTHROUGHS = Path(__file__).parents[1] / "playthroughs"
MOST_MOVES = 5000
SIDE_MOVES_AFTER_THE_END = 25


def headers(format_id):
    lines = (PLAYTHROUGHS / f"{format_id}.txt").read_text(encoding="utf-8").splitlines(True)
    return list(takewhile(lambda line: line.startswith("#"), lines))


def variants(format_id):
    """`# players=3 size=12` as `(3, {"size": "12"})`, for each such line."""
    given = [dict(pair.split("=") for pair in line[1:].split()) for line in headers(format_id)]
    return [(int(options.pop("players")), options) for options in given]


@cache
def random_play(format_id, players, variant):
    """Every position of a seeded random draft, each with the moves that led to it."""
    random = Random(f"{format_id}{players}")
    game = deal(format_id, players, seed=players, **variants(format_id)[variant][1])
    history, moves, extra = [(game, ())], (), SIDE_MOVES_AFTER_THE_END
    while seats := [seat for seat in game.seats if game.prompts[seat]]:
        assert len(moves) < MOST_MOVES, "the draft does not end"
        if game.over and (extra := extra - 1) < 0:
            break
        side_moves = game.over or random.random() < 0.2
        seat = random.choice(seats if side_moves else game.waiting)
        move = random_move(game.prompts[seat], random, side_moves=side_moves)
        game, played = game.play(seat, move)
        moves += (played,)
        history.append((game, moves))
    return history


def some(history, count=12):
    return [*history[:: max(1, len(history) // count)], history[-1]]
