"""More clicks than the bot can answer: which it takes, and what it sheds."""

import asyncio
import gc
import logging
import sys
import time
from functools import partial
from unittest import mock

import pytest
from discord.http import Ratelimit

from bot.cli.tuning import favour_many_answers_during
from bot.client import create_bot
from bot.overload import LASTS
from bot.settings import Settings
from bot.ui.drafts.delivery.private import AWAY_AFTER
from bot.ui.messages.screen import Screen
from tests.support.discord import as_message, labels, menus, text_of
from tests.support.overload import delayed, press_in_vain, stalled_disk
from tests.support.quiet import Notifications, now

BOOSTER = {"cards": "coc-core", "packs": 1, "size": 15}


async def pod_elsewhere(server):
    guild = server.env.create_guild()
    elsewhere = {"guild": guild, "channel": guild.create_text_channel("drafts")}
    few = [server.player(name, **elsewhere) for name in ("one", "two")]
    await server.start("booster start", few, **BOOSTER)
    return few


def has_chosen(player):
    return "Back" in labels(player.screen)


def answers(server):
    return [call for call in server.env.http_requests if call.path.endswith("/callback")]


@pytest.fixture
async def pair(server):
    players = server.players(2)
    await server.start("booster start", players, clock="60s", **BOOSTER)
    return players


async def test_a_click_that_is_too_old_to_answer_is_not_played(server, pair):
    await pair[0].choose()
    answered = len(answers(server))
    async with delayed(server, 2.5):
        await pair[0].click(pair[0].screen, labels(pair[0].screen)[0])
    assert (len(answers(server)), (await server.draft()).game.moves) == (answered, 0)
    async with delayed(server, 1.5):
        await pair[0].click(pair[0].screen, labels(pair[0].screen)[0])
    assert (await server.draft()).game.moves == 1


async def test_once_a_click_is_dropped_the_rest_of_that_line_waits_less(server):
    players = server.players(4)
    await server.start("booster start", players, clock="none", **BOOSTER)
    async with delayed(server, 0.75):
        for player, later in zip(players[:3], (1, 0.75, 0), strict=True):
            await player.choose()
            await server.env.advance_time(later)
    async with delayed(server, 1.5):
        await players[3].choose()
    assert [*map(has_chosen, players)] == [False, False, True, True]


async def test_a_crowded_servers_lost_clicks_do_not_shorten_anothers_wait(server, pair):
    few = await pod_elsewhere(server)
    async with delayed(server, 1.25):
        await pair[0].choose()
        await server.env.advance_time(1)
        await few[0].choose()
    assert [has_chosen(player) for player in (pair[0], few[0])] == [False, True]


async def test_while_the_disk_is_behind_clicks_wait_and_old_ones_are_dropped(server, pair):
    async with stalled_disk(server):
        for _ in range(4):
            await pair[0].select(pair[0].screen, "0")
            await server.env.advance_time(4)
        await pair[1].select(pair[1].screen, "0")
        overload = server.app.overload
        assert (overload.waiting, server.app.admission.traffic.dropped) == (1, 4)
        assert overload.pressed_at(pair[1].id) == pytest.approx(now(server), abs=LASTS)
    assert [*map(has_chosen, pair)] == [False, True]


async def test_an_answer_that_discord_calls_late_shows_an_overload(server, pair, caplog):
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await pair[0].select(pair[0].screen, "0")
    assert "The bot is overloaded" in caplog.text


async def test_a_wrong_clock_on_the_bots_machine_drops_nothing(server, pair, monkeypatch):
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 3600)
    assert await server.play(pair, moves=2) == 2
    assert server.app.admission.traffic.dropped == 0


async def test_a_small_server_does_not_wait_behind_a_crowded_one(server):
    crowd, few = server.players(6), await pod_elsewhere(server)
    await server.start("booster start", crowd[:3], **BOOSTER)
    await server.start("booster start", crowd[3:], **BOOSTER)
    taken_up = []

    @server.env.bot.listen("on_interaction")
    async def note(interaction):
        taken_up.append(interaction.user.id)

    async with delayed(server, 0):
        for player in [*crowd, *few]:
            await player.choose()
    order = [crowd[0], few[0], crowd[1], few[1], *crowd[2:]]
    assert taken_up == [player.id for player in order]


@pytest.mark.parametrize("settings", [{"pictures": True, "board_interval": 6}])
async def test_pictures_and_boards_give_way_to_moves_and_then_come_back(server):
    first, second = players = server.players(2)
    await server.start("booster start", players, clock="none", **BOOSTER)
    await first.move()
    await server.env.advance_time(7)
    await second.choose()
    board = text_of(server.board())
    async with delayed(server, 1):
        await second.click(second.screen, labels(second.screen)[0])
    assert "pick 2" in text_of(second.screen)
    assert not as_message(second.screen).attachments
    assert menus(second.screen)[0].options[0].label[3:] in second.screen.embeds[0].fields[0].value
    assert text_of(server.board()) == board

    await server.env.advance_time(2 * LASTS)
    assert text_of(server.board()) != board
    await server.play(players, moves=2)
    assert as_message(second.screen).attachments


async def test_the_log_tells_of_an_overload_once_and_then_of_its_end(server, pair, caplog):
    caplog.set_level(logging.INFO, "bot.ui.status_log")
    await press_in_vain(server, pair[0], 12)
    await server.env.advance_time(60)
    start, figures, end = (r for r in caplog.records if r.name == "bot.ui.status_log")
    assert (start.levelname, "is overloaded" in start.message) == ("WARNING", True)
    assert "3 dropped" in figures.message
    assert end.message == "The bot has caught up."


@pytest.mark.parametrize("settings", [{"status_minutes": 10}])
async def test_the_log_has_a_line_for_every_period(server, caplog):
    caplog.set_level(logging.INFO, "bot.ui.status_log")
    players = server.players(2)
    await server.start("booster start", players, clock="none", **BOOSTER)
    await server.player("host").slash("tower start")
    async with delayed(server, 0.25):
        for player in players:
            await player.choose()
    await server.env.advance_time(1200)
    assert [r.message for r in caplog.records if r.name == "bot.ui.status_log"] == [
        "Drafts: 1 in play, 1 waiting for players. 6 interactions, 0 dropped. "
        "Answers: median 0 ms, 99% within 250 ms. Queue: 0 now, 2 at most.",
        "Drafts: 1 in play, 1 waiting for players. 0 interactions, 0 dropped. "
        "Queue: 0 now, 0 at most.",
    ]


async def test_someone_who_is_pressing_in_vain_is_not_told_that_it_is_their_turn(server):
    pressing, idle = players = server.players(2)
    await server.start("booster start", players, clock="none", **BOOSTER)
    await server.play(players, moves=2)
    heard = Notifications(server)
    await press_in_vain(server, pressing, 80)
    assert (len(heard.of(pressing)), len(heard.of(idle))) == (0, 1)
    await server.env.advance_time(70)
    assert len(heard.of(pressing)) == 1


async def test_an_answered_click_leaves_nothing_for_the_garbage_collector(server, pair):
    clicks = []

    @server.env.bot.listen("on_interaction")
    async def note(interaction):
        clicks.append(interaction)

    await pair[0].choose()
    [click] = clicks
    assert click not in gc.get_referents(*gc.get_referents(click))


async def test_threads_switch_less_often_until_an_overload_ends(server, pair, monkeypatch):
    intervals = []
    monkeypatch.setattr(sys, "setswitchinterval", intervals.append)
    favour_many_answers_during(server.app.overload, server.app.jobs)
    await press_in_vain(server, pair[0], 12)
    during = intervals[-1]
    await server.env.advance_time(3 * LASTS)
    assert during == intervals[0] > intervals[-1]


async def test_a_new_channel_does_not_have_every_rate_limit_looked_through():
    http = create_bot(Settings(offline=True)).http
    with mock.patch.object(Ratelimit, "is_inactive", return_value=False) as asked:
        for channel in range(1000):
            http.get_ratelimit(str(channel))
        assert asked.call_count == 0
        http._try_clear_expired_ratelimits.cache_clear()  # As a minute does.
        http.get_ratelimit("one more")
    assert asked.call_count == 1001


async def test_nudges_that_fall_due_together_give_way_to_a_waiting_click(server):
    players = server.players(8)
    await server.start("booster start", players, clock="none", **BOOSTER)
    await server.play(players, moves=8)
    heard, asked_at = Notifications(server), (await server.draft()).seats[0].asked_at
    await server.env.advance_time(asked_at + AWAY_AFTER - 0.05 - now(server))
    server.app.overload.waiting += 1
    await server.env.advance_time(0.1)
    assert 0 < sum(len(heard.of(player)) for player in players) < 8
    server.app.overload.waiting -= 1
    await server.env.advance_time(0.03)
    assert [len(heard.of(player)) for player in players] == [1] * 8


async def test_a_draft_that_fails_after_an_outage_does_not_stop_the_others(server, caplog):
    for _ in range(2):
        await server.start("booster start", server.players(2), clock="none", **BOOSTER)
    drafts = server.app.drafts
    drafts.listeners.append(failing := mock.Mock(side_effect=[KeyError, None]))
    drafts.stop_clocks()
    await drafts.start_clocks()
    for _ in range(5):
        await server.app.database.wait_for_reads()
    assert failing.call_count == 2
    assert "could not be brought up to date" in caplog.text
    caplog.clear()


async def test_after_an_outage_drafts_are_gone_through_one_at_a_time_latest_first(server):
    pods = [server.players(2) for _ in range(4)]
    for pod in pods:
        await server.start("booster start", pod, clock="none", **BOOSTER)
        await server.env.advance_time(1)
    await pods[1][0].move()
    drafts, order = server.app.drafts, []

    async def note_read(draft_id):
        await server.app.database.read("SELECT 1")
        order.append(f"read for {draft_id}")

    def note(draft):
        order.append(draft.id)
        server.app.jobs.now(draft.id, partial(note_read, draft.id))

    drafts.listeners.append(note)
    drafts.stop_clocks()
    await drafts.start_clocks()
    async with asyncio.timeout(20):
        while len(order) < 8:
            await server.app.database.wait_for_reads()
    assert [each for each in order if isinstance(each, int)] == [2, 4, 3, 1]
    assert order.index("read for 2") < order.index(3)


@pytest.mark.parametrize("settings", [{"calls_per_second": 1}])
async def test_calls_that_wait_far_back_for_their_turn_hold_no_picture(server):
    sender, channel = server.app.sender, server.player("one").channel.id
    with mock.patch.object(sender, "prepare", wraps=sender.prepare) as prepared:
        posts = asyncio.gather(*(sender.post(channel, Screen(str(n))) for n in range(200)))
        while prepared.call_count < 50:
            await server.app.database.wait_for_reads()
        await server.app.database.wait_for_reads()
        posts.cancel()
        await asyncio.gather(posts, return_exceptions=True)
    assert prepared.call_count < 100
