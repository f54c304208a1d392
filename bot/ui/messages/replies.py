"""Answering an interaction within Discord's three seconds, however long the work takes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.engine import Refusal
from bot.ui.messages import calls
from bot.ui.messages.payload import Payload
from bot.ui.messages.screen import Screen
from bot.ui.messages.text import escape

log = logging.getLogger(__name__)

T = TypeVar("T")

# discord.py lets a dropped connection through as it comes.
DISCORD_TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_TOKEN_LIFE = 14 * 60
_UNKNOWN_INTERACTION = 10062


class Reply(NamedTuple):
    """A message that its interaction's token can edit, free of the bot's global rate limit.

    It keeps the token alone. A kept interaction could be freed only by a full garbage collection,
    which stops a busy bot for up to a second.
    """

    webhook: discord.Webhook
    interaction_id: int
    message_id: int
    is_follow_up: bool = False

    @classmethod
    def to(cls, interaction: discord.Interaction, message_id: int) -> "Reply":
        return cls(interaction.followup, interaction.id, message_id)

    @property
    def alive(self) -> bool:
        age = discord.utils.utcnow() - discord.utils.snowflake_time(self.interaction_id)
        return age.total_seconds() < _TOKEN_LIFE

    async def edit(self, payload: Payload) -> None:
        await calls.edit_by_token(self.webhook, self._address, payload)

    async def delete(self) -> None:
        await calls.delete_by_token(self.webhook, self._address)

    async def follow_up(self, payload: Payload, *, private: bool) -> "Reply":
        """Discord shows it as a reply to the first answer, and says so if that is deleted."""
        sent = await calls.follow_up(self.webhook, payload, private=private)
        return Reply(self.webhook, self.interaction_id, sent, is_follow_up=True)

    @property
    def _address(self) -> int | str:
        return self.message_id if self.is_follow_up else calls.ORIGINAL


def _too_late(error: Exception) -> bool:
    """The three seconds are over. Another try would only add to whatever made this one slow."""
    return isinstance(error, discord.NotFound) and error.code == _UNKNOWN_INTERACTION


def answered_too_late(interaction: discord.Interaction) -> bool:
    """Whether Discord said so, inside `answering_failures`."""
    return "too late" in interaction.extras


async def patiently(
    interaction: discord.Interaction,
    work: Awaitable[T],
    *,
    seconds: float = 1,
    private: bool = True,
) -> T:
    """Awaits the work, and asks Discord for more time if it turns out to be slow."""
    asking: list[asyncio.Task[Exception | None]] = []

    def ask() -> None:
        asking.append(asyncio.create_task(_ask_for_time(interaction, private)))

    timer = asyncio.get_running_loop().call_later(seconds, ask)
    try:
        outcome = await work
    finally:
        timer.cancel()
        too_late = await asking[0] if asking else None
    if too_late:
        raise too_late
    return outcome


async def _ask_for_time(interaction: discord.Interaction, private: bool) -> Exception | None:
    """Gives Discord's error, if it says that the time is over."""
    try:
        if not interaction.response.is_done():
            await interaction.response.defer(ephemeral=private, thinking=not interaction.message)
    except DISCORD_TROUBLE as error:
        if _too_late(error):
            return error
        log.warning("Could not ask Discord for more time: %s", error)
    return None


async def respond(
    interaction: discord.Interaction, payload: Payload, *, replace: bool, private: bool = True
) -> Reply:
    """Replaces the clicked message, or sends a new one, whether or not the answer was deferred."""
    response, clicked = interaction.response, interaction.message
    if replace and clicked:
        if response.is_done():
            await calls.edit_by_token(interaction.followup, calls.ORIGINAL, payload)
        else:
            await calls.answer_in_place(interaction, payload)
        return Reply.to(interaction, clicked.id)
    if not response.is_done():
        return Reply.to(interaction, await calls.answer_anew(interaction, payload, private=private))
    thinking = response.type is discord.InteractionResponseType.deferred_channel_message
    if thinking and not interaction.extras.get("filled"):
        interaction.extras["filled"] = True
        filled = await calls.edit_by_token(interaction.followup, calls.ORIGINAL, payload)
        return Reply.to(interaction, filled)
    return await Reply.to(interaction, 0).follow_up(payload, private=private)


async def say(interaction: discord.Interaction, text: str, *, replace: bool = False) -> None:
    """A private answer in plain text."""
    await respond(interaction, Payload(Screen(escape(text))), replace=replace)


@asynccontextmanager
async def answering_failures(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Whatever goes wrong inside, the person is told, in private."""
    try:
        yield
    except Refusal as refusal:
        text = str(refusal)
    except Exception as error:
        if isinstance(error, DISCORD_TROUBLE):
            log.warning("Could not answer an interaction: %r", error)
            if _too_late(error):
                interaction.extras["too late"] = True
                return
        else:
            log.exception("An interaction failed")
        text = "Something went wrong on my side. /draft show tells you how things stand."
    else:
        return
    with suppress(*DISCORD_TROUBLE):
        await say(interaction, text)
