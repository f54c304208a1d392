"""People who draft. They act only on what they were sent, and try again when nothing answers."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from benchmarks.wire.limits import Json
from benchmarks.wire.server import Discord
from benchmarks.wire.world import Channel, Interaction, Message, User

_GREEN, _RED = 3, 4
_STEPS = tuple(f"draft:{verb}" for verb in ("choose", "number", "offer", "play", "page"))
_FINISHED = "is finished"
_BARRED = "🔒"


def is_move(click: Interaction) -> bool:
    """Whether it commits a move, as opposed to choosing or browsing."""
    return str(click.data.get("custom_id")).startswith(("draft:commit:", "draft:play:"))


def accepted(click: Interaction) -> bool:
    """Whether the player was shown that it worked: their view, with no warning above it."""
    return click.in_place and not click.answer.startswith("⚠️")


def is_turn(message: Message) -> bool:
    return not message.reply_to and "your turn." in message.content.lower()


@dataclass
class Habits:
    think: Callable[[bool], float] = lambda _confirming: 0  # Seconds before each click.
    patience: float = 3  # Seconds that they wait for an answer, before they click again.
    double_clicks: float = 0  # The share of moves.
    random: Random = field(default_factory=Random)


class Pod:
    """One draft's people, with a channel to themselves. The first is the host."""

    def __init__(self, discord: Discord, channel: Channel, size: int, habits: Habits) -> None:
        self.discord = discord
        self.channel = channel
        self.users = [discord.add_user() for _ in range(size)]
        self.habits = habits
        self.draft_id = 0
        self.label = ""  # What follows the number in the title of a night's pod.
        self.on_click: list[Callable[[Interaction], None]] = []

    @property
    def title_end(self) -> str:
        return f"#{self.draft_id}{self.label}**"

    async def gather(self, command: str, **options: str | int) -> None:
        """Opens a lobby, joins it in order, adds bots if it needs them, and starts."""
        host = self.users[0]
        while (lobby := self.channel.latest("is hosting")) is None:
            asked = await self.discord.command(host, self.channel, command, **options)
            await asked.wait(self.habits.patience)
            if not self.channel.latest("is hosting"):
                await self.channel.change(self.habits.patience)
        join = lobby.control("lobby:join:")
        assert join
        self.draft_id = int(join["custom_id"].split(":")[2])
        # Having asked twice, the host may have two lobbies. Everyone keeps to the first.
        while (board := self._board()) is None or board.control("lobby:start:"):
            if board is None:
                await self.channel.change()
                continue
            text = json.dumps(board.embeds)
            user = next((each for each in self.users if each.name not in text), host)
            verb = "join" if user is not host else "bot" if "Needs " in text else "start"
            button = board.control(f"lobby:{verb}:")
            assert button
            click = await self.discord.click(user, board, button)
            if await click.wait(self.habits.patience) and not click.in_place:
                await self.channel.change(self.habits.patience)  # Refused: the board is behind.

    async def play(self, *, head_start: bool = False) -> None:
        """Until everyone has their pool. A head start spreads out the first clicks."""
        async with asyncio.TaskGroup() as group:
            for user in self.users:
                share = self.habits.random.random() if head_start else 1
                group.create_task(self._play_seat(user, share))

    def due(self) -> list[User]:
        """Those who have been told that it is their turn."""
        return [user for user in self.users if self.prompt(user)]

    def prompt(self, user: User) -> Message | None:
        message = user.dm.latest(f"{self.title_end} ")  # A warning has a colon there.
        return message if message and is_turn(message) else None

    async def step(self, user: User) -> Interaction | None:
        """Makes the next click towards a move, if there is one, and waits for its answer."""
        if (message := self.prompt(user)) is None:
            return None
        control, values = self._decide(message)
        click = await self._click(user, message, control, values)
        if is_move(click) and self.habits.random.random() < self.habits.double_clicks:
            await self._click(user, message, control, values)
        await click.wait(self.habits.patience)
        return click

    async def move(self) -> Interaction:
        """Has whoever is due play one move, and gives the click that committed it."""
        while True:
            if not (due := self.due()):
                await asyncio.sleep(0.005)
            elif (click := await self.step(due[0])) and is_move(click):
                return click

    async def _click(
        self, user: User, message: Message, control: Json, values: list[str]
    ) -> Interaction:
        click = await self.discord.click(user, message, control, values)
        for watcher in self.on_click:
            watcher(click)
        return click

    async def _play_seat(self, user: User, share_of_thought: float) -> None:
        while not user.dm.latest(_FINISHED):
            if (message := self.prompt(user)) is None:
                await user.dm.change()
                continue
            confirming = bool(message.control("draft:commit:"))
            await asyncio.sleep(self.habits.think(confirming) * share_of_thought)
            click = await self.step(user)
            share_of_thought = 0 if click and click.answered_at is None else 1

    def _board(self) -> Message | None:
        for message in reversed(self.channel.messages.values()):
            if message.components and self.title_end in message.content:
                return message
        return None

    def _decide(self, message: Message) -> tuple[Json, list[str]]:
        random = self.habits.random
        if (confirm := message.control("draft:commit:")) and confirm["style"] == _GREEN:
            return confirm, []
        looked_at = "".join(embed.get("description", "") for embed in message.embeds)
        barred = any(line.startswith(_BARRED) for line in looked_at.splitlines())
        if barred and (back := message.control("draft:back:")):
            return back, []
        steps = [each for each in message.controls if each["custom_id"].startswith(_STEPS)]
        harmless = [each for each in steps if each.get("style") != _RED]
        control = random.choice(harmless or [message.control("draft:back:") or steps[0]])
        options = [option["value"] for option in control.get("options", ())]
        return control, random.sample(options, control.get("max_values", 0))
