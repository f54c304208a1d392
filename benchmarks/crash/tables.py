"""What people do in a crash trial. Each table has a server, and drafts there again and again."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from benchmarks.wire.limits import Json
from benchmarks.wire.players import Habits, Pod
from benchmarks.wire.server import Discord
from benchmarks.wire.world import Channel, Interaction, Message, User

T = TypeVar("T")

_TITLE_END = re.compile(r"#(\d+)([^*]*)\*\* ")


@dataclass(eq=False)
class Stage:
    """Something that must come to an end, unless its players are still making moves."""

    name: str
    pod: Pod


class Table:
    def __init__(self, discord: Discord, habits: Habits) -> None:
        self.discord, self.habits = discord, habits
        self.guild_id = discord.add_guild()
        self.home = discord.add_channel(self.guild_id)  # For its queue or its night.
        self.moderator = discord.add_user()
        self.moderator.moderates = True
        self.stages: set[Stage] = set()
        self.finished: Counter[str] = Counter()

    async def draft(self, command: str, people: int, **options: str | int) -> None:
        await self._play(await self._gather(command, people, **options))

    async def draft_with_sleeper(self, command: str, people: int, **options: str | int) -> None:
        """One player never moves, so the draft goes on only if their clock runs out."""
        pod = await self._gather(command, people, clock="10s", **options)
        pod.users.pop()
        await self._play(pod)

    async def draft_with_undos(self, command: str, people: int, **options: str | int) -> None:
        pod = await self._gather(command, people, **options)
        async with asyncio.TaskGroup() as group:
            undoing = group.create_task(self._keep_undoing(pod))
            await self._play(pod)
            undoing.cancel()

    async def queue(self, command: str, people: int, **options: str | int) -> None:
        pod = Pod(self.discord, self.home, people, self.habits)
        with self._stage("queue_lobbies", pod):
            while not self.home.messages:
                pod.users[0] = self.moderator  # Who has a seat in the first lobby alone.
                await self._command(command, seats=people, repeat=True, **options)
                if not self.home.messages:
                    await self.home.change(self.habits.patience)
            await self._join_queue(pod)
        await self._play_with_matches(pod)

    async def night(self, people: int, **options: str | int) -> None:
        """The moderator of a weekly night starts each date early."""
        crowd = Pod(self.discord, self.home, people, self.habits)
        with self._stage("night_sign_ups", crowd):
            await self._hold_night(crowd, options)
        pods: dict[str, Pod] = {}
        for user in crowd.users:
            title = _draft_of(user)
            assert title
            pod = pods.setdefault(title[1], Pod(self.discord, self.home, 0, self.habits))
            pod.draft_id, pod.label = int(title[1]), title[2]
            pod.users.append(user)
        await asyncio.gather(*map(self._play_with_matches, pods.values()))

    @contextmanager
    def _stage(self, name: str, pod: Pod) -> Iterator[None]:
        self.stages.add(stage := Stage(name, pod))
        yield
        self.stages.remove(stage)
        self.finished[name] += 1

    async def _gather(self, command: str, people: int, **options: str | int) -> Pod:
        pod = Pod(self.discord, self.discord.add_channel(self.guild_id), people, self.habits)
        with self._stage("lobbies", pod):
            await pod.gather(command, **options)
        return pod

    async def _play(self, pod: Pod) -> None:
        with self._stage("drafts", pod):
            await pod.play()

    async def _play_with_matches(self, pod: Pod) -> None:
        await self._play(pod)
        with self._stage("matches", pod):
            async with asyncio.TaskGroup() as group:
                players = [group.create_task(self._report_draws(user)) for user in pod.users]
                await self._until(partial(self._matches_are_over, pod))
                for player in players:
                    player.cancel()

    async def _keep_undoing(self, pod: Pod) -> None:
        while True:
            await asyncio.sleep(self.habits.random.uniform(2, 10))
            asked = await self._command("pod undo", draft=str(pod.draft_id))
            await self._press(self.moderator, asked.answered_with, "pod:undo:")

    async def _join_queue(self, pod: Pod) -> None:
        """Having asked twice, the moderator may have two queues. Everyone keeps to one lobby."""
        join = await self._until(partial(_control_in, self.home, "lobby:join:"))
        pod.draft_id = int(join["custom_id"].split(":")[2])
        for user in pod.users:
            while not user.dm.messages:
                board = self.home.latest(pod.title_end)
                await self._press(user, board, join["custom_id"])
                if not user.dm.messages:
                    await user.dm.change(self.habits.patience)

    async def _hold_night(self, crowd: Pod, options: dict[str, str | int]) -> None:
        while not self.home.messages:
            await self._command("night create", when="tomorrow 7pm", **options)
            await self.home.change(self.habits.patience)
        night = "#1"  # Having asked twice, the moderator may have a second.
        for user in crowd.users:
            click = None
            while not (click and "You are signed up" in click.answer):
                sign_up = _message_in(self.home, "night:join:1:")
                click = await self._press(user, sign_up, "night:join:")
                # The last date's sign-up stays, if Discord failed to delete it.
                if not click or "/night list" in click.answer:
                    await self._start_night(night, "open")
        while not any(map(_draft_of, crowd.users)):
            await self._start_night(night, "everyone")
        await self._until(lambda: all(map(_draft_of, crowd.users)))

    async def _start_night(self, night: str, how: str) -> None:
        question = (await self._command("night start", night=night)).answered_with
        for control in question.controls if question else ():
            if control["custom_id"].endswith(f":{how}"):
                await self._press(self.moderator, question, control["custom_id"])
        await asyncio.sleep(self.habits.patience)

    async def _report_draws(self, user: User) -> None:
        while True:
            await asyncio.sleep(self.habits.think(False) + self.habits.random.random())
            pairing = user.dm.latest("⚔️")
            if await self._press(user, pairing, "match:confirm:"):
                continue
            asked = await self._press(user, pairing, "match:report:")
            if asked and (scores := asked.answered_with) and scores.control("match:score:"):
                await self._press(user, scores, scores.controls[-1]["custom_id"])

    def _matches_are_over(self, pod: Pod) -> Message | None:
        over = f"{pod.title_end} · The matches are over"
        places = (self.home, *self.home.threads)
        return next(filter(None, (place.latest(over) for place in places)), None)

    async def _command(self, name: str, **options: str | int) -> Interaction:
        asked = await self.discord.command(self.moderator, self.home, name, **options)
        await asked.wait(self.habits.patience)
        return asked

    async def _press(self, user: User, message: Message | None, prefix: str) -> Interaction | None:
        """None if there is no such button."""
        if not (message and (control := message.control(prefix))):
            return None
        click = await self.discord.click(user, message, control)
        await click.wait(self.habits.patience)
        return click

    @staticmethod
    async def _until(find: Callable[[], T | None]) -> T:
        while not (found := find()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return found


def _message_in(channel: Channel, prefix: str) -> Message | None:
    return next((m for m in reversed(channel.messages.values()) if m.control(prefix)), None)


def _control_in(channel: Channel, prefix: str) -> Json | None:
    message = _message_in(channel, prefix)
    return message.control(prefix) if message else None


def _draft_of(user: User) -> re.Match[str] | None:
    """The number and the label of the draft in their DM."""
    message = user.dm.latest("#")
    return _TITLE_END.search(message.content) if message else None


# With how many people play. Bots fill up a table that needs more.
TABLES: list[Callable[[Table], Awaitable[None]]] = [
    lambda table: table.draft_with_undos("tower start", 3, size=14),
    lambda table: table.queue("pick2 start", 4, cards="joy-practice", packs=1, size=8),
    lambda table: table.night(
        8, format="booster", cards="coc", options="packs=1 size=5", pod_size=4
    ),
    lambda table: table.draft_with_sleeper("grid start", 3, cards="coc", grids=6),
    lambda table: table.draft("joy start", 4, cards="joy-practice", packs=2, size=6),
    lambda table: table.draft("methods start", 3, phases=1),
    lambda table: table.draft("winston start", 2, cards="coc"),
    lambda table: table.draft_with_undos("rochester start", 3, cards="coc", packs=1),
]
