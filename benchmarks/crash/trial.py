"""When the bot is killed, and what is checked in between."""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.crash.actions import ActionLedger, subject_of
from benchmarks.crash.tables import TABLES, Stage, Table
from benchmarks.wire.latency import latency_from
from benchmarks.wire.ledger import Ledger, read_only
from benchmarks.wire.players import Habits, accepted, is_move
from benchmarks.wire.process import RUN, BotProcess
from benchmarks.wire.server import Discord
from benchmarks.wire.world import Interaction

FAULT_SHARE = 0.03
KILLS_BETWEEN_CHECKS = 25
RECOVERY_SECONDS = 150  # Past Discord's longest window, and several of the bot's retries.
FAILURES = (
    *("moves_lost", "moves_doubled", "actions_lost", "actions_doubled"),
    *("drafts_stalled", "errors_logged"),
)
_HASTE, _LEISURE = (0.15, 0.6), (1.0, 3)  # A player's longest thought, and their patience.


class Trial:
    """One bot, with a Discord and a database to itself."""

    def __init__(self, bot: BotProcess, random: Random) -> None:
        self.bot, self.discord, self.random = bot, bot.discord, random
        self.ledger, self.actions = Ledger(bot.database), ActionLedger(bot.database)
        self.figures: Counter[str] = Counter()
        self.tables: list[Table] = []
        self._clicks: list[Interaction] = []  # That change something, since the bot last started.
        self._clicked, self._acted = asyncio.Event(), asyncio.Event()
        self._answer_seconds = 0.02
        self._thought = 0.0
        self._habits = Habits(lambda _: random.uniform(0, self._thought), 0, 0.1, random)
        self.discord.random = random
        self.discord.on_interaction += [self.ledger.note, self.actions.note, self._note]

    async def run(self, kills: int, tables: int) -> Counter[str]:
        self.tables = [Table(self.discord, self._habits) for _ in range(tables)]
        await self.bot.start()
        self.ledger.keep_undone_moves()
        async with asyncio.TaskGroup() as group:
            plans = zip(self.tables, islice(cycle(TABLES), tables), strict=True)
            playing = [group.create_task(_keep_playing(*each)) for each in plans]
            for kill in range(1, kills + 1):
                self._set_pace(_HASTE, FAULT_SHARE)
                if kill % KILLS_BETWEEN_CHECKS:
                    await self._wait_for_a_click()
                else:
                    await self._check_for_stalls()
                    await self._wait_for_a_timeout()
                await self._kill_and_restart()
            await self._check_for_stalls()
            for task in playing:
                task.cancel()
        await self.bot.stop()
        self.ledger.audit()
        self.actions.audit(everything=True)
        return self._summary()

    async def count_stalled(self, stages: set[Stage]) -> int:
        """Those that neither end nor see a further move from every one of their people."""
        deadline, began = time.monotonic() + RECOVERY_SECONDS, len(self._clicks)
        while stages and time.monotonic() < deadline:
            await asyncio.sleep(0.1)
            moved = {each.user for each in self._clicks[began:] if is_move(each) and accepted(each)}
            under_way = stages & {stage for table in self.tables for stage in table.stages}
            stages = {stage for stage in under_way if not moved.issuperset(stage.pod.users)}
        for stage in stages:
            places = (stage.pod.channel, *(user.dm for user in stage.pod.users))
            seen = (message.content for place in places if (message := place.latest()))
            clicks = (
                c for c in self.discord.rest.interactions.values() if c.user in stage.pod.users
            )
            told = [f"{click.data}: {click.answer!r}" for click in deque(clicks, maxlen=6)]
            print(f"Stalled, among the {stage.name}:", *seen, *told, sep="\n  ", file=sys.stderr)
        return len(stages)

    def _note(self, click: Interaction) -> None:
        if click.delivered and (is_move(click) or subject_of(click)):
            self._clicks.append(click)
            self._clicked.set()
            if not is_move(click):
                self._acted.set()

    def _set_pace(self, pace: tuple[float, float], fault_share: float) -> None:
        (self._thought, self._habits.patience), self.discord.fault_share = pace, fault_share

    async def _check_for_stalls(self) -> None:
        """The trouble stops. People slow down, so that most of their play is left for the kills."""
        self._set_pace(_LEISURE, 0)
        stalled = await self.count_stalled({s for table in self.tables for s in table.stages})
        self.figures.update(stall_checks=1, drafts_stalled=stalled)

    async def _wait_for_a_click(self) -> None:
        life = self.random.uniform(0.1, 1.1)  # The bot takes up deliveries after half a second.
        await asyncio.sleep(life / 2)
        if self.random.random() < 0.3:
            await self.discord.gateway.interrupt(politely=self.random.random() < 0.5)
        # Anything but a move is rare, so it is not passed over.
        if not await _comes_within(life / 2, self._acted):
            await _comes_within(5, self._clicked)
        if times := sorted(c.answered_at - c.sent_at for c in self._clicks if c.answered_at):
            self._answer_seconds = min(0.1, times[len(times) // 2])
        await asyncio.sleep(self.random.uniform(0, self._answer_seconds))

    async def _wait_for_a_timeout(self) -> None:
        with closing(read_only(self.bot.database)) as database:
            [deadline] = database.execute(
                "SELECT min(value ->> 'deadline') FROM drafts, json_each(record, '$.seats')"
            ).fetchone()
        if deadline:
            await asyncio.sleep(deadline - time.time() + self.random.uniform(0, 0.02))
            self.figures["kills_at_a_deadline"] += 1

    async def _kill_and_restart(self) -> None:
        unanswered = [click for click in self._clicks[-1:] if click.acknowledged_at is None]
        if await self.bot.stop(signal.SIGKILL) != -signal.SIGKILL:
            raise RuntimeError(f"The bot ended by itself:\n{self.bot.output[-3000:]}")
        self.figures.update(
            kills=1,
            kills_in_flight=len(unanswered),
            kills_in_other_actions=sum(not is_move(click) for click in unanswered),
        )
        self._clicks.clear()
        self.ledger.audit()
        self.actions.audit()
        # Else these very quick players would spend most of the run waiting out a minute's limit.
        self.discord.rest.buckets.refill()
        # A life is so short that, with pictures, few moves would be answered in it.
        await self.bot.start(pictures=self.random.random() < 0.25)

    def _summary(self) -> Counter[str]:
        for subject in self.actions.lost | self.actions.doubled:
            print("Lost or doubled:", subject[0].name, dict(subject[1]), file=sys.stderr)
        self.figures.update(
            moves=self.ledger.moves,
            moves_lost=self.ledger.lost,
            moves_doubled=self.ledger.doubled,
            moves_saved_unanswered=self.ledger.saved_unanswered,
            timeouts=self.ledger.timeouts,
            actions_lost=len(self.actions.lost),
            actions_doubled=len(self.actions.doubled),
            faults_injected=self.discord.faults.total(),
            gateway_resumes=self.discord.gateway.resumes,
            errors_logged=self.bot.errors_logged,
            **self.actions.confirmed,
        )
        for table in self.tables:
            self.figures.update({f"{name}_finished": n for name, n in table.finished.items()})
        return self.figures


async def _keep_playing(table: Table, play: Callable[[Table], Awaitable[None]]) -> None:
    while True:
        await play(table)


async def _comes_within(seconds: float, event: asyncio.Event) -> bool:
    event.clear()
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()


async def _trial(kills: int, arguments: argparse.Namespace) -> Counter[str]:
    module = ("benchmarks.wire.answer_first", "0.5") if arguments.answer_first else RUN
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, Path(folder), module) as bot:
            discord.latency = latency_from(arguments)
            try:
                return await Trial(bot, Random()).run(kills, arguments.pods)
            finally:
                if arguments.log or bot.errors_logged:
                    print(bot.output, file=sys.stderr)


async def run(arguments: argparse.Namespace) -> Counter[str]:
    shares = (len(range(at, arguments.kills, arguments.bots)) for at in range(arguments.bots))
    total = Counter(dict.fromkeys(("kills", "moves", *FAILURES), 0))
    for figures in await asyncio.gather(*(_trial(each, arguments) for each in shares if each)):
        total.update(figures)
    return total
