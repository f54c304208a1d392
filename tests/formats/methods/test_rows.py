"""The methods in which each player takes one whole row."""

from itertools import chain

import pytest

from bot.engine import Refusal
from tests.support.games import deal, play
from tests.support.methods import (
    bot_choice,
    faces,
    kinds,
    rigged,
    settled,
    shapes,
    visible,
    with_points,
)


def rows(game):
    return [list(game.table[f"row.{at}"]) for at in game.seats]


def test_a_colorado_card_is_seen_before_it_is_placed_in_a_remaining_row():
    game = play(deal("colorado", 3), 0, "take", arg=1)
    top = game.table["deck"][-1]
    game = play(game, 1, "draw")
    assert game.table.cards[top] in visible(game, 1)
    assert [offer.arg for offer in game.prompts[1].offers] == [0, 2]
    game = play(game, 1, "place", arg=2)
    assert (rows(game)[2][-1], game.waiting) == (top, [2])


def test_the_last_colorado_player_may_draw_the_whole_deck():
    game = deal("colorado", 5)
    for seat in range(4):
        game = play(game, seat, "take", arg=seat)
    while not game.over:
        game = settled(play(game, 4, "draw"))
    assert [len(game.view(seat).pool) for seat in game.seats] == [1, 1, 1, 1, 16]


def test_colorados_undrawn_cards_do_not_reach_the_next_phase():
    game = play(play(deal("colorado", 2, phases=2), 0, "take", arg=0), 1, "take", arg=1)
    assert (len(game.table["discards"]), len(game.table["deck"]), game.waiting) == (6, 6, [1])


def test_a_downdraft_column_moves_down_and_its_bottom_card_goes_to_the_top():
    game = deal("downdraft", 3)
    expected = rows(game)
    expected[0][1], expected[1][1], expected[2][1] = expected[2][1], expected[0][1], expected[1][1]
    assert rows(play(game, 0, "shift", arg=1)) == expected


def test_a_downdraft_column_skips_rows_that_are_taken():
    game = play(deal("downdraft", 3), 0, "take", arg=1)
    top, _, bottom = rows(game)
    shifted = rows(play(game, 1, "shift", arg=0))
    assert shifted == [[bottom[0], *top[1:]], [], [top[0], *bottom[1:]]]


def test_a_downdraft_player_has_four_shifts():
    game = deal("downdraft", 2)
    for seat in (0, 1) * 4:
        game = play(game, seat, "shift", arg=0)
    assert kinds(game, 0) == ["take", "take"]


def test_a_downdraft_bot_shifts_to_make_a_set_and_takes_one_that_is_made():
    game = deal("downdraft", 2)
    game = rigged(game, chain(*rows(game)), "G9 Y4 Y5 B1 Y3 B8 G1 G7")
    assert bot_choice(game, 0)[0] == "shift"
    assert bot_choice(play(game, 0, "shift", arg=0), 1)[:2] == ("take", shapes("Y3 Y4 Y5 B1"))


def test_an_updraft_row_keeps_its_face_down_cards_private():
    game = deal("updraft", 3)
    row = rows(game)[1]
    assert not visible(game, 0)
    game = play(play(game, 0, "flip", 6), 1, "take", arg=1)
    assert visible(game, 1) == faces(game, row)
    assert visible(game, 2) == visible(game, None) == faces(game, [row[2]])


def test_an_updraft_row_must_be_taken_once_everything_is_face_up():
    game = deal("updraft", 2)
    for seat in (0, 1) * 4:
        game = play(game, seat, "flip", 0)
    assert kinds(game, 0) == ["take", "take"]


def test_an_updraft_bot_flips_until_it_sees_a_set():
    game = deal("updraft", 2)
    game = rigged(game, rows(game)[1], "Y3 Y4 Y5 B9")
    assert bot_choice(game, 0)[0] == "flip"
    for seat in (0, 1, 0):
        game = play(game, seat, "flip", 4)
    assert bot_choice(game, 1)[:2] == ("take", shapes("Y3 Y4 Y5 B9"))


@pytest.mark.parametrize(("players", "sizes"), [(2, [3, 5]), (5, [3, 4, 4, 4, 5])])
def test_the_first_roman_row_is_short_and_the_last_long(players, sizes):
    assert [len(row) for row in rows(deal("roman-auction", players))] == sizes


def test_a_pass_is_final_and_the_winners_neighbour_opens_next():
    game = play(deal("roman-auction", 4), 0, "bid", arg=3, number=0)
    row = rows(game)[3]
    game = play(play(play(game, 1, "pass"), 2, "bid", number=2), 3, "pass")
    assert game.view(None).areas[3].note == "{seat2} bids 2"
    game = play(game, 0, "bid", number=3)
    assert game.waiting == [2]
    game = settled(play(play(game, 2, "bid", number=4), 0, "pass"))
    assert list(game.table["pool.2"]) == row
    assert (game.view(None).points, game.waiting) == ([10, 10, 6, 10], [3])
    game = play(play(play(game, 3, "bid", arg=0, number=1), 0, "pass"), 1, "pass")
    assert settled(game).view(None).points == [10, 10, 6, 9]


@pytest.mark.parametrize("number", [4, 11])
def test_a_raise_must_beat_the_bid_and_be_affordable(number):
    game = play(deal("roman-auction", 2), 0, "bid", arg=0, number=4)
    with pytest.raises(Refusal, match="from 5 to 10"):
        play(game, 1, "bid", number=number)


def test_the_last_roman_row_costs_a_point_a_card_even_into_debt():
    game = with_points(deal("roman-auction", 2, phases=2), 10, 2)
    game = settled(play(game, 0, "bid", arg=0, number=2))
    assert game.view(None).points == [8, -3]
    assert [(offer.low, offer.high) for offer in game.prompts[1].offers] == [(0, 0), (0, 0)]


def test_a_bot_bids_more_for_a_row_that_scores():
    def highest_raise(codes):
        game = deal("roman-auction", 2)
        game = rigged(game, chain(*rows(game)), f"{codes} Y1 Y10 G3 G8 B6")
        replies = [bot_choice(play(game, 0, "bid", arg=0, number=n), 1) for n in range(10)]
        return max(number for kind, _, number in replies if kind == "bid")

    assert highest_raise("B1 B2 B3") >= highest_raise("B1 G5 Y8") + 4
