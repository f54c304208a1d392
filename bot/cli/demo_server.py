"""The real bot inside simcord's browser preview. All use of simcord's private API is here.

`demo.js` and `demo.css` are the browser's half.
"""

import asyncio
import fnmatch
import tempfile
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any
from unittest import mock

import discord
import simcord
from aiohttp import web
from discord.app_commands import Command, CommandTree
from PIL import Image
from simcord.preview import _markdown, _messages, _pages, _server, _snapshot

from bot.cards.lists.values import is_link
from bot.client import create_bot
from bot.settings import Settings

_POLL_SECONDS = 0.25
_MOST_WAITS = 12
_ADDITIONS = {"/app.js": "demo.js", "/preview.css": "demo.css"}
_TOPIC = "A simulated Discord. Your cards come by DM, and /help lists the commands."

_Commands = dict[str, tuple[str, dict[str, str]]]


@dataclass(frozen=True)
class Demo:
    channel_url: str
    dm_url: str


@asynccontextmanager
async def running_demo(joy_source: str) -> AsyncIterator[Demo]:
    """Serves a night whose first pack is in the visitor's DMs, and a channel with a lobby."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = Settings(
            data_dir=folder,
            offline=True,
            joy_source=joy_source,
            board_interval=0,
            calls_per_second=0,
            commands_per_minute=0,
            sharded=False,
        )
        bot = create_bot(settings)
        stack.push_async_callback(bot.app.close)
        env = await stack.enter_async_context(
            simcord.run(bot, check_errors=False, settle_timeout=10)
        )
        env.backend.bot_user.name = "Draftnight"
        stack.enter_context(_drawn_like_discord())
        visitor = _Visitor(env, bot.tree, joy_source)
        await env.settle()
        await visitor.open_lobby("Tower")
        await visitor.hold_night()

        site = _Site(visitor, stack)
        await site.catch_up()
        stack.callback(asyncio.create_task(site.keep_up()).cancel)
        yield Demo(site.pages[visitor.channel.id].url, site.pages[visitor.dm.id].url)


class _Visitor:
    """Types and presses what would stand between a newcomer and their first pick."""

    def __init__(self, env: simcord.Env, tree: CommandTree[Any], joy_source: str) -> None:
        self.env = env
        guild = env.create_guild("Draftnight demo")
        role = guild.create_role("Organiser", permissions=discord.Permissions(manage_guild=True))
        self.member = guild.add_member(env.create_user("Guest"), roles=[role])
        self.channel = guild.create_text_channel("drafts", topic=_TOPIC)
        self.dm = self.member.user.dm_channel
        self.formats = _formats(tree, "joy-practice" if is_link(joy_source) else "joy")

    async def open_lobby(self, format_name: str) -> discord.Message:
        command, options = self.formats[format_name]
        lobby = await self._type(command, **options)
        await self._press(lobby, "lobby:fill:*", "lobby:bot:*")
        return lobby

    async def play(self, format_name: str) -> None:
        await self._press(await self.open_lobby(format_name), "lobby:start:*")

    async def hold_night(self) -> None:
        """A booster draft, since a pack of real cards needs no rules explained."""
        await self._type("night create", when="fri 7pm", format="booster", name="Friday draft")
        await self._press(self.channel.history()[-1], "night:join:*")
        await self._press(await self._type("night start"), "night:start:*:everyone")

    async def _type(self, command: str, **options: Any) -> discord.Message:
        result = await self.member.slash(self.channel, command, **options)
        reply = result.followups[-1] if result.followups else result.response
        assert reply
        return reply.message

    async def _press(self, message: discord.Message, *patterns: str) -> None:
        """Presses the first of these that the message has. Ids stay, where labels may change."""
        rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
        ids = [each.custom_id or "" for row in rows for each in row.children]
        found = [each for pattern in patterns for each in fnmatch.filter(ids, pattern)]
        try:
            await self.member.click(message, custom_id=found[0])
        except TimeoutError:  # On a busy machine, the first picture outlasts simcord's wait.
            await self._wait_for_the_bot()

    async def _wait_for_the_bot(self) -> None:
        """In short spells, since simcord also waits out every timer that is due within one."""
        for _ in range(_MOST_WAITS):
            with suppress(TimeoutError):
                await self.env.settle()
                return


def _formats(tree: CommandTree[Any], joy_cards: str) -> _Commands:
    """The command and options that open each format, by a name for it."""
    found: _Commands = {}
    methods: _Commands = {"Scored game": ("methods game", {})}
    for command in tree.walk_commands():
        group, _, verb = (name := command.qualified_name).partition(" ")
        if verb != "start" or not (isinstance(command, Command) and command.get_parameter("cards")):
            continue
        if method := command.get_parameter("method"):
            methods |= {each.name: (name, {"method": str(each.value)}) for each in method.choices}
        elif group == "joy":
            found["Tower of Joy"] = name, {"cards": joy_cards}
        else:
            found["Pick-2" if group == "pick2" else group.replace("-", " ").title()] = name, {}
    return found | {f"Methods: {name}": start for name, start in methods.items()}


class _Site:
    """A page for the channel, for each of its threads and for the DMs."""

    def __init__(self, visitor: _Visitor, stack: AsyncExitStack) -> None:
        self.visitor, self._stack = visitor, stack
        self.pages: dict[int, _Preview] = {}
        self.lock = asyncio.Lock()  # simcord refuses an operation that overlaps another.

    async def keep_up(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(TimeoutError):  # The bot is busy.
                await self.catch_up()

    async def catch_up(self) -> None:
        """A preview redraws after its own clicks only, so it is told of every other change."""
        visitor = self.visitor
        async with self.lock:
            for channel in (visitor.dm, visitor.channel, *visitor.channel.threads):
                if channel.id not in self.pages:
                    visitor.env._preview = None  # simcord allows one preview at a time.
                    page = _Preview(self, channel)
                    await self._stack.enter_async_context(page)
                    self.pages[channel.id] = page
                await self.pages[channel.id].redraw_if_changed()


class _Preview(simcord.Preview):
    _PAGE_LEASE_SECONDS = 24 * 3600.0  # A phone's browser freezes a tab that is out of sight.

    def __init__(self, site: _Site, channel: simcord.ChannelHandle) -> None:
        member = site.visitor.member
        super().__init__(
            site.visitor.env,
            channel,
            (member if channel.guild else member.user,),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Server(self)
        self._site = site
        self._drawn = ""

    async def redraw_if_changed(self) -> None:
        messages = repr(self.env.backend.messages.get(self.channel.id))
        if messages != self._drawn:
            await self.refresh()
            self._drawn = messages

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message to focus on, a page opens at the newest."""

    def _page_payload(self, page: _pages._Page) -> dict[str, Any]:
        places = [
            {"name": f"#{each.channel.name}" if each.channel.guild else "DMs", "url": each.url}
            for each in self._site.pages.values()
        ]
        demo = {"places": places, "formats": list(self._site.visitor.formats)}
        payload = super()._page_payload(page)
        # Opening a menu draws its message again. A picture that had no height until it loaded
        # would then push the menu off the screen, which closes it.
        for asset_id, asset in payload["assets"].items():
            with suppress(OSError, simcord.SetupError):  # It is no picture.
                _, _, data = self._authorized_asset(page.id, asset_id)
                asset["displayWidth"], asset["displayHeight"] = Image.open(BytesIO(data)).size
        return payload | {"demo": demo}

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        site = self._site
        if body.get("kind") == "play":
            async with site.lock:
                await site.visitor.play(body["format"])
            await site.catch_up()
            return {"url": site.pages[site.visitor.dm.id].url}
        async with site.lock:
            # simcord drops a tap if anything was redrawn since the browser last asked.
            current = {"published_revision": self._get_page(context_id).revision}
            return await super()._action(context_id, {**body, **current})

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **_: Any
    ) -> tuple[str, bytes, str]:
        """A picture as it was sent. simcord would start a process to encode each one again."""
        return await super()._prepare_asset(context_id, asset_id, download=True)


class _Server(_server.PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{(files(__package__) / addition).read_text('utf-8')}"
        return response


@contextmanager
def _drawn_like_discord() -> Iterator[None]:
    """simcord leaves a mention as an id in DMs and embeds, and runs our messages together."""
    usual = _messages._markdown_context

    def with_channels(preview: simcord.Preview, *arguments: Any, **options: Any) -> dict[str, Any]:
        names = {str(each.id): each.name for each in preview.env.backend.channels.values()}
        return usual(preview, *arguments, **options) | {"channels": names}

    with (
        mock.patch.object(_messages, "_markdown_context", with_channels),
        mock.patch.dict(_markdown._FIELD_POLICIES["embed_description"], mentions=True),
        mock.patch.dict(_markdown._FIELD_POLICIES["embed_field_value"], mentions=True),
        mock.patch.object(_snapshot, "_is_compact_message", lambda *_: False),  # noqa: PT008
    ):
        yield
