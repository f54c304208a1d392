import pytest

from bot.engine import Refusal
from tests.support.games import deal, play
from tests.support.methods import bot_choice, kinds, offered, rigged, settled, with_points

ROCK, PAPER, SCISSORS = range(3)


def after_bids(*bids, game=None):
    game = game or deal("roshambo", len(bids))
    for seat, bid in enumerate(bids):
        game = play(game, seat, "bid", number=bid)
    return game


def picking_order(game):
    """Through one deal, with each throw won by the lower seat."""
    order = []
    while kinds(game, seat := game.waiting[0]) != ["bid"]:
        if len(game.waiting) == 2:
            game = play(play(game, seat, "throw", arg=PAPER), game.waiting[1], "throw", arg=ROCK)
            order.append("throw")
        else:
            game = play(game, seat, "pick", 0)
            order.append(seat)
    return order, game.view(None).points


@pytest.mark.parametrize(
    ("bids", "order"),
    [
        ((1, 5, 3), [1, 2, 0]),
        ((1, 4, 4), ["throw", 1, 2, 0]),
        ((2, 2, 2), [0, "throw", 1, 2]),
        ((0, 3, 3, 3), [3, "throw", 1, 2, 0]),
        ((1, 1, 1, 1), [0, 3, 2, 1]),
        ((0, 2, 2, 2, 2), [4, 3, 2, 1, 0]),
        ((1, 1, 5, 0, 0), [2, "throw", 0, 1, "throw", 3, 4]),
    ],
)
def test_players_pick_in_order_of_bid_and_only_the_first_pays(bids, order):
    first = next(seat for seat in order if seat != "throw")
    points = [10 - bid * (seat == first) for seat, bid in enumerate(bids)]
    assert picking_order(after_bids(*bids)) == (order, points)


@pytest.mark.parametrize(("wins", "loses"), [(ROCK, SCISSORS), (PAPER, ROCK), (SCISSORS, PAPER)])
def test_a_tie_is_thrown_for_until_someone_wins(wins, loses):
    game = play(play(after_bids(2, 2), 0, "throw", arg=wins), 1, "throw", arg=wins)
    assert game.waiting == [0, 1]
    assert play(play(game, 0, "throw", arg=loses), 1, "throw", arg=wins).waiting == [1]
    assert play(play(game, 1, "throw", arg=loses), 0, "throw", arg=wins).waiting == [0]


@pytest.mark.parametrize("viewer", [None, 1])
def test_bids_and_throws_are_secret_until_all_are_in(viewer):
    game = deal("roshambo", 2)
    assert after_bids(0, game=game).view(viewer) == after_bids(5, game=game).view(viewer)
    views = [play(after_bids(1, 1), 0, "throw", arg=throw).view(viewer) for throw in range(3)]
    assert views[0] == views[1] == views[2]


def test_nobody_bids_more_than_they_have():
    game = with_points(deal("roshambo", 2), 3, -1)
    with pytest.raises(Refusal, match="from 0 to 3"):
        play(game, 0, "bid", number=4)
    assert settled(game).waiting == [0]


def test_a_bot_bids_for_a_card_that_it_needs_and_nothing_otherwise():
    game = deal("roshambo", 2)
    for codes in ("Y3 B9", "Y4 B1"):
        game = after_bids(1, 0, game=rigged(game, offered(game, 0), codes))
        game = settled(play(game, 0, "pick", 0))
    assert bot_choice(rigged(game, offered(game, 0), "Y5 G10"), 0)[2] >= 2
    assert bot_choice(rigged(game, offered(game, 0), "G8 G10"), 0)[2] == 0
