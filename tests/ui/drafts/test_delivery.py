"""Messages catch up with the draft, whatever went wrong in between."""

import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from bot.storage.database import Database, StorageFailure
from tests.support.discord import menus, text_of


@pytest.fixture
async def pair(server):
    players = server.players(2)
    await server.start("rotisserie start", players, cards="coc-core")
    return players


def bot_token_calls(server, since):
    requests = server.env.http_requests[since:]
    return [(r.method, r.path) for r in requests if r.path.startswith(("/channels", "/users"))]


async def test_a_player_at_the_keyboard_sees_one_message_change_through_their_token(server, pair):
    await server.play(pair, moves=3)
    ids, since = [player.screen.id for player in pair], len(server.env.http_requests)
    await server.play(pair, moves=6)
    assert [player.screen.id for player in pair] == ids
    assert {path for _, path in bot_token_calls(server, since)} == {
        f"/channels/{server.channel.id}/messages/{server.board().id}"
    }


@pytest.mark.parametrize("settings", [{"follow_ups": True}, {"follow_ups": False}])
@pytest.mark.parametrize("away", [70, 3000])
async def test_a_player_who_was_away_gets_a_new_message(server, pair, away):
    first, second = pair
    await first.move()
    await second.move()
    before = first.screen.id
    await server.env.advance_time(away)
    since = len(server.env.http_requests)
    await second.move()
    assert first.is_asked
    counted = [call for call in bot_token_calls(server, since) if str(first.dm.id) in call[1]]
    told = first.dm.history()[-1]
    assert told.id > before
    assert "Your turn" in told.content
    if server.settings.follow_ups and away < 900:
        assert [message.id for message in first.dm.history()] == [before, told.id]
        assert counted == []
    else:
        assert [message.id for message in first.dm.history()] == [told.id]


@pytest.mark.parametrize("settings", [{"follow_ups": True}, {"follow_ups": False}])
async def test_a_player_is_told_once_of_a_prompt_that_sits(server, pair):
    first, second = pair
    await first.move()
    await server.play([second])
    edited = first.screen.id
    await server.env.advance_time(50)
    assert first.dm.last_message.id == edited
    await server.env.advance_time(20)
    told = first.dm.last_message.id
    await server.env.advance_time(5000)
    assert edited != told == first.dm.last_message.id


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("then", ["a choice", "a pause", "the end"])
async def test_a_nudge_goes_once_it_has_served(server, pair, restart, then):
    first, second = pair
    await first.move()
    await server.play([second])
    await server.env.advance_time(70)
    if restart:
        await server.restart()
    assert len(first.dm.history()) == 2
    if then == "a choice":
        await first.choose()
    elif then == "a pause":
        await first.slash("pod pause")
    else:
        await first.click(await first.slash("pod cancel"), "Cancel the draft")
    assert [message.id for message in first.dm.history()] == [first.screen.id]


async def test_a_failed_dm_is_retried_and_one_command_shows_the_pack_meanwhile(server, pair):
    first, second = pair
    server.env.inject_error("POST", f"/channels/{second.dm.id}/messages", status=503, times=2)
    await first.move()
    assert not second.is_asked
    assert "Waiting for player2" in server.board().content
    assert menus(await second.slash("draft show"))
    await server.env.advance_time(120)
    assert second.is_asked


async def test_what_was_not_delivered_before_a_restart_is_delivered_after_it(server, pair):
    first, second = pair
    server.env.inject_error("POST", f"/channels/{second.dm.id}/messages", status=500)
    await first.move()
    assert not second.is_asked
    await server.restart()
    assert second.is_asked
    since = len(server.env.http_requests)
    await server.restart()
    assert bot_token_calls(server, since) == []


async def test_dms_closed_mid_draft_block_nobody_and_cancel_still_works(server, pair):
    first, second = pair
    second.close_dms()
    await first.move()
    second.popup = await second.click(server.channel.last_message, "My cards")
    await server.play([second])
    assert first.is_asked
    await first.click(await first.slash("pod cancel"), "Cancel the draft")
    assert "cancelled" in second.screen.content
    assert server.app.drafts.live == []


async def test_a_deleted_board_is_posted_again(server, pair):
    deleted = server.board()
    await deleted.delete()
    await pair[0].move()
    assert server.board().id != deleted.id
    assert "Waiting for player2" in server.board().content


async def test_an_old_board_is_reposted_only_when_it_changes(server, pair):
    old = server.board().id
    await server.env.advance_time(4000)
    assert server.board().id == old
    await pair[0].move()
    assert [message.id > old for message in server.channel.history()] == [True]


async def test_an_old_board_is_reposted_by_the_first_move_after_a_restart(server, pair):
    old = server.board().id
    await server.restart(downtime=4000)
    assert server.board().id == old
    await pair[0].move()
    assert [message.id > old for message in server.channel.history()] == [True]


@pytest.mark.parametrize("settings", [{"board_interval": 30}])
async def test_board_edits_coalesce(server, pair):
    await server.env.advance_time(31)
    since = len(server.env.http_requests)
    await server.play(pair, moves=9)
    await server.env.advance_time(31)
    edits = [path for _, path in bot_token_calls(server, since) if str(server.channel.id) in path]
    assert len(edits) == 2
    newest = (await server.draft()).game.view(None).news[-1].cards[0]
    assert newest.title in text_of(server.board())


async def test_a_lost_channel_is_reported_once_and_the_board_can_move(server, pair):
    host, _ = pair
    server.env.inject_error(
        "*", f"/channels/{server.channel.id}/*", status=403, code=50001, times=None
    )
    await host.move()
    await server.play(pair[1:])
    assert sum("cannot show the board" in m.content for m in host.dm.history()) == 1
    host.channel = server.guild.create_text_channel("elsewhere")
    await host.slash("pod board")
    assert "Waiting for player1" in server.board(channel=host.channel).content


async def test_a_draft_that_cannot_be_loaded_stops_no_other(server, pair, caplog):
    other = server.player("other")
    await server.start("booster start", [other], bots=1)
    with closing(sqlite3.connect(server.settings.database)) as database, database:
        database.execute("UPDATE snapshots SET snapshot = '{' WHERE draft_id = 1")
    await server.restart()
    assert await server.play([other], moves=2) == 2
    assert "cannot be opened" in text_of(await pair[0].click(server.board(1), "My cards"))
    assert "Draft 1 cannot be loaded" in caplog.text
    caplog.clear()


async def test_a_delivery_whose_record_cannot_be_read_is_retried(server, pair):
    await server.app.database.write(("DELETE FROM deliveries WHERE audience = 0", []))
    sent = len(server.channel.history())
    read, failures = Database.read, [StorageFailure("The database is locked.")] * 3

    async def failing_at_first(database, sql, parameters=()):
        if "FROM deliveries" in sql and failures:
            raise failures.pop()
        return await read(database, sql, parameters)

    with mock.patch.object(Database, "read", failing_at_first):
        await server.restart()
        await server.env.advance_time(10)
    assert not failures
    assert len(server.channel.history()) == sent + 1
