import re

import discord
import pytest

from tests.support.discord import buttons, labels, text_of
from tests.support.lobbies import import_list


async def test_the_lobby_seats_its_host_and_says_what_to_expect(server):
    [host] = server.players(1)
    lobby = await host.slash("tower start", clock="90")
    assert not lobby.ephemeral
    assert labels(lobby)[:5] == ["Join", "Leave", "Add bot", "Start", "Cancel"]
    for expected in ("player1", "120 cards", "run out", "about 25 minutes", "90 seconds", "Capor"):
        assert expected in text_of(lobby)
    assert "You have a seat" in host.screen.content


async def test_refusals_are_private_and_change_nothing(server):
    host, guest = server.players(2)
    await host.slash("tower start")
    before = text_of(server.board())
    for player, label, cause in [
        (host, "Start", "needs 1 more player"),
        (host, "Join", "already in"),
        (guest, "Leave", "no seat"),
        (guest, "Add bot", "Only the draft's host"),
        (guest, "Start", "Only the draft's host"),
        (guest, "Cancel", "Only the draft's host"),
    ]:
        reply = await player.click(server.board(), label)
        assert reply.ephemeral
        assert cause in text_of(reply)
    assert text_of(server.board()) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clock": "soon"}, "cannot read the clock"),
        ({"clock": "2s"}, "from 10 seconds"),
        ({"cards": "nothing"}, "nothing"),
        ({"cards": "coc-core", "size": 100}, "needs 200 cards"),
    ],
)
async def test_what_would_stop_the_start_is_said_at_once(server, options, cause):
    reply = await server.player("host").slash("tower start", **options)
    assert reply.ephemeral
    assert cause in text_of(reply)
    assert server.app.drafts.live == []


async def test_a_lobby_offers_only_the_sizes_that_its_list_can_seat(server):
    host, *others, late = server.players(4)
    await host.slash("tower start", cards="coc-core", size=40)
    assert "takes 2 to 3" in text_of(server.board())
    await host.click(server.board(), "Fill to 3 with bots")
    assert [each.label for each in buttons(server.board()) if each.disabled] == ["Add bot"]
    for other in others:
        await other.click(server.board(), "Join")
    assert "has cards for 3" in text_of(await late.click(server.board(), "Join"))
    await host.click(server.board(), "Start")
    assert (await server.draft()).game.table.seats == 3


async def test_a_lobby_follows_its_list_when_that_is_replaced(server):
    host, second, third = server.player("host", moderator=True), *server.players(2)
    await import_list(host, 20)
    await host.slash("rotisserie start", cards="cube", rounds=10)
    await second.click(server.board(), "Join")
    assert "takes exactly 2" in text_of(server.board())
    await import_list(host, 30)
    await third.click(server.board(), "Join")
    assert "Players: 3 (takes 2 to 3)" in text_of(server.board())
    await import_list(host, 20)
    assert "10 too few" in text_of(await host.click(server.board(), "Start"))


async def test_a_switch_is_offered_only_to_a_format_that_the_list_can_serve(server):
    host = server.player("host", moderator=True)
    await import_list(host, 25)
    await host.slash("joy start", cards="cube", packs=1, size=5)
    assert [each for each in labels(server.board()) if "Switch" in each] == ["Switch to Pick-2"]


@pytest.mark.parametrize("command", ["joy start", "sealed start"])
async def test_a_lobby_counts_this_drafts_packs(server, command):
    lobby = text_of(await server.player("host").slash(command, cards="coc", packs=1))
    assert "1 pack of 15" in lobby
    assert not re.search("(four|six) packs|60 picks|Starter", lobby)


async def test_a_seated_host_is_told_to_press_start(server):
    host, guest = server.players(2)
    await host.slash("tower start")
    assert "then press **Start**" in text_of(server.board())
    await guest.click(server.board(), "Join")
    assert "player1: press **Start**" in text_of(server.board())
    assert "Press Start" in text_of(await host.click(server.board(), "Join"))
    assert "Press **Start**" in host.screen.content
    assert "Start" not in guest.screen.content


async def test_help_names_the_quicker_ways_to_pick(server):
    text = text_of(await server.player("al").slash("help"))
    assert all(each in text for each in ("one-tap", "Read all", "/draft prefs"))


async def test_a_missing_permission_is_named(server):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    for role in server.guild.roles.values():
        overwrites[role] = discord.PermissionOverwrite(attach_files=False)
    channel = server.guild.create_text_channel("locked", overwrites=overwrites)
    reply = await server.player("host", channel=channel).slash("tower start")
    assert "I need Attach Files" in text_of(reply)


async def test_a_person_displaces_a_bot_at_a_full_table_but_not_a_person(server):
    host, second, third = server.players(3)
    await host.slash("tower start", core=True)
    await host.click(server.board(), "Add bot")
    await second.click(server.board(), "Join")
    assert (await server.draft()).names == ["player1", "player2"]
    assert "is full" in text_of(await third.click(server.board(), "Join"))
    await second.click(server.board(), "Leave")
    assert "no longer in" in second.screen.content
    assert (await server.draft()).names == ["player1", "player3"]


async def test_an_abandoned_lobby_expires(server):
    await server.player("host").slash("tower start")
    lobby = server.board()
    await server.env.advance_time(86_000)
    assert "Join" in labels(server.board())
    await server.env.advance_time(500)
    assert "closed after a day" in server.said()
    assert lobby.id not in [m.id for m in server.channel.history() if m.components]


@pytest.mark.parametrize("settings", [{"max_open_drafts": 2, "commands_per_minute": 3}])
async def test_open_drafts_and_commands_are_limited(server):
    [host] = server.players(1)
    replies = [text_of(await host.slash("tower start")) for _ in range(4)]
    assert "2 open drafts, which is the limit" in replies[2]
    assert "more than 3 commands in a minute" in replies[3]
    await server.env.advance_time(60)
    assert "Drafts" in text_of(await host.slash("draft list"))


async def test_a_hostile_name_stays_text(server):
    name = "@everyone **[x](https://a.b)** <@1> {seat1}"
    await server.start("tower start", [server.player(name)], bots=1)
    board = server.board()
    assert "@everyone" not in board.content
    assert r"\*\*\[x\]" in board.content
    assert "{seat1}" in board.embeds[0].description
    assert all(
        request.json["allowed_mentions"]["parse"] == []
        for request in server.env.http_requests
        if isinstance(request.json, dict) and request.json.get("content")
    )


async def test_help_lists_every_command_that_starts_a_draft(server):
    text = text_of(await server.player("al").slash("help"))
    commands = server.env.bot.tree.walk_commands()
    openers = [each for each in commands if each.extras.get("opens_lobby")]
    assert len(openers) > 15
    assert all(f"`/{each.qualified_name}` {each.description}" in text for each in openers)


async def test_an_offline_bot_says_so_when_asked_for_a_set_by_name(server):
    reply = await server.player("al").slash("booster start", cards="Dominaria")
    assert "bot is offline" in text_of(reply)
