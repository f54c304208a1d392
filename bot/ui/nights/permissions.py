"""What the bot may do in a channel, and what a night loses without each permission."""

import discord

from bot.engine import Refusal
from bot.engine.words import listed

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_THREADS = {
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


def require_night_channel(channel: object) -> discord.TextChannel:
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A night needs a text channel, for its pods' threads. Name one in channel.")
    if missing := _missing(channel.permissions_for(channel.guild.me), _NEEDED):
        raise Refusal(
            f"I need {missing} in #{channel.name} to run a night. "
            "A server admin can grant that in the channel's settings, under Permissions."
        )
    return channel


def permission_report(here: discord.Permissions, guild: discord.Guild) -> list[tuple[bool, str]]:
    """For each thing that the bot does, whether it may and a line that says so."""
    lacks_events = _missing(guild.me.guild_permissions, {"create_events": "Create Events"})
    checks = [
        ("Boards and sign-ups", _missing(here, _NEEDED), "I cannot run a draft here"),
        ("A thread for each pod", _missing(here, _THREADS), "pods share the channel"),
        ("Scheduled events", lacks_events, "nights have no event"),
    ]
    return [
        (False, f"⚠️ {what}: without **{missing}**, {loss}.") if missing else (True, f"✓ {what}")
        for what, missing, loss in checks
    ]


def _missing(granted: discord.Permissions, wanted: dict[str, str]) -> str:
    if granted.administrator:
        return ""
    return listed(label for flag, label in wanted.items() if not getattr(granted, flag))
