from collections import Counter
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.lists import read_list
from bot.engine import Card, CardList, Refusal
from bot.engine.cards import PackLayout, PackPlan, PackRound, PackSlot
from bot.formats.packs.collation import collate
from bot.formats.packs.plan import PackOptions, Packs
from tests.support.decks import real_set
from tests.support.games import builtin, deal, shared_file
from tests.support.packs import named, singles


def rounds(cards, players, seed=0, **options):
    packs = Packs.planned(PackOptions(**options), cards, 3)
    packs.check(players, range(2, 13))
    return collate(packs, players, Random(seed))


def opened(cards, players, seed=0, **options):
    return [pack for round_ in rounds(cards, players, seed, **options) for pack in round_]


def layout(weight=1, **counts):
    slots = [PackSlot(count=count, sheets={sheet: 1}) for sheet, count in counts.items()]
    return PackLayout(slots=slots, weight=weight)


def planned(sheets, **plan):
    cards = [card for sheet in sheets.values() for card in sheet]
    return CardList(name="Cube", cards=cards, packs=PackPlan(sheets=sheets, **plan))


def kinds(pack):
    return Counter(card.name.split()[0] for card in pack)


@pytest.mark.parametrize("cards", [real_set, lambda: builtin("joy-practice")])
def test_ten_thousand_joy_packs_have_the_right_collation_and_foil_odds(cards):
    packs = opened(cards(), 2500)
    assert len(packs) == 10_000
    for *plain, foil in packs:
        assert [card.rarity for card in plain] == ["rare"] * 2 + ["uncommon"] * 5 + ["common"] * 7
        assert len({card.name for card in plain}) == 14
        assert foil.foil
        assert not any(card.foil for card in plain)
    foils = Counter(pack[-1].rarity for pack in packs)
    assert foils["common"] == pytest.approx(5000, abs=150)
    assert foils["uncommon"] == pytest.approx(3333, abs=150)
    assert foils["rare"] + foils["hidden"] == pytest.approx(1667, abs=120)
    assert foils["hidden"] == pytest.approx(1667 / 81, abs=14)
    assert {card.name for pack in packs for card in pack} == {card.name for card in cards().cards}


@pytest.mark.parametrize("no_duplicates", [False, True])
def test_a_card_with_many_copies_is_spread_over_the_rounds(no_duplicates):
    cube = CardList(name="Cube", cards=(Card(name="Land"),) * 60 + named("Card", 300))
    drafts = [rounds(cube, 8, seed, no_duplicates=no_duplicates) for seed in range(100)]
    for round_ in range(3):
        lands = mean(sum(kinds(pack)["Land"] for pack in draft[round_]) for draft in drafts)
        assert lands == pytest.approx(20, abs=1)


@pytest.mark.parametrize(("names", "copies"), [(90, 4), (15, 24), (18, 20)])
def test_protection_holds_when_every_copy_is_needed(names, copies):
    cube = CardList(name="Cube", cards=named("Card", names, copies))
    for seed in range(20):
        packs = opened(cube, 8, seed, no_duplicates=True)
        assert [len(set(pack)) for pack in packs] == [15] * 24
        assert Counter(card for pack in packs for card in pack) == Counter(cube.cards)
    assert any(len(set(pack)) < 15 for pack in opened(cube, 8))


def test_protected_packs_do_not_resemble_each_other():
    packs = opened(CardList(name="Cube", cards=named("Card", 90, 4)), 8, no_duplicates=True)
    assert max(len(set(a) & set(b)) for a in packs for b in packs if a is not b) <= 8


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(1, 9), min_size=8, max_size=25), st.integers(2, 6), st.randoms())
def test_protection_gives_way_only_when_it_must(copies, players, random):
    cards = [Card(name=f"Card {n}") for n, count in enumerate(copies) for _ in range(count)]
    size = max(2, min(30, sum(min(count, players) for count in copies) // players))
    if size * players <= sum(min(count, players) for count in copies):
        options = PackOptions(packs=1, size=size, no_duplicates=True)
        plan = Packs.planned(options, CardList(name="Cube", cards=cards), 1)
        (packs,) = collate(plan, players, Random(random.getrandbits(32)))
        assert [len(set(pack)) for pack in packs] == [size] * players
        assert Counter(card for pack in packs for card in pack) <= Counter(cards)


def test_layouts_are_drawn_by_weight():
    sheets = {"C": named("C", 5), "R": named("R", 5), "M": named("M", 5)}
    layouts = {"rare": layout(6, C=2, R=1), "mythic": layout(1, C=2, M=1)}
    packs = opened(planned(sheets, layouts=layouts, with_replacement=True), 700)
    assert sum(kinds(pack)["M"] for pack in packs) == pytest.approx(300, abs=50)


def test_a_sheet_that_is_exactly_long_enough_is_never_overdrawn():
    sheets = {"C": named("C", 24), "R": named("R", 9), "M": named("M", 3)}
    slots = (PackSlot(count=2, sheets={"C": 1}), PackSlot(count=1, sheets={"R": 3, "M": 1}))
    cube = planned(sheets, layouts={"only": PackLayout(slots=slots)})
    for seed in range(30):
        packs = opened(cube, 4, seed)
        assert all(kinds(pack)["C"] == 2 for pack in packs)
        assert Counter(card for pack in packs for card in pack) == Counter(cube.cards)


@pytest.mark.parametrize("format_id", ["booster", "pick2", "rochester", "sealed"])
def test_a_round_that_the_list_gives_whole_reaches_every_player_intact(format_id):
    sheets = {"Pack": named("Pack", 40), "Starter": named("Starter", 12, 3)}
    drafted, whole = PackRound(layouts={"pack": 1}), PackRound(layouts={"starter": 1}, picks=(36,))
    cards = planned(
        sheets,
        layouts={"pack": layout(Pack=15), "starter": layout(Starter=36)},
        rounds=(drafted,) * 4 + (whole,),
        with_replacement=True,
        duplicate_protection=False,
    )
    game, _ = deal(format_id, 3, cards=cards).run_out()
    for seat in game.seats:
        pool = [game.table.cards[card] for card in game.format.pool(game, seat)]
        assert len(pool) == 96
        assert Counter(pool[60:]) == Counter(sheets["Starter"])
    assert "4 packs of 15 and 1 pack of 36" in game.format.describe(game.options, cards, 3)


def test_another_pack_size_sets_the_lists_layouts_aside_and_says_so():
    game = deal("booster", 2, cards=builtin("joy"), size=9)
    assert len(game.prompts[0].offers[0].cards) == 9
    assert "mix of rarities is not used" in game.format.describe(game.options, builtin("joy"), 2)
    assert opened(builtin("joy"), 2, size=15) == opened(builtin("joy"), 2)


def test_a_short_list_is_refused_with_what_is_missing_and_what_would_fit():
    with pytest.raises(Refusal) as refusal:
        deal("booster", 8, cards=singles(265))
    assert "takes 360 cards, and it has 265: 95 too few" in str(refusal.value)
    assert "enough for 5 players, 2 packs each or a pack size of 11" in str(refusal.value)


def test_a_short_sheet_is_named():
    sheets = {"Common": named("C", 400), "Rare": named("R", 20)}
    cube = planned(sheets, layouts={"only": layout(Common=14, Rare=1)})
    with pytest.raises(Refusal, match=r"24 Rare cards, and it has 20.* 6 players or 2 packs each"):
        deal("booster", 8, cards=cube)


def test_the_tower_of_joy_draftmancer_list_drafts_to_ninety_six_cards_each():
    cards = read_list(shared_file("ToJ.draftmancer.txt").read_bytes()).as_list("ToJ")
    game, moves = deal("booster", 8, cards=cards).run_out()
    assert [len(move.took) for move in moves if move.seat == 0] == [1] * 60 + [36]
    for seat in game.seats:
        starter = Counter(card.name for card in game.view(seat).pool[60:])
        assert (starter.total(), len(starter), starter["Faceless Man"]) == (36, 28, 3)


def test_a_real_list_with_two_layouts_gives_mythics_one_time_in_seven():
    cards = read_list(shared_file("draftmancer-layouts.txt").read_bytes()).as_list("Paruns")
    packs, mythics = opened(cards, 700), set(cards.packs.sheets["Mythic"])
    assert {len(pack) for pack in packs} == {15}
    assert sum(not mythics.isdisjoint(pack) for pack in packs) == pytest.approx(300, abs=50)
