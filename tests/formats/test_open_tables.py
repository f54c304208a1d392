"""The rules of Winchester, Housman, Solomon, Minesweeper and Silent Auction."""

from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.strategies import against_random
from bot.drafts.human_picks import PickReader
from bot.drafts.review import review
from bot.engine import Card, CardList, Move, Refusal
from bot.engine.cards import PackPlan, PackRound
from bot.engine.log import DraftLog
from bot.engine.view import faces
from bot.matches.stats import tally
from tests.support.games import deal, names, play
from tests.support.packs import singles
from tests.support.playthroughs import random_play


def settled(game):
    """After the moves that need nobody."""
    return [game, *(after for after, _ in game.run(frozenset()))][-1]


def sizes(game):
    return [len(game.view(seat).pool) for seat in game.seats]


def piles(game):
    return [len(area.cards) for area in game.view(None).areas]


def test_winchester_piles_grow_from_the_left_while_the_stack_lasts():
    game = deal("winchester", 2, stack=5)
    assert piles(game) == [1, 1, 1, 1]
    assert piles(game := play(game, 0, "take", arg=1)) == [2, 1, 2, 2]
    assert piles(game := play(game, 1, "take", arg=3)) == [3, 2, 2, 0]
    assert [offer.arg for offer in game.prompts[0].offers] == [0, 1, 2]
    assert sum(sizes(game.run_out()[0])) == 10


def test_a_housman_swap_is_public_and_the_rest_of_the_hand_is_not():
    game = deal("housman", 2, cards=singles(171))
    spread, hand = (faces(area.cards) for area in game.view(0).areas)
    game = play(game, 0, "take", 3)
    assert faces(game.view(0).prompt.offers[0].cards) == hand, "the card taken cannot go back"
    game = play(game, 0, "give", 1)
    board, first, second = (faces(area.cards) for area in game.view(None).areas)
    assert (set(board), first, second) == ({*spread, hand[1]} - {spread[3]}, [spread[3]], [])
    assert piles(game) == [9, 5, 5]


def test_housmans_swaps_are_in_the_log_the_review_and_the_statistics():
    game = deal("housman", 2, cards=singles(171))
    spread, hand = (faces(area.cards) for area in game.view(0).areas)
    game, take = game.play(0, Move(0, (3,)))
    game, give = game.play(0, Move(0, (1,)))
    log = DraftLog.partial(game, [take, give], names(game), None).whole()
    [[taken], [given]] = log["moves"][0]["took"], log["moves"][1]["gave"]
    assert [log["cards"][at]["name"] for at in (taken, given)] == [spread[3].name, hand[1].name]
    assert log["moves"][1]["took"] == []
    for at, card in enumerate((spread[3], hand[1])):
        found = review(game, [take, give], 0, at, 0, released=False)
        assert [each.card for each in found.offered if each.taken] == [card]
        assert found.pool == []
    counted = {each.card: each.taken for each in tally(game.table.cards, [take, give])}
    assert counted == {card.title: card == spread[3] for card in spread}


def test_housman_hands_are_kept_after_three_swaps_each_and_the_next_player_begins():
    game, moves = deal("housman", 3, rounds=2).run_out()
    assert [move.seat for move in moves if move.kind == "take"] == [0, 1, 2] * 3 + [1, 2, 0] * 3
    assert sizes(game) == [10, 10, 10]


@pytest.mark.parametrize(("second", "taken", "gained"), [((0, 5), 1, [6, 2]), ((), 1, [8, 0])])
def test_solomons_divider_gets_what_the_chooser_leaves_and_then_chooses(second, taken, gained):
    game = play(deal("solomon", 2), 0, "split", *second)
    game = settled(play(game, 1, "take", arg=taken))
    assert sizes(game) == gained
    assert (game.waiting, game.prompts[1].offers[0].kind) == ([1], "split")


def test_a_solomon_bot_divides_by_what_each_player_can_use():
    game = deal("solomon", 2, cards=singles(80))
    table, factions = game.table.copy(), {}
    for zone, faction in (("pool.0", "Red"), ("pool.1", "Blue")):
        factions |= dict.fromkeys(table.deal("stack", zone, 15, -1), faction)
    factions |= dict(zip(table["dealt"], ["Red"] * 5 + ["Blue"] * 3, strict=True))
    table.cards = tuple(Card(name=str(at), faction=factions.get(at, "")) for at in range(80))
    assert replace(game, table=table).bot_move(0).picks == (5, 6, 7)


def face_up(game):
    return [at for at, slot in enumerate(game.view(None).areas[0].cards) if slot and slot.card]


@pytest.mark.parametrize(
    ("width", "height", "cells"),
    [
        (10, 9, [0, 9, 44, 45, 80, 89]),
        (5, 4, [0, 4, 7, 12, 15, 19]),
        (4, 4, [0, 3, 5, 6, 9, 10, 12, 15]),
        (5, 5, [0, 4, 7, 11, 12, 13, 17, 20, 24]),
    ],
)
def test_a_minesweeper_grid_starts_with_its_corners_and_centre_face_up(width, height, cells):
    assert face_up(deal("minesweeper", 2, width=width, height=height, picks=1)) == cells


def test_a_minesweeper_pick_turns_up_its_neighbours_and_none_across_the_edge():
    game = deal("minesweeper", 2)
    assert [label[-1] for label in game.prompts[0].offers[0].labels] == list("223322")
    assert face_up(play(game, 0, "pick", 1)) == [0, 8, 19, 44, 45, 80, 89]


def test_minesweeper_picks_snake_from_the_next_seat_in_each_grid():
    _, moves = deal("minesweeper", 3, grids=2, width=3, height=3, picks=3).run_out()
    assert "".join(str(move.seat) for move in moves) == "012210012" + "120021120"
    with pytest.raises(Refusal, match=r"take 12 cards from a grid.* at most 2 picks"):
        deal("minesweeper", 4, width=3, height=3, picks=3)


def auction(*bids, seed=1, **options):
    game = deal("silent-auction", len(bids), seed, packs=1, size=len(bids[0]), funds=20, **options)
    for seat, amounts in enumerate(bids):
        game, _ = game.play(seat, Move(0, amounts=amounts))
    return game


def outcome(game):
    return [(sale.winner, sale.price) for sale in game.view(None).sales]


@pytest.mark.parametrize(("second_price", "prices"), [(False, [9, 4]), (True, [5, 0])])
def test_only_an_auctions_winner_pays(second_price, prices):
    game = settled(auction((9, 0), (5, 4), (2, 0), second_price=second_price))
    assert outcome(game) == [(0, prices[0]), (1, prices[1])]
    assert [prompt.offers[0].funds for prompt in game.prompts] == [20 - p for p in (*prices, 0)]
    assert sizes(game) == [1, 1, 0]


def test_a_tie_goes_to_more_funds_left_then_to_fewer_cards_then_to_chance():
    for seed in range(8):
        assert outcome(auction((3, 2, 0), (0, 2, 0), seed=seed)) == [(0, 3), (1, 2), (1, 0)]
        assert outcome(auction((1, 1, 0, 0), (0, 0, 2, 0), seed=seed))[-1] == (1, 0)
    assert {outcome(auction((1, 0), (1, 0), seed=seed))[0][0] for seed in range(8)} == {0, 1}


def test_a_bid_is_in_its_own_log_alone_and_someone_without_funds_is_not_asked():
    start = deal("silent-auction", 2, packs=1, size=2, funds=20)
    game, played = start.play(0, Move(0, amounts=(20, 0)))
    logs = [DraftLog.partial(game, [played], names(game), seat).whole() for seat in (0, 1, None)]
    assert [log["moves"][0].get("bids") for log in logs] == [[20, 0], None, None]
    assert settled(game.play(1, Move(0))[0]).waiting == [1]


def test_the_review_says_that_a_bot_would_have_bid_otherwise():
    game = deal("silent-auction", 2, packs=1, size=4)
    bots = game.bot_move(0)
    assert not game.advice(0, bots).label
    assert game.advice(0, Move(0)).label == f"Bid {sum(bots.amounts)}"


def test_a_pack_that_the_list_keeps_whole_is_given_and_not_sold():
    plan = PackPlan(sheets={}, rounds=(PackRound(picks=(5,)), PackRound()))
    cards = CardList(name="Cube", cards=singles(20).cards, packs=plan)
    game = settled(deal("silent-auction", 2, cards=cards, size=5))
    assert sizes(game) == [5, 5]
    assert game.view(None).headline.startswith("Pack 1 of 2")
    one_round = deal("silent-auction", 2, cards=singles(20), packs=1, size=5)
    length = game.format.length
    assert length(game.options, cards, 2) == length(one_round.options, singles(20), 2)


@pytest.mark.parametrize(
    ("format_id", "teaches"),
    [("minesweeper", True)]
    + [(each, False) for each in ("winchester", "housman", "solomon", "silent-auction")],
)
def test_the_log_credits_each_card_once_and_only_single_picks_teach(format_id, teaches):
    game, moves = random_play(format_id, 2, 0)[-1]
    credited = Counter((move.seat, card) for move in moves for card, _ in move.took)
    assert credited == Counter((s, card) for s in game.seats for card in game.format.pool(game, s))
    assert bool(PickReader(game.table.cards).picks(game, moves, 100)) == teaches


@pytest.mark.parametrize(
    ("format_id", "options"),
    [
        ("winchester", {}),
        ("housman", {"rounds": 4}),
        ("solomon", {}),
        ("minesweeper", {"grids": 1}),
        ("silent-auction", {"packs": 2}),
    ],
)
def test_a_bot_drafts_a_better_deck_than_random_play(format_id, options):
    assert against_random(format_id, 6, **options)["deck_ratio"] > 1.15
