"""Starting on what a release stored notifies nobody, and posts nothing anew."""

import pytest

from bot.ui.messages.screen import Screen
from tests.support.frozen import RELEASES, Thawed
from tests.support.ratings import expected, shown

# As if the release had stopped just before it noted that the matches' posts were current.
RECHECK_MATCHES = """
UPDATE tournaments SET posted = 0;
INSERT INTO chores
SELECT id, 'post ' || json_extract(record, '$.revision') FROM drafts WHERE format = 'paper';
"""


@pytest.fixture(params=RELEASES, ids=lambda path: path.name.removesuffix(".json.gz"))
def old(request, server):
    return Thawed(server, request.param)


@pytest.fixture
def _redesigned(monkeypatch):
    """Every screen differs from what the release showed."""
    digest = Screen.digest
    monkeypatch.setattr(Screen, "digest", lambda screen: f"new {digest(screen)}")


async def upgrade(old, downtime):
    """Gives the bot's calls about messages, as methods and paths."""
    await old.start(downtime, with_messages=True, then=RECHECK_MATCHES)
    await old.server.env.advance_time(30)
    calls = old.server.env.http_requests[old.calls_before :]
    return [(call.method, call.path) for call in calls if "/messages" in call.path]


def edits_of(old):
    return sorted(("PATCH", f"/channels/{c}/messages/{m}") for c, m in old.messages)


def without_owed_calls(old, calls):
    """The release stopped within a minute of some turns, so had yet to call those players."""
    waiting = {name for draft in old.save["drafts"] for name in draft["screens"]}
    dms = tuple(f"/channels/{old.players[name].dm.id}/" for name in waiting)
    return sorted(call for call in calls if not call[1].startswith(dms))


async def test_unchanged_screens_are_not_even_edited(old):
    assert set(await upgrade(old, downtime=3)) < set(edits_of(old))
    before = len(old.server.env.http_requests)
    await old.server.restart()
    assert [c.path for c in old.server.env.http_requests[before:] if "/messages" in c.path] == []


@pytest.mark.usefixtures("_redesigned")
async def test_changed_screens_are_edited_in_place(old):
    assert sorted(await upgrade(old, downtime=3)) == edits_of(old) != []


@pytest.mark.usefixtures("_redesigned")
async def test_changed_screens_over_an_hour_old_are_edited_in_place(old):
    calls = await upgrade(old, downtime=7200)
    assert without_owed_calls(old, calls) == without_owed_calls(old, edits_of(old))


@pytest.mark.usefixtures("_redesigned")
async def test_changed_screens_that_discord_will_not_edit_are_left(server, old):
    server.env.inject_error("PATCH", "/channels/*", status=400, code=30046, times=None)
    await old.start(3, with_messages=True)
    calls = server.env.http_requests[old.calls_before :]
    assert {call.method for call in calls if "/messages" in call.path} == {"PATCH"}


async def test_matches_that_ended_before_there_were_ratings_are_rated(old):
    await old.start(
        then="""
        UPDATE tournaments SET over = 1, record = json_set(
            json_remove(record, '$.rounds[0][0].claimant'), '$.over', json('true'), '$.season', 1)
        WHERE NOT over;
        INSERT INTO results (draft_id, user_id, name, guild_id, season, place, players, points,
            wins, losses, draws)
        SELECT drafts.id, json_extract(value, '$.holder.id'), json_extract(value, '$.holder.name'),
            guild_id, 1, 1 + key, 2, 3 - 3 * key, 1 - key, key, 0
        FROM drafts, json_each(record, '$.seats')
        WHERE drafts.id IN (SELECT min(draft_id) FROM tournaments);
        """
    )
    winner, loser = old.players["rival 1"], old.players["rival 2"]
    assert (await shown(loser)).items() >= expected([{winner: 1, loser: 0}]).items()
