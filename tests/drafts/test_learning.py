"""Bots learn a server's tastes from its released drafts, and from nothing else."""

import asyncio
import csv
from unittest import mock

import pytest

from bot.drafts import learning
from bot.storage.lessons import Lesson
from tests.support import nights
from tests.support.discord import files_of, labels, menus, text_of
from tests.support.frozen import RELEASES, Thawed
from tests.support.matches import as_the_bot, deal, foreign_moderator

# Twelve copies each, so that nearly every pack has them all. The list's author rates Dud last.
RATINGS = {"Ace": 4, "Fair": 3, "Meek": 2, "Dud": 1}
CUBE = {"format_id": "booster", "cards": "our cube", "packs": 1, "size": 4}


async def save(moderator, ratings=RATINGS, name="Our cube"):
    text = "count,name,rating\n" + "".join(f"12,{card},{n}\n" for card, n in ratings.items())
    shown = await moderator.slash("cards import", file=("list.csv", text.encode()), name=name)
    preview = text_of(shown)
    await moderator.click(shown, labels(shown)[0])
    return preview


@pytest.fixture
async def pair(server):
    players = [server.player("ada", moderator=True), server.player("ben")]
    await save(players[0])
    return players


async def take_duds(players, moves=10_000):
    while moves and (player := next((each for each in players if each.is_asked), None)):
        options = menus(player.screen)[0].options
        wanted = next((each for each in options if "Dud" in each.label), options[0])
        await player.select(player.screen, wanted.value)
        await player.click(player.screen, next(x for x in labels(player.screen) if "Pick" in x))
        moves -= 1


async def release(host, draft_id):
    await host.click(await host.slash("pod release", draft=str(draft_id)), "Release them")


async def released_draft(server, players, **plan):
    draft_id = await deal(server, players, **CUBE | plan)
    await take_duds(players)
    await release(players[0], draft_id)
    return draft_id


async def next_strengths(server, host, **plan):
    """What a draft starts with. This one is sealed, so it has no picks of its own."""
    draft_id = await deal(server, [host], bots=1, **{"cards": "our cube", "packs": 1} | plan)
    return (await server.draft(draft_id)).game.origin.strengths


async def lesson_of(server, name="our cube"):
    return await server.app.learning.store.get(server.guild.id, name)


async def bots_first_picks(server, host):
    """What bots take first from a pack that has both a Dud and an Ace."""
    draft_id = await server.start("booster start", [host], 3, cards="Our cube", packs=1, size=10)
    cards, firsts = (await server.draft(draft_id)).game.table.cards, {}
    for move in await server.app.drafts.store.moves(draft_id):
        firsts.setdefault(move.seat, move)
    await host.click(await host.slash("pod cancel", draft=str(draft_id)), "Cancel the draft")
    return {
        cards[move.took[0][0]].name
        for move in firsts.values()
        if {"Dud", "Ace"} <= {cards[card].name for card, _ in move.before}
    }


async def test_bots_take_early_what_people_kept_taking_once_it_is_released_and_only_here(
    server, pair
):
    host, foreigner = pair[0], foreign_moderator(server)
    assert "With a rating for the bots: 4." in await save(foreigner)
    draft_id = await server.start("booster start", pair, cards="Our cube", packs=6, size=4)
    await take_duds(pair)
    await server.restart()
    assert await bots_first_picks(server, host) == {"Ace"}

    await release(host, draft_id)
    assert await bots_first_picks(server, host) == {"Dud"}
    assert await bots_first_picks(server, foreigner) == {"Ace"}
    assert "1. Dud" in text_of(await host.slash("stats cards"))


async def test_a_draft_keeps_the_strengths_that_it_started_with(server, pair):
    earlier = await deal(server, pair, **CUBE)
    await take_duds(pair)
    running = await deal(server, [server.player("cai")], bots=1, **CUBE)
    started_with = (await server.draft(running)).game.origin.strengths
    await release(pair[0], earlier)
    await server.restart()
    assert (await server.draft(running)).game.origin.strengths == started_with
    assert await next_strengths(server, pair[0]) != started_with


async def test_a_withheld_draft_changes_no_strength(server, pair):
    await released_draft(server, pair)
    before = await next_strengths(server, pair[0])
    await deal(server, pair, **CUBE)
    await take_duds(pair)
    await server.restart()
    assert await next_strengths(server, pair[0]) == before


async def test_a_cancelled_draft_teaches_nothing(server, pair):
    await deal(server, pair, **CUBE)
    await take_duds(pair, moves=3)
    await pair[0].click(await pair[0].slash("pod cancel"), "Cancel the draft")
    await server.restart()
    assert await lesson_of(server) == Lesson()


async def test_another_servers_draft_and_another_list_teach_nothing(server, pair):
    foreigner = foreign_moderator(server)
    await save(foreigner)
    await save(pair[0], name="Other cube")
    await deal(server, [foreigner], bots=1, **CUBE)
    await take_duds([foreigner])
    await released_draft(server, pair, cards="Other cube")
    await released_draft(server, pair)
    assert (await lesson_of(server)).picks == 6


async def test_bots_picks_and_last_cards_teach_nothing(server, pair):
    await deal(server, pair[:1], bots=3, **CUBE)
    await take_duds(pair)
    assert (await lesson_of(server)).picks == 3


async def test_the_clocks_picks_teach_nothing_even_of_a_card_that_was_chosen(server, pair):
    draft_id = await deal(server, pair, clock=60, **CUBE)
    await pair[0].choose()
    await server.env.advance_time(61)
    made = (await server.draft(draft_id)).game.moves
    await take_duds(pair)
    await release(pair[0], draft_id)
    assert 6 > (await lesson_of(server)).picks == 6 - made


async def test_a_move_that_the_host_forced_teaches_nothing(server, pair):
    draft_id = await deal(server, pair, **CUBE)
    await pair[0].click(await pair[0].slash("pod force", player="ben"), "Force their moves")
    await take_duds(pair)
    await release(pair[0], draft_id)
    assert (await lesson_of(server)).picks == 5


async def test_an_undone_move_teaches_nothing(server, pair):
    draft_id = await deal(server, pair, **CUBE)
    await take_duds(pair, moves=1)
    await pair[0].click(await pair[0].slash("pod undo"), "Undo them")
    await take_duds(pair)
    await release(pair[0], draft_id)
    assert (await lesson_of(server)).picks == 6


async def test_a_replaced_list_keeps_what_was_learned_of_the_cards_that_stay(server, pair):
    await released_draft(server, pair, packs=3)
    await save(pair[0], {"Dud": 1, "Twin": 1, "Ace": 4}, name="OUR CUBE")
    at_once, relearned = [await next_strengths(server, pair[0]) for _ in range(2)]
    for strengths in (at_once, relearned):
        assert strengths.keys() == {"Dud", "Twin", "Ace"}
        assert strengths["Dud"] > strengths["Twin"]
    await save(pair[0], {"Stranger": 1, "Newcomer": 2, "Visitor": 3})
    await next_strengths(server, pair[0])
    assert (await lesson_of(server)).picks == 0


async def test_only_the_latest_drafts_count(server, pair, monkeypatch):
    monkeypatch.setattr(learning, "MOST_DRAFTS", 1)
    await released_draft(server, pair, packs=2)
    await released_draft(server, pair)
    lesson = await lesson_of(server)
    assert (lesson.drafts, lesson.picks) == (1, 6)


async def test_a_long_history_is_sampled_evenly(server, pair, monkeypatch):
    monkeypatch.setattr(learning, "MOST_PICKS", 8)
    await released_draft(server, pair)
    await released_draft(server, pair)
    lesson = await lesson_of(server)
    assert (lesson.drafts, lesson.picks) == (2, 8)


async def test_a_start_does_not_wait_for_learning(server, pair):
    unlearned = await next_strengths(server, pair[0])
    with mock.patch.object(learning.Learning, "_learn_soon"):
        await released_draft(server, pair)
    service = server.app.learning
    async with as_the_bot(server), service._working, asyncio.timeout(60):
        assert (await service.for_start(server.guild.id, "our cube")).strengths == unlearned
    assert await next_strengths(server, pair[0]) != unlearned


async def test_a_nights_pod_starts_with_what_was_learned_before_a_crash(server, pair):
    with mock.patch.object(learning.Learning, "_learn_soon"):
        await released_draft(server, pair)
    await server.restart()
    shift = (await lesson_of(server)).shifts["Dud"]
    await nights.gather(server, 4, format="booster", cards="Our cube", options="packs=1 size=4")
    await nights.go_to(server, nights.START)
    assert shift > 0
    assert (await server.draft(2)).game.origin.strengths == await next_strengths(server, pair[0])


async def test_a_damaged_draft_does_not_keep_the_others_from_counting(server, pair, caplog):
    await released_draft(server, pair)
    await released_draft(server, pair)
    await released_draft(server, pair)
    await server.app.database.write(
        ("UPDATE snapshots SET snapshot = '{' WHERE draft_id = 1", []),
        ("UPDATE steps SET moves = '[{]' WHERE draft_id = 2", []),
        ("DELETE FROM lessons", []),
    )
    await server.restart()
    assert (await lesson_of(server)).drafts == 1
    caplog.clear()


async def test_an_erased_persons_picks_still_count_and_an_erased_server_keeps_nothing(server, pair):
    await released_draft(server, pair)
    lesson, app = await lesson_of(server), server.app
    async with as_the_bot(server):
        await app.erasure.erase_person(pair[1].id)
    await app.database.write(("DELETE FROM lessons", []))
    await server.restart()
    assert await lesson_of(server) == lesson
    await server.app.erasure.store.erase_server(server.guild.id)
    await server.app.learning.store.save(server.guild.id, "our cube", lesson)  # It was under way.
    assert await lesson_of(server) == Lesson()


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.name)
async def test_picks_that_a_release_stored_are_learned_from_at_start_up(server, path):
    released = (
        "UPDATE drafts SET status = 'finished', settled = 1, record = json_set(record, "
        "'$.status', 'finished', '$.released', json('true')) "
        "WHERE format IN ('booster', 'rochester', 'rotisserie') AND status = 'running'; "
        "DELETE FROM chores;"
    )
    await Thawed(server, path).start(then=released)
    [(drafts, picks)] = await server.app.database.read(
        "SELECT sum(drafts), sum(picks) FROM lessons"
    )
    [(played, made)] = await server.app.database.read(
        "SELECT count(DISTINCT draft_id), count(*) "
        "FROM drafts JOIN steps ON draft_id = drafts.id, json_each(moves) "
        "WHERE status = 'finished' AND json_extract(value, '$.kind') = 'pick' "
        "AND json_extract(value, '$.automatic') IS NULL"
    )
    assert (drafts, picks) == (played, made)
    assert drafts >= 3


async def test_stats_show_a_rated_lists_order_before_and_after_picks(server, pair):
    async def stats():
        reply = await pair[1].slash("stats cards", cards="our cube")
        sheet = (await files_of(reply))["card-stats.csv"].removeprefix("\ufeff")
        return text_of(reply), list(csv.DictReader(sheet.splitlines()))

    text, rows = await stats()
    assert "4 ratings, with no picks to learn from yet" in text
    assert [(row["rank"], row["card"], row["rating"]) for row in rows] == [
        (str(rank), card, str(rating)) for rank, (card, rating) in enumerate(RATINGS.items(), 1)
    ]
    await released_draft(server, pair)
    text, rows = await stats()
    assert "**6 picks** in 1 draft" in text
    assert list(rows[0])[:4] == ["card", "seen", "taken", "take_rate"]
    strengths = {row["card"]: float(row["strength"]) for row in rows}
    assert strengths == await next_strengths(server, pair[0])

    await pair[0].click(await pair[0].slash("cards delete", name="Our cube"), "Delete it")
    text, rows = await stats()
    assert "How often a card was taken" in text
    assert {row["rank"] for row in rows} == {""}
    await save(pair[0], {"Plain": ""}, name="Unrated")
    assert "it has no ratings" in text_of(await pair[0].slash("stats cards", cards="Unrated"))
