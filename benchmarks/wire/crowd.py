"""Many pods on one bot, drafting at a person's pace, and what they and the bot got out of it."""

import asyncio
import gc
import math
import os
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import uvloop

from benchmarks.figures import percentile_ms
from benchmarks.wire.joy_source import JoySource, joy_source
from benchmarks.wire.limits import ANSWER_WITHIN
from benchmarks.wire.passing import PackTimes
from benchmarks.wire.players import Habits, Pod, accepted, is_move, is_turn
from benchmarks.wire.process import RUN, BotProcess
from benchmarks.wire.server import Discord
from benchmarks.wire.usage import cpu_seconds, memory_mb
from benchmarks.wire.world import Interaction, Message

_SPREAD = 0.5  # Of the logarithm of a player's time.
_SLOWEST = 3  # Times their mean.
_CONFIRMING = 0.15  # The share of a pick that is spent on the chosen card.
_SAMPLES = 10


@dataclass(frozen=True)
class Kind:
    """What a pod drafts."""

    command: str
    people: int
    options: Mapping[str, str | int] = field(default_factory=dict)
    slowness: float = 1  # Its people take this many times as long over a pick.


JOY = Kind("joy start", 8)


class Crowd:
    def __init__(self, bot: BotProcess, art: JoySource, pick_seconds: float) -> None:
        self.bot, self.discord, self.art = bot, bot.discord, art
        self.kinds: dict[Pod, Kind] = {}
        self.clicks: list[tuple[Pod, Interaction]] = []
        self._pick_seconds = pick_seconds
        self._random = Random(1)
        self._pack_times: list[PackTimes] = []
        self._pictured: list[bool] = []  # For each prompt shown.

    def add_servers(self, kinds: Sequence[Kind], pods_each: int) -> list[Pod]:
        guilds = [self.discord.add_guild() for _ in range(math.ceil(len(kinds) / pods_each))]
        return [self.add_pod(guilds[at // pods_each], kind) for at, kind in enumerate(kinds)]

    def add_pod(self, guild_id: int, kind: Kind) -> Pod:
        habits = Habits(partial(self._think, kind), random=self._random)
        pod = Pod(self.discord, self.discord.add_channel(guild_id), kind.people, habits)
        self.kinds[pod] = kind
        pod.on_click.append(lambda click: self.clicks.append((pod, click)))
        if kind.command == JOY.command:
            self._pack_times.append(times := PackTimes(pod))
            pod.on_click.append(times.note)
        for user in pod.users:
            user.dm.watchers.append(self._see)
        return pod

    async def start(self, *, paced: bool = False) -> None:
        """Discord's limits let only about one pod start each second.

        So unless `paced`, the lobbies are filled through a run of the bot that has none.
        """
        bot, buckets, began = self.bot, self.discord.rest.buckets, self.discord.now()
        buckets.enforced = paced
        await (bot.start() if paced else bot.start(calls_per_second=0))
        await self._deal()
        if not paced:
            await asyncio.sleep(1)  # For the last deliveries to be noted as made.
            await bot.stop()
            buckets.enforced = True
            await bot.start()
        took = self.discord.now() - began
        print(f"{len(self.kinds)} pods started in {took:.0f} s.", file=sys.stderr)

    @asynccontextmanager
    async def drafting(self, pods: Iterable[Pod]) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._keep_drafting(pod)) for pod in pods]
            yield
            for task in playing:
                task.cancel()

    async def measure(self, seconds: float) -> dict[str, Any]:
        discord, pid = self.discord, self.bot.pid
        since, before, memory = discord.now(), self._totals(), [memory_mb(pid)]
        calls, limited = discord.calls.copy(), discord.rate_limited.copy()
        self._pictured.clear()
        for sample in range(1, _SAMPLES + 1):
            await asyncio.sleep(since + seconds * sample / _SAMPLES - discord.now())
            memory.append(memory_mb(pid))
        until, after = discord.now(), self._totals()
        calls, limited = discord.calls - calls, discord.rate_limited - limited
        await asyncio.sleep(ANSWER_WITHIN)  # For the last clicks to be answered, or be late.

        now, used = discord.now(), {name: after[name] - before[name] for name in after}
        clicks = [(pod, click) for pod, click in self.clicks if since <= click.sent_at < until]
        by_server = Counter(pod.channel.guild_id for pod, c in clicks if is_move(c) and accepted(c))
        acks = [(click.acknowledged_at or now) - click.sent_at for _, click in clicks]
        answers = [(click.answered_at or now) - click.sent_at for _, click in clicks]
        waits = [wait for times in self._pack_times for wait in times.waits(since, until)]

        def each_pick(amount: float) -> float | None:
            return round(amount / by_server.total(), 3) if by_server else None

        return {
            "picks": by_server.total(),
            "picks_by_server": dict(by_server),
            "clicks": len(clicks),
            "ack_p50_ms": percentile_ms(acks, 50),
            "ack_p99_ms": percentile_ms(acks, 99),
            "late_acks": sum(ack > ANSWER_WITHIN for ack in acks),
            "answer_p99_ms": percentile_ms(answers, 99),
            "next_pack_p50_ms": percentile_ms(waits, 50),
            "next_pack_p99_ms": percentile_ms(waits, 99),
            "prompts_with_picture": round(sum(self._pictured) / max(1, len(self._pictured)), 3),
            "global_calls_per_pick": each_pick(used.pop("global")),
            "cpu_ms_per_pick": each_pick(used["bot_cpu_share"] * 1000),
            "loop_cpu_ms_per_pick": each_pick(used["bot_loop_cpu_share"] * 1000),
            "upload_kb_per_pick": each_pick(used["upload_mb_per_second"] * 1000),
            "rate_limited": limited.total(),
            "rate_limited_by": dict(limited),
            "peak_rss_mb": memory_mb(pid, peak=True),
            "rss_trend_mb": memory,
            **{name: round(amount / (until - since), 2) for name, amount in used.items()},
            "calls": dict(calls.most_common()),
            "rejected_by_code": dict(discord.rejected),
            "errors_logged": self.bot.errors_logged,
        }

    async def _deal(self) -> None:
        """Until every player has seen their draft begin."""
        few_at_once = asyncio.Semaphore(4)

        async def deal(pod: Pod, kind: Kind) -> None:
            async with few_at_once:
                await pod.gather(kind.command, **kind.options)
            for user in pod.users:
                while not (pod.prompt(user) or user.dm.latest("Waiting for the others")):
                    await user.dm.change()

        async with asyncio.timeout(60 + 4 * len(self.kinds)):
            await asyncio.gather(*(deal(pod, kind) for pod, kind in self.kinds.items()))

    async def _keep_drafting(self, pod: Pod) -> None:
        guild_id, kind = pod.channel.guild_id, self.kinds[pod]
        assert guild_id
        while True:
            if not (dealt := bool(pod.draft_id)):
                await pod.gather(kind.command, **kind.options)
            await pod.play(head_start=dealt)
            pod = self.add_pod(guild_id, kind)

    def _see(self, message: Message) -> None:
        if is_turn(message):
            self._pictured.append(any("image" in embed for embed in message.embeds))

    def _totals(self) -> dict[str, float]:
        """A CPU share is of one core."""
        return {
            "global": self.discord.global_calls,
            "bot_cpu_share": cpu_seconds(self.bot.pid),
            "bot_loop_cpu_share": cpu_seconds(self.bot.pid, main_thread=True),
            "fake_cpu_share": cpu_seconds(os.getpid(), main_thread=True),
            "upload_mb_per_second": self.discord.uploaded / 1e6,
        }

    def _think(self, kind: Kind, confirming: bool) -> float:
        mean = self._pick_seconds * kind.slowness * (_CONFIRMING if confirming else 1 - _CONFIRMING)
        return mean * min(_SLOWEST, self._random.lognormvariate(-(_SPREAD**2) / 2, _SPREAD))


def run_lightly(benchmark: Coroutine[None, None, dict[str, Any]]) -> dict[str, Any]:
    """With no full garbage collection: any pause on this side would be measured as the bot's."""
    usual = gc.get_threshold()
    gc.set_threshold(5000, 2, 10**9)
    try:
        return uvloop.run(benchmark)
    finally:
        gc.set_threshold(*usual)


@asynccontextmanager
async def crowd_and_bot(
    pick_seconds: float, settings: Sequence[str], module: Sequence[str] = RUN
) -> AsyncIterator[Crowd]:
    """With no pods yet, and the bot not started. Settings are written KEY=VALUE."""
    overrides = dict(each.split("=", 1) for each in settings)
    with tempfile.TemporaryDirectory() as folder:
        async with (
            joy_source() as art,
            Discord() as discord,
            BotProcess(
                discord, Path(folder), module, offline=False, joy_source=art.url, **overrides
            ) as bot,
        ):
            yield Crowd(bot, art, pick_seconds)
