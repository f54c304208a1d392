"""The Discord client. `create_bot` is offered to other programs; the rest is internal."""

import asyncio
import hashlib
import json
import logging

import discord
import yarl
from cachetools.func import ttl_cache
from discord import app_commands
from discord.ext import commands

from bot.discovery import classes_in, modules_in
from bot.settings import Settings
from bot.ui.app import App
from bot.ui.commands import AnsweringTree, Feature, from_server_without_bot
from bot.ui.messages.payload import Json, Payload
from bot.ui.messages.replies import answering_failures, respond
from bot.ui.messages.screen import Screen

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    create_events=True,
)
_RETRY_SECONDS = 3
_OF_A_MESSAGE = ("id", "type", "flags", "content")


class Draftnight(commands.Bot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            tree_cls=AnsweringTree,
            max_messages=None,
            guild_ready_timeout=0.5,
        )
        parsers = self._connection.parsers
        self.app = App(self, settings, parsers["INTERACTION_CREATE"])
        parsers["INTERACTION_CREATE"] = self._queue
        # discord.py would go through every channel's rate limit each time that it meets a new one.
        sweep = ttl_cache(ttl=60)(self.http._try_clear_expired_ratelimits)
        self.http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]

    def _queue(self, event: Json) -> None:
        # These controls never read their message, which is costly to parse and to keep waiting.
        if "message" in event and event["data"]["custom_id"].startswith("draft:"):
            event["message"] = {name: event["message"].get(name, 0) for name in _OF_A_MESSAGE}
        self.app.admission.arrive(event)

    @property
    def invite_url(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def connect(self, *, reconnect: bool = True) -> None:
        """discord.py retries by resuming its last connection, and fails if it has had none."""
        while True:
            try:
                return await super().connect(reconnect=reconnect)
            except AttributeError as error:
                if (error.obj, error.name) != (None, "sequence"):
                    raise
            log.warning("Discord's gateway cannot be reached. Trying again.")
            await asyncio.sleep(_RETRY_SECONDS)

    async def setup_hook(self) -> None:
        await self.app.open()
        await self.load_cogs()
        await self._sync_commands()

    async def load_cogs(self) -> None:
        for cog in classes_in(modules_in("cogs"), Feature):
            await self.add_cog(cog(self))

    async def on_ready(self) -> None:
        await asyncio.gather(self.on_resumed(), self.app.ready())

    async def on_resumed(self) -> None:
        await self.app.connected()

    async def on_disconnect(self) -> None:
        self.app.disconnected()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.app.retention.review()

    on_guild_remove = on_guild_join

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if not from_server_without_bot(interaction):
            await self.app.router.dispatch(interaction)
            if interaction.type is discord.InteractionType.component:
                self.app.admission.note_handled(interaction)
                # It refers back to its click. Under load, such pairs wait minutes to be collected.
                del interaction.response._parent
        elif interaction.type is not discord.InteractionType.autocomplete:
            invitation = Screen(
                "I am not a member of this server, so I cannot run drafts here. "
                f"Someone with Manage Server can add me: <{self.invite_url}>"
            )
            async with answering_failures(interaction):
                await respond(interaction, Payload(invitation), replace=False)

    async def close(self) -> None:
        await self.app.stop_sending()  # A call on a closed connection would log a traceback.
        await super().close()  # Next, so that no click arrives at a closed database.
        await self.app.close()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often they may be written."""
        declared = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, declared]).encode()).hexdigest()
        known = digest == await self.app.database.fact("commands")
        if not (known and len(await self.tree.fetch_commands()) == len(declared)):
            await self.tree.sync()
            await self.app.database.set_fact("commands", digest)


class ShardedDraftnight(Draftnight, discord.AutoShardedClient):
    async def on_resumed(self) -> None:
        if not any(shard.is_closed() for shard in self.shards.values()):
            await super().on_resumed()

    async def on_shard_ready(self, shard_id: int) -> None:
        if self.is_ready():  # One shard came back with a new session.
            await self.on_resumed()


def create_bot(settings: Settings) -> Draftnight:
    """A bot that is ready to log in."""
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url.rstrip("/")
    if settings.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    return (ShardedDraftnight if settings.sharded else Draftnight)(settings)
