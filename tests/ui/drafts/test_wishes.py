"""Picking ahead, by the wish screen and by pasting."""

import pytest

from bot.engine import Card
from bot.engine.view import FACE_UP, Wish, WishList
from bot.ui.drafts.wishes.pasting import read_wishes
from tests.support.discord import as_message, green, labels, menus, text_of

NAMES = ["Jace, the Mind Sculptor", "Opt", "Opt", "Æther Vial", "419 Operation", "Bolt"]
CARDS = [
    *(Card(name=name) for name in NAMES),
    *(Card(name="Arya", subtitle=each) for each in ("Core", "Later")),
]


async def pool(server, seat):
    return [card.title for card in (await server.draft()).game.view(seat).pool]


async def paste(player, screen, text):
    form = await player.click(screen, "Paste wishes")
    return await player.member.user.submit_modal(form, {"cards": text})


async def passed_a_pack(server):
    """The first player has picked once, and the pack will be back after two more picks."""
    players = first, *_ = server.players(3)
    await server.start("booster start", players, cards="coc-core", packs=1, size=8, clock="8h")
    await first.move()
    screen = await first.click(first.screen, "Pick ahead")
    options = menus(screen)[0].options
    return players, screen, {option.label.partition(" ")[2]: option.value for option in options}


async def test_the_first_wish_that_comes_back_is_picked_and_nothing_is_learnt_before(server):
    (first, second, third), screen, offered = await passed_a_pack(server)
    await second.move()
    taken = menus(second.screen)[0].options[0].label.partition(" ")[2]
    spared = menus(second.screen)[0].options[-1].label.partition(" ")[2]
    await first.select(screen, offered[spared])
    await first.select(screen, offered[taken])
    await first.select(screen, offered[taken], menu=1)
    before = text_of(await first.slash("draft wishes"))
    assert f"1. **{taken}**" in before
    assert "Wishes (2)" in labels(first.screen)

    await second.move()
    await server.restart()
    assert await pool(server, 1) == [(await pool(server, 1))[0], taken]
    assert text_of(await first.slash("draft wishes")) == before
    for player in (third, third, third, first, first):
        await player.move()
    assert (await pool(server, 0))[3] == spared
    assert f"Your wish list picked {spared}" in text_of(first.screen)
    assert "wish" not in (server.said() + text_of(second.screen)).lower()


async def test_a_wish_leaves_the_choice_at_hand_and_its_clock_alone(server):
    (first, _, third), screen, offered = await passed_a_pack(server)
    await third.move()
    await first.choose()
    chosen, deadline = first.screen, (await server.draft()).seats[0].deadline
    await server.env.advance_time(100)
    await first.select(screen, next(iter(offered.values())))
    assert (await server.draft()).seats[0].deadline == deadline
    await first.click(chosen, green(chosen)[0].label)
    assert len(await pool(server, 0)) == 2


async def test_a_hidden_card_is_refused_in_the_same_words_as_one_that_is_not_there(server):
    (first, second, _), screen, offered = await passed_a_pack(server)
    options = (option.label.partition(" ")[2] for option in menus(second.screen)[0].options)
    hidden = next(name for name in options if name not in offered)
    answer = text_of(await paste(first, screen, f"{hidden}\nZzyzx"))
    for name in (hidden, "Zzyzx"):
        assert f"“{name}” is not a card that you can wish for now." in answer


async def test_an_undo_keeps_a_list_but_for_the_pack_that_is_in_hand_again(server):
    (first, second, _), screen, offered = await passed_a_pack(server)
    await second.move()
    await paste(first, screen, next(iter(offered)))
    await first.click(await first.slash("pod undo"), "Undo them")
    assert "Wishes (1)" in labels(first.screen)
    await first.click(await first.slash("pod undo"), "Undo them")
    assert await pool(server, 0) == []
    assert "took back some of your wishes" in text_of(first.screen)


async def test_a_pasted_list_picks_in_rotisserie_and_leaves_the_view_standing(server):
    first, second = players = server.players(2)
    await server.start("rotisserie start", players, cards="coc-core", rounds=3)
    answer = await paste(second, second.screen, "1. panic\n2. Shotgun Blats")
    assert "Did you mean Shotgun Blast?" in text_of(answer)
    assert as_message(answer).flags.ephemeral
    await paste(second, answer, "Panic\nShotgun Blast")
    assert "Remove from wish list" in labels(second.screen)
    await first.move()
    assert await pool(server, 1) == ["Panic", "Shotgun Blast"]


async def test_a_row_is_taken_only_when_the_wishes_single_it_out(server):
    first, second, third = players = server.players(3)
    await server.start("grid start", players, cards="coc", grids=2)
    cells = [slot.card.title for slot in (await server.draft()).game.view(None).areas[0].cards]
    await paste(second, await second.click(second.screen, "Pick ahead"), "\n".join(cells[3:5]))
    await paste(third, await third.click(third.screen, "Pick ahead"), cells[8])
    await first.move()
    assert await pool(server, 1) == cells[3:6]
    assert third.is_asked


@pytest.mark.parametrize(
    ("text", "wished", "remark"),
    [
        ("\ufeffbolt\r\n\r\n  AETHER VIAL ", "Bolt|Æther Vial", ""),
        ("1 Bolt\n2 Opt\n3 419 Operation", "Bolt|Opt|419 Operation", ""),
        ("- 2x Opt (XLN) 65\n• Jace, the Mind Sculptor", "Opt|Opt|Jace, the Mind Sculptor", ""),
        ("Bolt, Opt; #3 Opt\t419 Operation", "Bolt|Opt|Opt|419 Operation", ""),
        ("Arya (Later)", "Arya (Later)", ""),
        ("Arya", "", "Several cards are called"),
        ("Bolt\nBolt", "Bolt", "more copies of Bolt"),
        ("Jace the Mnid Sculptor\nOpt", "Opt", "Did you mean Jace, the Mind Sculptor?"),
        ("9" * 4000, "", "is not a card"),
        ("", "", ""),
    ],
)
def test_a_list_is_read_as_people_paste_it(text, wished, remark):
    wanted, remarks = read_wishes(text, WishList([], {FACE_UP: CARDS}, by_rows=False))
    assert "|".join(wish.card.title for wish in wanted) == wished
    assert remark in "".join(remarks)
    assert len(remarks) == bool(remark)


def test_what_a_list_has_no_room_for_is_named():
    cards = [Card(name=f"Relic {number}") for number in range(17)]
    text = "\n".join(card.name for card in cards)
    wanted, remarks = read_wishes(text, WishList([], {FACE_UP: cards}, by_rows=False))
    assert wanted == [Wish(card, FACE_UP) for card in cards[:15]]
    assert remarks == ["A list holds 15, so I left out: Relic 15; Relic 16."]
