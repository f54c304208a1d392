"""The methods in which cards are taken one or two at a time."""

import pytest

from bot.engine import Card, CardList, Refusal
from tests.support.games import deal, play
from tests.support.methods import (
    bot_choice,
    faces,
    kinds,
    offered,
    rigged,
    settled,
    shapes,
    visible,
    with_points,
)


def order_of(kind, method, players, **options):
    return [
        move.seat for move in deal(method, players, **options).run_out()[1] if move.kind == kind
    ]


def test_button_offers_the_next_three_past_gaps_and_round_the_end():
    game = deal("button", 2)
    ring = offered(game, 0)
    assert len(ring) == 8
    game = play(game, 0, "pick", 6)
    assert offered(game, 1) == [ring[7], ring[0], ring[1]]
    game = play(play(game, 1, "pick", 2), 0, "pick", 2)
    assert offered(game, 1) == [ring[5], ring[7], ring[0]]
    board = game.view(None).areas[0]
    assert (board.marker, [at for at, slot in enumerate(board.cards) if not slot]) == (4, [1, 4, 6])


@pytest.mark.parametrize(("method", "receiver"), [("clockwise", 1), ("m-25", 2)])
def test_hands_pass_once_everyone_has_kept_a_secret_card(method, receiver):
    game = deal(method, 3)
    kept, *rest = offered(game, 0)
    game = play(play(game, 0, "pick", 0), 2, "pick", 0)
    assert game.waiting == [1]
    game = play(game, 1, "pick", 0)
    assert offered(game, receiver) == rest
    assert not faces(game, [kept]) & visible(game, receiver)
    assert not faces(game, rest) & visible(game, 0)
    assert not visible(game, None)


def test_i_split_you_choose_follows_the_rulebooks_order():
    assert order_of("split", "i-split-you-choose", 5) == [0] * 10
    assert [s + 1 for s in order_of("take", "i-split-you-choose", 5)] == [
        2,
        3,
        4,
        5,
        1,
        1,
        5,
        4,
        3,
        2,
    ]


def test_the_pairs_on_offer_are_those_that_the_splitter_made():
    game = deal("i-split-you-choose", 2)
    a, b, c, d, e, f, g, h = offered(game, 0)
    for picks in ((0, 7), (1, 2), (0, 3)):
        game = play(game, 0, "split", *picks)
    pairs = [offer.cards for offer in settled(game).prompts[1].offers]
    assert pairs == [(a, h), (c, d), (b, g), (e, f)]


def test_viper_follows_the_rulebooks_snake():
    assert [seat + 1 for seat in order_of("pick", "viper", 5)] == [1, 2, 3, 4, 5, 5, 4, 3, 2, 1] * 2


def test_a_snake_starts_from_each_phases_first_player():
    assert order_of("pick", "viper", 3, phases=2)[12:18] == [1, 2, 0, 0, 2, 1]


def test_a_bot_takes_the_card_that_completes_a_doubled_run():
    game = deal("viper", 2)
    game = rigged(game, offered(game, 0), "Y3 G9 G7 Y4 Y9 B1 Y5 B10")
    for seat in (0, 1, 1, 0):
        game = play(game, seat, "pick", 0)
    assert bot_choice(game, 0)[1] == shapes("Y5")


@pytest.mark.parametrize(("players", "keeper"), [(2, 1), (3, 0), (5, 3)])
def test_trash_passed_twice_must_be_kept(players, keeper):
    game = deal("pass-the-trash", players)
    card = list(game.table["middle"])
    game = play(play(game, 1, "pass"), 2 % players, "pass")
    assert kinds(game, keeper) == ["keep"]
    game = settled(game)
    assert list(game.table[f"pool.{keeper}"]) == card
    assert kinds(game, (keeper + 1) % players) == ["keep", "pass"]


def test_trash_skips_a_player_who_has_four_cards():
    game = deal("pass-the-trash", 3)
    for _ in range(4):
        game = settled(play(play(game, 1, "pass"), 2, "pass"))
    assert len(game.table["pool.0"]) == 4
    assert play(play(game, 1, "pass"), 2, "pass").waiting == [1]


def test_pay_to_play_charges_two_for_the_third_card_and_refills_there():
    game = deal("pay-to-play", 2)
    free, one, _, top = offered(game, 0)
    game = play(game, 0, "buy", 2)
    assert game.view(None).points == [8, 10]
    assert offered(game, 1)[:3] == [free, one, top]
    assert offered(play(game, 1, "buy", 0), 0)[:2] == [one, top]


def test_a_blind_purchase_costs_three_flips_nothing_and_stays_private():
    game = deal("pay-to-play", 2)
    *row, top = offered(game, 0)
    assert visible(game, 0) == faces(game, row)
    game = play(game, 0, "buy", 3)
    assert game.view(None).points == [7, 10]
    assert visible(game, 1) == visible(game, None) == faces(game, row)
    assert game.view(0).pool == (game.table.cards[top],)


def test_only_the_free_card_is_open_to_a_player_in_debt():
    game = with_points(deal("pay-to-play", 2), -2, 10)
    with pytest.raises(Refusal, match="costs 1, and you have -2"):
        play(game, 0, "buy", 1)
    assert settled(game).view(None).points == [-2, 10]


def test_penny_lane_turns_the_discards_up_together():
    game = deal("penny-lane", 3)
    spurned = [offered(game, seat)[1] for seat in game.seats]
    game = play(play(game, 0, "keep", 0), 1, "keep", 0)
    assert not visible(game, None)
    assert visible(game, 2) == faces(game, offered(game, 2))
    game = play(game, 2, "keep", 0)
    assert visible(game, None) == faces(game, spurned)
    assert game.waiting == [0, 1, 2]


def test_penny_lanes_first_player_takes_the_first_and_the_last_from_the_middle():
    assert order_of("pick", "penny-lane", 3) == [0, 1, 2, 2, 1, 0]


@pytest.mark.parametrize(
    ("players", "open_places"),
    [
        (2, [6, 7]),
        (3, [3, 4, 5, 9, 10, 11]),
        (4, [6, 7, 8, 9, 13, 14, 15]),
        (5, [6, 7, 8, 9, 16, 17, 18, 19]),
    ],
)
def test_only_the_last_row_of_each_pyramid_starts_uncovered(players, open_places):
    game = deal("pyramids", players)
    assert offered(game, 0) == [game.table["middle"][at] for at in open_places]


def test_a_pyramid_card_is_freed_when_all_that_touch_it_are_gone():
    game = deal("pyramids", 2)
    laid = game.table["middle"]
    game = play(game, 0, "pick", 0)
    assert offered(game, 1) == [laid[3], laid[7]]
    game = play(game, 1, "pick", 1)
    assert offered(game, 0) == [laid[3], laid[4], laid[5]]


def test_taking_from_a_stack_uncovers_the_card_beneath():
    game = deal("stacks", 2)
    laid = game.table["middle"]
    assert offered(game, 0) == [laid[3], laid[7]]
    assert offered(play(game, 0, "pick", 1), 1) == [laid[3], laid[6]]


def test_salad_is_replaced_while_the_deck_lasts():
    game = deal("salad", 2)
    assert offered(play(game, 0, "pick", 1), 1) == [offered(game, 0)[0], game.table["deck"][-1]]
    assert [len(move.before) for move in game.run_out()[1]] == [2] * 7 + [1]


@pytest.mark.parametrize("players", [2, 4])
def test_biwako_shows_every_hand_but_your_own_and_none_to_the_channel(players):
    game = deal("biwako", players)
    for seat in game.seats:
        assert visible(game, seat) == set(game.table.cards) - faces(
            game, game.table[f"hand.{seat}"]
        )
    assert not visible(game, None)


def test_a_card_taken_blind_in_biwako_turns_face_up():
    game = deal("biwako", 2)
    own = offered(game, 0)[-1]
    assert own in game.table["hand.0"]
    assert visible(play(game, 0, "pick", 7), None) == faces(game, [own])


def matches(game, seat):
    return [faces(game, offer.cards) for offer in game.prompts[seat].offers]


def test_blue_draft_follows_the_rulebooks_example():
    game = deal("blue-draft", 2)
    game = play(rigged(game, game.table["group.1"], "Y5 Y6 B2 R8"), 0, "open", arg=1)
    pairs = [set(shapes(codes)) for codes in ("Y5 Y6", "Y5 B2", "Y6 R8")]
    assert matches(game, 0) == pairs + [{card} for card in shapes("Y5 Y6 B2 R8")]
    assert game.prompts[0].offers[0].label == "Take Yellow (2 cards)"
    assert game.prompts[0].offers[-1].label == f"Take {shapes('R8')[0].name}"
    game = play(game, 0, "match", arg=0)
    assert faces(game, game.table["middle"]) == set(shapes("B2 R8"))
    assert [offer.cards for offer in game.prompts[1].offers] == [game.table["group.0"]]


def test_blue_draft_lets_you_choose_among_more_matches_than_fit():
    game = deal("blue-draft", 2)
    game = rigged(game, game.table["group.0"] + game.table["group.1"], "G1 G3 G5 Y2 B9 Y4 Y6 Y8")
    game = settled(play(play(game, 0, "open", arg=0), 0, "match", arg=0))
    blue = matches(game, 1).index(set(shapes("B9")))
    game = play(play(game, 1, "match", arg=blue), 0, "match", arg=0)
    assert faces(game, offered(game, 0)) == set(shapes("Y2 Y4 Y6 Y8"))
    game = settled(play(game, 0, "pick", 2))
    assert game.over
    assert game.view(0).pool == shapes("G1 G3 G5 Y6")


def test_blue_draft_takes_a_card_without_attributes_alone_and_matches_a_cost_of_zero():
    def sizes(cost):
        cards = CardList(name="Test", cards=(Card(name="Twin", cost=cost),) * 8)
        game = play(deal("blue-draft", 2, cards=cards), 0, "open", arg=0)
        return [len(offer.cards) for offer in game.prompts[0].offers]

    assert (sizes(None), sizes(0)) == ([1, 1, 1, 1], [4])
