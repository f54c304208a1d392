"""Scheduling a night in a simulated server, and moving time towards it."""

from datetime import UTC, datetime

from tests.support.discord import labels, text_of

# A simulated server begins on Thursday 1 January 2026, at midnight in UTC.
START = "2026-01-02 19:00"
CHECK = "2026-01-02 18:45"
QUICK_JOY = {"format": "joy", "cards": "joy-practice", "options": "packs=1 size=2"}


def moment(utc):
    return datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()


def seconds_until(server, utc):
    return moment(utc) + 1 - server.env.now().timestamp()


async def go_to(server, utc):
    await server.env.advance_time(seconds_until(server, utc))


async def schedule(organiser, **options):
    reply = await organiser.slash("night create", **{"when": "fri 7pm"} | QUICK_JOY | options)
    assert text_of(reply).startswith("Scheduled."), text_of(reply)
    return reply


def public(channel, words=""):
    """The channel's public messages that hold these words."""
    shown = (m for m in channel.history() if not (m.flags.ephemeral or m.is_system()))
    return [message for message in shown if words in text_of(message)]


async def press(players, label):
    """Each presses the newest public button with that label. Gives the last one's answer."""
    for player in players:
        message = [m for m in public(player.channel) if label in labels(m)][-1]
        reply = await player.click(message, label)
    return text_of(reply)


async def gather(server, count, at=CHECK, **options):
    """Schedules a night and brings that many people to its ready check, where they answer."""
    organiser, players = server.player("organiser", moderator=True), server.players(count)
    await schedule(organiser, **options)
    await go_to(server, at)
    await press(players, "I'm here")
    return organiser, players


def pings(server, words, kind="users"):
    """Whom each new message that held these words was allowed to notify."""
    return [
        {int(each) for each in request.json["allowed_mentions"].get(kind, ())}
        for request in server.env.http_requests
        if request.method == "POST"
        and request.path.endswith("/messages")
        and words in (request.json.get("content") or "")
    ]


def ids(players):
    return {player.id for player in players}


def events(server):
    return list(server.env.backend.get_guild(server.guild.id).scheduled_events.values())


async def rows(server):
    tables = ("nights", "evenings", "sign_ups")
    return [
        row for name in tables for row in await server.app.database.read(f"SELECT * FROM {name}")
    ]
