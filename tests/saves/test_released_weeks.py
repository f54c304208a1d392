"""Wishes, absences, ratings, queues and paper events go on as a release stored them."""

import pytest

from tests.support.discord import labels, text_of
from tests.support.frozen import RELEASES, Thawed
from tests.support.matches import posts
from tests.support.ratings import expected, shown

SINCE_1_1 = [path for path in RELEASES if not path.name.startswith("1.0.")]


@pytest.fixture(params=SINCE_1_1, ids=lambda path: path.name.removesuffix(".json.gz"))
async def old(request, server):
    thawed = Thawed(server, request.param)
    await thawed.start()
    return thawed


def pair(old, name):
    return [old.players[f"{name} {number}"] for number in (1, 2)]


async def test_wishes_quiet_hours_and_an_absence_still_hold(old):
    wisher, traveller = pair(old, "wisher")
    assert text_of(await wisher.slash("draft wishes")) == old.save["weekly"]["wishes"]
    assert "3:00 am to 5:00 am" in text_of(await wisher.slash("draft prefs"))
    await traveller.click(await traveller.slash("draft show"), "I'm back")
    await traveller.move()
    await traveller.move()
    await wisher.move()
    assert "Your wish list picked" in text_of(wisher.screen)


async def test_a_played_draft_keeps_its_rating_deck_review_and_statistics(old):
    winner, loser = pair(old, "veteran")
    asked = {"player": winner.name, "draft": str(old.save["weekly"]["played"])}
    pool = old.save["weekly"]["pool"]
    assert await shown(loser) == expected([{winner: 1, loser: 0}])
    deck = text_of(await loser.slash("deck show", **asked))
    assert any(name in deck for name in pool), deck
    review = text_of(await loser.slash("draft review", **asked))
    assert pool[0] in review
    assert "A bot would" in review
    assert "1 draft" in text_of(await loser.slash("stats cards", cards="Relics"))


async def test_a_queue_fills_with_teams_and_opens_again(server, old):
    queue = await old.repost(server.channel, old.save["weekly"]["queue"])
    newcomers = server.players(2)
    for player in newcomers:
        await player.click(queue, "Join")
    table = [*pair(old, "queuer"), *newcomers]
    for player in table:
        if "I'm here" in labels(player.screen):
            await player.click(player.screen, "I'm here")
    await server.play(table)
    assert all("You are on **Team" in text_of(player.screen) for player in table)
    assert [d for d in server.app.drafts.live if d.repeats and not d.dealt]


async def test_a_paper_event_seats_its_people_and_its_guest(server, old):
    host, other = pair(old, "paper")
    await host.click(await old.repost(server.channel, old.save["weekly"]["paper"]), "Seat the pods")
    chart = text_of(posts(server.channel, "My seat")[-1])
    assert other.name in chart
    assert "A guest" in chart
