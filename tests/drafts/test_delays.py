"""Nobody's clock is charged for the bot's own delay."""

import asyncio
from unittest import mock

import pytest

from bot.cli.subcommands.run import _finish_answering
from tests.support import simulation
from tests.support.discord import labels, text_of
from tests.support.matches import as_the_bot
from tests.support.nights import CHECK, START, go_to, press, public, schedule, seconds_until
from tests.support.overload import delayed, held_back, press_in_vain, stalled_disk
from tests.support.quiet import now

BOOSTER = {"cards": "coc-core", "packs": 1, "size": 15}


@pytest.fixture
async def pair(server):
    players = server.players(2)
    await server.start("booster start", players, clock="60s", **BOOSTER)
    return players


@pytest.fixture
def still(monkeypatch):
    """No time passes but what the test asks for."""
    monkeypatch.setattr(simulation, "BRIEF", 0)


def slow_dms(server, player, seconds):
    """Each call to their DM waits so long, as it does behind a rate limit."""
    http = server.env.bot.http
    request = http.request

    async def slowly(route, **options):
        if route.channel_id == player.dm.id:
            await asyncio.sleep(seconds)
        return await request(route, **options)

    return mock.patch.object(http, "request", slowly)


async def dispatch(server, event):
    async with as_the_bot(server):
        server.env.bot.dispatch(event)
    await server.env.advance_time(0)


@pytest.fixture
async def lobby(server, still):
    """Its two people joined so long ago that no click's token is left."""
    host, other = players = server.players(2)
    await host.slash("booster start", clock="30s", **BOOSTER)
    await other.click(server.board(), "Join")
    await server.env.advance_time(15 * 60)
    return players


async def seat_of(server, player):
    return (await server.draft()).seat_of(player.id)


async def first_timeout(server, seat):
    """In how many whole seconds it comes."""
    for seconds in range(1, 300):
        await server.env.advance_time(1)
        if (await timeouts(server))[seat]:
            return seconds
    return None


async def timeouts(server):
    return [seat.timeouts for seat in (await server.draft()).seats]


async def test_a_click_that_is_in_the_queue_as_time_runs_out_is_not_timed_out(server, pair):
    await pair[0].choose()
    draft = await server.draft()
    await server.env.advance_time(draft.seats[0].deadline - draft.saved_at - 0.25)
    async with stalled_disk(server):
        await pair[0].click(pair[0].screen, labels(pair[0].screen)[0])
        await server.env.advance_time(0.4)
    await server.env.advance_time(1)
    assert ["Time ran out" in text_of(player.screen) for player in pair] == [False, True]


async def test_a_clock_runs_only_while_the_bot_keeps_up(server, pair):
    await server.env.advance_time(20)
    await press_in_vain(server, pair[0], 160)
    assert await timeouts(server) != [0, 0]  # The other never pressed, so is not waited for.
    assert (await timeouts(server))[0] == 0
    await server.env.advance_time(35)  # They had 40 seconds left.
    assert (await timeouts(server))[0] == 0
    assert f"<t:{round((await server.draft()).seats[0].deadline)}:R>" in text_of(pair[0].screen)
    await server.env.advance_time(60)
    assert (await timeouts(server))[0] > 0


async def test_someone_who_was_still_thinking_gets_the_time_back_too(server, pair):
    await server.env.advance_time(20)
    await press_in_vain(server, pair[0], 20)
    await server.env.advance_time(40)
    assert await timeouts(server) == [0, 0]
    await server.env.advance_time(10)
    assert await timeouts(server) == [1, 1]


async def test_no_clock_runs_while_the_bot_is_stopping(server, pair):
    await _finish_answering(server.env.bot)
    await server.env.advance_time(70)
    assert await timeouts(server) == [0, 0]


@pytest.mark.parametrize("how", ["restart", "disconnect", "pause"])
async def test_a_break_after_an_overload_keeps_the_time_that_is_owed(server, pair, how, still):
    await server.env.advance_time(10)
    await press_in_vain(server, pair[0], 32)
    await server.env.advance_time(10)  # The overload lasts for 5 of them.
    if how == "restart":
        await server.restart(downtime=100)
    elif how == "disconnect":
        await dispatch(server, "disconnect")
        await server.env.advance_time(100)
        await dispatch(server, "resumed")
    else:
        await pair[0].slash("pod pause")
        await server.env.advance_time(100)
        await pair[0].slash("pod resume")
    assert await first_timeout(server, 1) == pytest.approx(60 - 15, abs=2)


@pytest.mark.parametrize(("delay", "lasts"), [(1, 30), (20, 50), (40, 75), (100, 135)])
async def test_a_clock_does_not_run_while_the_pack_waits_to_be_sent(server, lobby, delay, lasts):
    """Time is given back whenever the deadline comes, and at least 15 seconds of it."""
    host, other = lobby
    with slow_dms(server, other, delay):
        await host.click(server.board(), "Start")
        seat = await seat_of(server, other)
        assert await first_timeout(server, seat) == pytest.approx(lasts, abs=1)


async def test_a_pack_that_is_never_sent_holds_the_table_for_ten_minutes(server, lobby):
    host, other = lobby
    with slow_dms(server, other, 3600):
        await host.click(server.board(), "Start")
        await server.env.advance_time(600)
        assert await first_timeout(server, await seat_of(server, other)) == pytest.approx(30, abs=1)


async def test_the_clock_runs_once_my_cards_has_shown_the_pack(server, lobby):
    host, other = lobby
    with slow_dms(server, other, 3600):
        await host.click(server.board(), "Start")
        await server.env.advance_time(20)
        await other.click(server.board(), "My cards")
        assert await first_timeout(server, await seat_of(server, other)) == pytest.approx(30, abs=1)


async def test_an_outage_in_which_a_pack_was_waiting_is_given_back_once(server, lobby):
    host, other = lobby
    with slow_dms(server, other, 100):
        await host.click(server.board(), "Start")
        await dispatch(server, "disconnect")
        await server.env.advance_time(100.1)
    await dispatch(server, "resumed")
    assert await first_timeout(server, await seat_of(server, other)) == pytest.approx(30, abs=1)


async def test_an_outage_that_held_up_a_click_is_given_back_once(server, pair, still):
    await server.env.advance_time(10)
    await pair[0].slash("help")
    await dispatch(server, "disconnect")
    async with delayed(server, 100):
        await pair[0].select(pair[0].screen, "0")
    await dispatch(server, "resumed")
    assert await first_timeout(server, 1) == pytest.approx(50 + 15, abs=1)  # The least repaid.


async def test_a_pause_between_two_overloads_loses_neither(server, pair, still):
    await press_in_vain(server, pair[0], 4)
    await server.env.advance_time(15)
    await pair[0].slash("pod pause")
    await server.env.advance_time(3)
    await pair[0].slash("pod resume")
    await press_in_vain(server, pair[0], 40)
    assert await first_timeout(server, 1) == pytest.approx(5 + 50, abs=2)


async def test_a_turn_that_waits_behind_an_older_screen_is_not_charged(server, still):
    host, other = server.players(2)
    await host.slash("booster start", clock="30s", **BOOSTER)
    with slow_dms(server, other, 20):
        await other.click(server.board(), "Join")  # The lobby's DM is the older one.
        await host.click(server.board(), "Start")
        await server.env.advance_time(19)
    seat = await seat_of(server, other)
    assert 19 + await first_timeout(server, seat) == pytest.approx(20 + 30, abs=1)


async def test_a_queued_click_does_not_lose_to_another_seats_timer(server, still):
    players = server.players(3)
    await server.start("booster start", players, clock="60s", **BOOSTER)
    await server.env.advance_time(1)
    first, _, second = (await server.draft()).seats
    second.deadline += 0.25
    late = next(player for player in players if player.id == second.holder.id)
    await late.choose()
    await server.env.advance_time(first.deadline - 0.02 - now(server))
    async with held_back(server):  # So that the first timer waits.
        await server.player("anyone").slash("help")
        await server.env.advance_time(0.05)
    await server.env.advance_time(0.17)
    async with held_back(server):
        assert now(server) < second.deadline
        await late.click(late.screen, labels(late.screen)[0])
        await server.env.advance_time(0.15)
    await server.env.advance_time(1)
    timed_out = [player for player in players if "Time ran out" in text_of(player.screen)]
    assert timed_out == [player for player in players if player is not late]


async def test_a_queue_that_moves_as_time_runs_out_is_no_overload(server, pair, caplog, still):
    someone, board = server.player("someone"), server.board()
    await server.env.advance_time((await server.draft()).seats[0].deadline - 0.05 - now(server))
    for _ in range(24):
        async with held_back(server):
            await someone.click(board, labels(board)[0])
            await server.env.advance_time(0.1)
    assert "The bot is overloaded" not in caplog.text
    assert await timeouts(server) == [1, 1]


async def test_a_queue_that_stands_still_as_time_runs_out_costs_no_time(server, pair, still):
    await server.env.advance_time((await server.draft()).seats[0].deadline - 0.05 - now(server))
    async with held_back(server):
        await pair[0].select(pair[0].screen, "0")
        await server.env.advance_time(4)
    assert await timeouts(server) == [0, 0]


@pytest.fixture
async def unanswered(server):
    """The one player of three who has not answered a night's ready check, and that check."""
    players = server.players(3)
    await schedule(server.player("organiser", moderator=True))
    await press(players, "Sign up")
    await go_to(server, CHECK)
    await press(players[:2], "I'm here")
    return players[2], [m for m in public(server.channel) if "I'm here" in labels(m)][-1]


async def lose_click(server, player, check):
    await player.slash("help")
    async with delayed(server, 4):
        await player.click(check, "I'm here")


async def test_a_nights_ready_check_waits_for_someone_whose_answer_was_lost(server, unanswered):
    await go_to(server, "2026-01-02 18:59")
    await lose_click(server, *unanswered)
    await go_to(server, "2026-01-02 19:04")
    assert "Missed the ready check" not in server.said()
    await press(unanswered[:1], "I'm here")
    await go_to(server, "2026-01-02 19:05")
    assert unanswered[0].id in (await server.draft()).players


@pytest.mark.parametrize(
    ("minutes", "starts"), [([54], "19:00"), ([59], "19:05"), ([59, 64, 69, 74], "19:15")]
)
async def test_a_nights_ready_check_does_not_wait_for_ever(server, unanswered, minutes, starts):
    for minute in minutes:
        await go_to(server, f"2026-01-02 {18 + minute // 60}:{minute % 60:02}")
        await lose_click(server, *unanswered)
    await server.env.advance_time(seconds_until(server, f"2026-01-02 {starts}") - 10)
    assert not server.app.drafts.live
    await server.env.advance_time(10)
    assert "Missed the ready check\nplayer3" in server.said()


async def test_an_answer_in_the_queue_as_a_nights_ready_check_ends_counts(
    server, unanswered, still
):
    player, check = unanswered
    await server.env.advance_time(seconds_until(server, START) - 1.1)
    async with held_back(server):
        await player.click(check, "I'm here")
        await server.env.advance_time(0.3)
    await server.env.advance_time(5)
    assert player.id in (await server.draft()).players
