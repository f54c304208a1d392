"""What each release stored and posted still opens, and plays to its end with the old buttons."""

import pytest

from tests.support.discord import files_of, green, labels, menus, text_of
from tests.support.frozen import RELEASES, Thawed
from tests.support.matches import deal, pairing_of
from tests.support.matches import press as press_id
from tests.support.nights import go_to, press, public
from tests.support.ratings import expected, shown


def test_a_release_is_frozen():
    assert RELEASES


@pytest.fixture(params=RELEASES, ids=lambda path: path.name.removesuffix(".json.gz"))
async def old(request, server):
    thawed = Thawed(server, request.param)
    await thawed.start()
    return thawed


async def use_a_control(player, message):
    if confirm := green(message):
        return await player.member.user.click(message, custom_id=confirm[0].custom_id)
    if offered := menus(message):
        options = offered[0].options[: offered[0].max_values]
        return await player.select(message, *(option.value for option in options))
    return await player.click(message, labels(message)[0])


async def test_every_half_played_draft_is_finished(server, old):
    for saved in old.save["drafts"]:
        players = [old.players[name] for name in saved["players"]]
        game = (await server.draft(saved["id"])).game
        assert (game.format.id, game.moves) == (saved["format"], saved["moves"])
        pools = [[card and card.name for card in game.view(at).pool] for at in game.seats]
        assert pools == saved["pools"]

        board = await old.repost(server.channel, saved["board"])
        assert f"#{saved['id']}*" in text_of(await players[0].click(board, "My cards"))
        for name, screen in saved["screens"].items():
            player, before = old.players[name], await server.draft(saved["id"])
            await use_a_control(player, await old.repost(player.dm, screen))
            assert "⚠️" not in text_of(player.screen), saved["format"]
            assert (await server.draft(saved["id"])).seats != before.seats, saved["format"]
        await server.play(players)
        assert (await server.draft(saved["id"])).game.over, saved["format"]


async def test_a_deck_is_as_it_was_left(old):
    player = old.players["rival 1"]
    exported = await player.click(await old.repost(player.dm, old.save["builder"]), "Export")
    assert old.save["deck"].items() <= (await files_of(exported)).items()
    assert old.save["deck"]


async def test_the_lobby_the_match_and_the_night_go_on(server, old):
    organiser, guest = old.players["organiser"], old.players["rival 2"]
    await guest.click(await old.repost(server.channel, old.save["question"]), "Confirm")
    assert "1. **rival 1** · 3 points" in server.said()
    assert (await shown(guest)).items() >= expected([{old.players["rival 1"]: 1, guest: 0}]).items()

    await guest.click(await old.repost(server.channel, old.save["lobby"]), "Join")
    await organiser.click(await old.repost(server.channel, old.save["lobby"]), "Start")
    await server.play([guest])
    assert "Relic" in text_of(organiser.screen)
    assert labels(organiser.screen)[0].startswith("#1 Relic")  # One-tap picks are their preference.

    await guest.click(await old.repost(server.channel, old.save["sign_up"]), "Sign up")
    await go_to(server, "2026-01-02 17:45")  # In Paris, a quarter to seven.
    await press([organiser, guest], "I'm here")
    await go_to(server, "2026-01-02 18:00")
    assert public(server.channel, "Pod 1")


async def test_a_round_robin_that_was_played_round_by_round_goes_on_in_any_order(server):
    one, two, three, four = players = server.players(4)
    await deal(server, players)
    as_stored = (
        '{"draft_id":1,"system":"round-robin","seats":[0,1,2,3],"length":3,"rounds":[[{"first":0,'
        '"second":3,"score":[2,0,0],"claimant":0},{"first":1,"second":2}]],"revision":2}'
    )
    await server.app.database.write(
        ("INSERT INTO tournaments VALUES (1, 0, 2, 2, ?, 0)", [as_stored])
    )
    await server.restart()
    await server.env.advance_time(30 * 86_400)
    assert not any(map(pairing_of, players)), "an upgrade alone calls nobody"
    assert "Confirmed" in text_of(await press_id(server, four, "match:confirm:1:1:3:0:2:0"))
    assert "against **player3**" in text_of(await two.slash("match report", wins=2, losses=0))
    assert "Confirmed" in text_of(await three.slash("match report", wins=0, losses=2))
    assert pairing_of(one).content.count("You play") == 2
