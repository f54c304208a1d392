"""What players and the board are told of moves, through the real bot."""

import re

import pytest

from bot.drafts.draft import Status
from tests.support.discord import import_list, labels, text_of


async def pool(server, seat=0):
    return [card.title for card in (await server.draft()).game.view(seat).pool]


async def rotisserie(server, clock="50s"):
    players = server.players(2)
    await server.start("rotisserie start", players, cards="coc-core", clock=clock)
    return players


async def run_out_the_clock(server, _):
    await server.env.advance_time(101)


async def force(_, host):
    await host.click(await host.slash("pod force"), "Force their moves")


@pytest.mark.parametrize(
    ("cause", "chooses", "own", "public", "stored"),
    [
        (
            run_out_the_clock,
            True,
            "Time ran out, so your choice was played:",
            "Time ran out",
            "time-chosen",
        ),
        (run_out_the_clock, False, "Time ran out, so a bot", "Time ran out", "time-bot"),
        (force, True, "The host forced your choice:", "Forced by the host", "host-chosen"),
        (force, False, "The host forced a move, so a bot", "Forced by the host", "host-bot"),
    ],
)
async def test_a_move_made_for_a_late_player_says_why(server, cause, chooses, own, public, stored):
    first, _ = await rotisserie(server)
    if chooses:
        await first.choose()
    await cause(server, first)
    [card] = await pool(server)
    assert f"{own} picked {card}." in text_of(first.screen)
    assert not re.search("(You|player1) picked", text_of(first.screen) + server.said())
    assert f"{public} for player1: picked {card}." in server.said()
    newest, *_ = await server.app.drafts.store.undoable_steps(1)
    assert [(move.automatic, move.reason) for move in newest.moves] == [(True, stored)]


async def test_a_wish_list_pick_is_told_to_its_owner_alone(server):
    first, second = await rotisserie(server, "none")
    await second.select(second.screen, "5")
    await second.click(second.screen, "Add to wish list")
    await first.move()
    [card] = await pool(server, 1)
    assert f"Your wish list picked {card}." in text_of(second.screen)
    assert f"player2 picked {card}." in server.said()
    assert "only move" not in server.said() + text_of(first.screen)


async def test_a_wish_list_pick_on_autopilot_looks_to_others_like_any_other(server):
    absent, present = await rotisserie(server)
    while not (await server.draft()).seats[0].autopilot:
        await server.play([present])
        await server.env.advance_time(101)
    await absent.select(absent.screen, "9")
    await absent.click(absent.screen, "Add to wish list")
    await server.play([present], moves=2)
    wished, other = (await pool(server))[-2:]
    assert f"Your wish list picked {wished}.\nAutopilot picked {other}." in text_of(absent.screen)
    await present.click(present.screen, "Read all")
    assert f"player1's autopilot picked {wished}." in text_of(present.screen)


async def test_a_tower_purchase_outlasts_bots_a_forced_draw_choosing_and_a_restart(server):
    [player] = server.players(1)
    # At a cost of 2, every purchase leaves too little for the next turn.
    await import_list(server, "twos", ["Name,Cost", *(f"Card {n},2" for n in range(160))])
    await server.start("tower start", [player], bots=7, cards="twos", size=20)
    await player.move()
    told = r"You bought .+, paying 2 cards into your Deck Pool\.\nForced, as your only move: drew "
    assert re.search(told, text_of(player.screen))
    await player.choose()
    await server.restart()
    assert re.search(told, text_of(player.screen))


async def test_only_what_came_after_a_players_move_is_told_below_it(server):
    players = server.players(3)
    await server.start("rotisserie start", players, cards="coc-core", rounds=3)
    await server.play(players, moves=3)
    shown = text_of(players[1].screen)
    assert re.search(r"You picked .+\n\*player3 picked", shown)
    assert "player1 picked" not in shown


async def test_a_lost_wish_outlasts_the_picks_that_follow(server):
    first, second, *others, last = players = server.players(6)
    await server.start("rotisserie start", players, cards="coc-core", rounds=2)
    await last.slash("draft pick", card="Shotgun Blast")
    await first.slash("draft pick", card="Shotgun Blast")
    await server.play([second, *others])
    assert last.is_asked
    assert "player1 took Shotgun Blast, which you wished for." in text_of(last.screen)


async def test_tower_shows_the_deck_pool(server):
    players = server.players(2)
    await server.start("tower start", players)
    await server.play(players, moves=16)
    for seat, player in enumerate(players):
        paid = (await server.draft()).game.table[f"pool.{seat}"]
        assert paid
        assert f"{len(paid)} in Deck Pool" in server.said()
        shown = f"{len(paid)} in Deck Pool" if player.is_asked else "Your Deck Pool"
        assert shown in text_of(player.screen)


async def test_many_timeouts_are_summed_up_after_the_last_press(server):
    [player] = server.players(1)
    await server.start("booster start", [player], bots=1, packs=2, clock="10s")
    await player.move()
    [own] = await pool(server)
    while (await server.draft()).status is Status.RUNNING:
        await server.env.advance_time(60)
    shown = text_of(player.screen)
    assert f"You picked {own}.\nThen 14 more moves for you: 13 out of time, 1 forced." in shown
    assert shown.count("You picked") == 1


async def test_an_undo_takes_back_the_line_about_the_move(server):
    host, _ = players = server.players(2)
    await server.start("booster start", players)
    await host.move()
    assert "You picked" in text_of(host.screen)
    await host.click(await host.slash("pod undo"), "Undo them")
    assert "You picked" not in text_of(host.screen)


async def test_a_newcomer_is_not_told_that_they_made_the_seats_earlier_picks(server):
    host, leaver, newcomer = server.players(3)
    await server.start("booster start", [host, leaver])
    await leaver.move()
    await host.slash("pod replace", player=leaver.name, substitute=newcomer.member)
    await server.restart()
    shown = text_of(await newcomer.click(server.board(), "My cards"))
    assert "Pack 1" in shown
    assert "You picked" not in shown


async def test_a_pack_that_comes_back_says_what_has_gone(server):
    first, second = players = server.players(2)
    await server.start("booster start", players, peek=False)
    for player in (first, second, first):
        await player.move()
        assert "Gone" not in text_of(player.screen)
    await second.move()
    game = (await server.draft()).game
    taken = game.table.cards[game.table["pool.1"][-1]].title
    assert re.search(f"Gone[^\n]*[\n ]{re.escape(taken)}\\.?\n", text_of(first.screen))


async def test_a_methods_score_is_a_sum_and_the_rules_stay_in_reach(server):
    [player] = server.players(1)
    await server.start("methods start", [player], bots=1, method="pay-to-play")
    assert "Unspent points count" in text_of(player.screen)
    await server.play([player])
    state = (await server.draft()).game.state
    sets = sum(each.points for each in state.splits[0])
    for screen in (player.screen, server.board()):
        sum_ = f"{sets} for sets + {state.points[0] - sets} unspent = {state.points[0]} point"
        assert sum_ in text_of(screen)
        assert "Rules" in labels(screen)


async def test_a_finished_draft_does_not_say_that_a_pack_is_open(server):
    players = server.players(2)
    await server.start("booster start", players, cards="coc-core", packs=1, size=2)
    assert "is open" in text_of(server.board())
    await server.play(players)
    assert "is open" not in text_of(server.board()) + text_of(players[0].screen)
