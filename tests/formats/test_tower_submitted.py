"""A Tower made of the cards that its players submit."""

from collections import Counter

import pytest

from bot.engine import NOBODY, Card, Move, Refusal
from tests.support.games import builtin, deal, play


def submitted(seed=1):
    mine = builtin("coc").cards[:4] * 2
    game = deal("tower", 2, seed, submit=True, size=10).play(0, Move(0, brought=mine))[0]
    return mine, play(play(game, 0, "submit"), 1, "submit")


def test_the_tower_holds_what_was_submitted_in_an_order_that_nobody_sees():
    mine, game = submitted()
    table = game.table
    assert (len(table["tower"]), len(table["selection"]), game.waiting) == (19, 1, [0])
    assert Counter(table.cards) >= Counter(mine)
    assert {table.sight[card] for card in table["tower"]} == {NOBODY}
    assert len({submitted(seed)[1].table["tower"] for seed in range(3)}) == 3
    assert game.state.submitting is None


def test_a_card_without_a_cost_is_refused():
    with pytest.raises(Refusal, match="No cost"):
        deal("tower", 2, submit=True).play(0, Move(0, brought=(Card(name="Story"),)))


def test_the_core_preset_leaves_nothing_to_submit():
    with pytest.raises(Refusal, match="turn off core or submit"):
        deal("tower", 2, submit=True, core=True)
