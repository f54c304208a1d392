"""How tall each format's pick screens are on a phone, through the real bot under simcord.

To measure another screen, add a line to STEPS. To measure under a preference, add one to PREFS.
"""

import argparse
import asyncio
import random
import secrets
import shutil
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from playwright.async_api import Page, async_playwright

from benchmarks.figures import report
from benchmarks.wire.joy_source import joy_source
from bot.formats import all_formats
from tests.support.discord import labels, simulated_server
from tests.support.formats import start_command

WIDTH, HEIGHT = 390, 844

Step = Callable[[Any], Awaitable[bool]]
"""Takes a `tests.support.discord.Player`, and says whether this format has such a screen."""


async def look(player: Any) -> bool:
    return True


async def choose(player: Any) -> bool:
    """Chooses the first thing on offer, unless a green button would play it at once."""
    before = player.screen.components
    if player.is_asked:
        await player.choose()
    return bool(repr(player.screen.components) != repr(before))


def press(label: str) -> Step:
    async def step(player: Any) -> bool:
        if found := label in labels(player.screen):
            await player.click(player.screen, label)
        return found

    return step


# Each step starts where the one before it ended. For example: "back": press("Back")
STEPS: dict[str, Step] = {
    "pick": look,
    "chosen": choose,
}
# Options of /draft prefs, by a prefix for their screens. For example: "one_tap_": {"one_tap": True}
PREFS: dict[str, dict[str, object]] = {
    "": {},
    "one_tap_": {"one_tap": True},
    "text_": {"pictures": False},
    "text_one_tap_": {"pictures": False, "one_tap": True},
}

# Moves before the first screen: into the second pack, or until the table has filled.
_MOVES = {"booster": 15, "joy": 15, "pick2": 8, "tower": 8, "rochester": 4, "rotisserie": 6}
_USUAL_MOVES = 2
_OWN_CARDS = {"crypt", "methods-game"}  # They cannot be played with the list that has art.
_SHORTER = {"tower": {"size": 50}, "rotisserie": {"rounds": 20}}  # To fit that list.
_ONLY_LOOPBACK = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_SHOW = """id => {
    document.querySelector("#message-exact-id").value = id;
    document.querySelector("#message-exact-form").requestSubmit();
    return simcordPreview.contextGeneration;
}"""
_SHOWN = "before => simcordPreview.contextGeneration > before && simcordPreview.ready"
# simcord leaves out an embed's blank lines, which would make every screen seem shorter.
_MEASURE = """message => {
    const following = ".embed-card .markdown-paragraph + .markdown-paragraph";
    for (const paragraph of message.querySelectorAll(following)) paragraph.style.marginTop = "1lh";
    const parts = ".message-content, .embed-card, .message-components";
    const boxes = [...message.querySelectorAll(parts)].map(part => part.getBoundingClientRect());
    const span = Math.max(...boxes.map(b => b.bottom)) - Math.min(...boxes.map(b => b.top));
    return [message.getBoundingClientRect().height, span].map(Math.ceil);
}"""


class Phone:
    """One player's DMs in the browser."""

    def __init__(self, page: Page, save: Path | None) -> None:
        self._page, self._save = page, save

    async def measure(self, message_id: int, name: str) -> dict[str, object]:
        """`height` includes the author's line. `span` is from the top line to the last control."""
        before = await self._page.evaluate(_SHOW, str(message_id))
        await self._page.wait_for_function(_SHOWN, arg=before, polling=50)
        message = self._page.locator("#focused-content")
        if await message.locator(".media-unavailable").count():
            raise RuntimeError(f"The picture of {name} could not be shown.")
        height, span = await message.evaluate(_MEASURE)
        if self._save:
            await message.screenshot(path=self._save / f"{name}.png")
        return {"height": height, "span": span, "fits": span <= HEIGHT}


@asynccontextmanager
async def _player(page: Page, save: Path | None, *, art: bool) -> AsyncIterator[tuple[Any, Phone]]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings: dict[str, object] = {"pictures": True}
        if art:
            source = await stack.enter_async_context(joy_source())
            # The preview fetches no link, so a chosen card is drawn.
            settings |= {"offline": False, "joy_source": source.url, "link_art": False}
        server = await stack.enter_async_context(simulated_server(folder, **settings))
        player = server.player("Guest")
        viewers = [player.member.user]
        preview = server.env.preview(
            player.dm, viewers=viewers, display="fixed", width=WIDTH, height=2000
        )
        await page.goto((await stack.enter_async_context(preview)).url)
        # simcord refuses the page's first request if a move is under way.
        await page.wait_for_function("() => window.simcordPreview?.ready", polling=50)
        yield player, Phone(page, save)


async def _reach_mid_draft(player: Any, format_id: str, *, art: bool) -> None:
    """Plays against bots at the usual table. The deal is the same in every run."""
    server = player.server
    command, options = start_command(server, format_id)
    options |= {"cards": "joy", **_SHORTER.get(format_id, {})} if art else {}
    bots = all_formats()[format_id].default_players - 1
    for moves in range(_MOVES.get(format_id, _USUAL_MOVES), -1, -1):  # Fewer, if that ended it.
        random.seed(format_id)
        with mock.patch.object(secrets, "randbits", random.Random(format_id).getrandbits):
            await server.start(command, [player], bots, **options)
        if not await server.play([player], moves) or player.is_asked:
            return


async def _screens(player: Any, phone: Phone, format_id: str, *, art: bool) -> dict[str, object]:
    screens: dict[str, object] = {}
    for prefix, prefs in PREFS.items():
        await player.slash("draft prefs", pictures=False)  # For speed.
        await _reach_mid_draft(player, format_id, art=art)
        await player.slash("draft prefs", **{"pictures": True} | prefs)
        for name, step in STEPS.items():
            if await step(player):
                file = f"{format_id}-{prefix}{name}{'-art' * art}"
                screens[prefix + name] = await phone.measure(player.screen.id, file)
        await player.slash("draft prefs", **{name: not value for name, value in prefs.items()})
        # An open draft would be drawn again at each change of preferences.
        if answers := labels(question := await player.slash("pod cancel")):
            await player.click(question, answers[0])
    return {"art": art, **screens}


async def run(format_ids: Sequence[str], save: Path | None, *, art: bool) -> dict[str, object]:
    figures = {}
    async with async_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = await playwright.chromium.launch(executable_path=path, args=_ONLY_LOOPBACK)
        page = await browser.new_page(viewport={"width": 800, "height": 2200})
        page.set_default_timeout(120_000)
        for with_art in (True, False):
            ids = [each for each in format_ids if with_art == (art and each not in _OWN_CARDS)]
            if not ids:
                continue
            async with _player(page, save, art=with_art) as (player, phone):
                for format_id in ids:
                    figures[format_id] = await _screens(player, phone, format_id, art=with_art)
        await browser.close()
    return {format_id: figures[format_id] for format_id in format_ids}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="append", choices=all_formats(), metavar="ID")
    parser.add_argument("--art", action="store_true", help="give the cards photograph-like art")
    parser.add_argument("--save", type=Path, metavar="DIR", help="save a PNG of each screen")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    if given.save:
        given.save.mkdir(parents=True, exist_ok=True)
    figures = asyncio.run(run(given.format or list(all_formats()), given.save, art=given.art))
    report(figures, as_json=given.json)


if __name__ == "__main__":
    main()
