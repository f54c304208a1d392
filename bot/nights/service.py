"""Nights in the database, each behind its own lock. Nothing is kept in memory."""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import islice

from pydantic import TypeAdapter

from bot.drafts.draft import Draft, Person
from bot.drafts.library import Library
from bot.drafts.lobby import Lobbies
from bot.drafts.service import Drafts
from bot.drafts.teams import Teams, seating_order
from bot.engine import Refusal
from bot.formats import format_named
from bot.locks import Locks
from bot.matches.events import Events
from bot.nights import lifecycle, on_paper
from bot.nights.night import ERASED_HOST, Evening, Night, Phase, Pod, SignUp
from bot.nights.pods import split
from bot.storage.database import Database, StorageFailure
from bot.storage.nights import NightRows, NightStore

log = logging.getLogger(__name__)

MOST_NIGHTS = 20

_NIGHT, _EVENING, _SIGN_UP = TypeAdapter(Night), TypeAdapter(Evening), TypeAdapter(SignUp)


class NoSuchNight(Refusal):
    def __init__(self) -> None:
        super().__init__("That night is not on this server's schedule. /night list shows what is.")


class Nights:
    def __init__(
        self, database: Database, drafts: Drafts, lobbies: Lobbies, library: Library, events: Events
    ) -> None:
        self.store = NightStore(database)
        self._drafts = drafts
        self._lobbies = lobbies
        self._library = library
        self._events = events
        self._lock = Locks[int]()

    async def get(self, night_id: int) -> Night:
        async with self.edit(night_id) as night:
            return night

    async def of_server(self, guild_id: int) -> list[Night]:
        nights = []
        for night_id in await self.store.ids(guild_id):
            with suppress(NoSuchNight):
                nights.append(await self.get(night_id))
        return nights

    @asynccontextmanager
    async def edit(self, night_id: int) -> AsyncIterator[Night]:
        """Holds the night's lock, so make no Discord call inside. An exception discards it all."""
        async with self._lock(night_id):
            if (rows := await self.store.load(night_id)) is None:
                raise NoSuchNight
            try:
                night = _from_rows(night_id, rows)
            except ValueError as error:
                log.exception("Night %d cannot be loaded, and is kept as it is", night_id)
                raise NoSuchNight from error
            before = _to_rows(night)
            yield night
            await self.store.save(night_id, before, _to_rows(night))

    async def create(self, night: Night) -> Night:
        if sum(bool(each.upcoming) for each in await self.of_server(night.guild_id)) >= MOST_NIGHTS:
            raise Refusal(f"A server can have {MOST_NIGHTS} nights. Remove one with /night delete.")
        await self.check(night)
        now = self._drafts.now()
        lifecycle.plan_next(night, now)
        if night.upcoming is None:
            raise Refusal("That time has passed. Give a later one.")
        return await self.get(await self.store.add(_to_rows(night)))

    async def check(self, night: Night) -> None:
        """Refuses now whatever would stop a pod from starting on any of its dates."""
        await self._check_date(night)
        for turn in range(1, len(night.rotation) + 1):
            date = night.at_turn(turn)
            try:
                await self._check_date(date)
            except StorageFailure:
                raise
            except Refusal as refusal:
                raise Refusal(f"In rotate, for {date.what}: {refusal}") from refusal

    async def _check_date(self, night: Night) -> None:
        if night.on_paper:
            on_paper.check(night)
            return
        plan, rules = night.plan, night.rules
        options = rules.read_options(plan.options)
        cards = await self._library.get(night.guild_id, plan.source)
        plan.check_teams(cards, night.pod_size)
        if night.teams and night.cap and night.cap < plan.seats[0]:
            raise Refusal(f"Two teams need {plan.seats[0]} players, and cap is {night.cap}.")
        if night.pod_size is not None and night.pod_size not in plan.seats:
            rules.check_table(options, cards, night.pod_size)
        try:
            for players in range(night.largest_pod, plan.seats[0] - 1, -plan.seats.step):
                await asyncio.to_thread(rules.check_table, options, cards, players)
        except Refusal as refusal:
            reset = f" For {rules.name}'s own cards, give cards: default." * bool(night.cards)
            advice = f"You can change cards, pod_size or options.{reset}"
            raise Refusal(f"{refusal} {advice}") from refusal

    async def describe(self, night: Night, evening: Evening) -> str:
        """What a full pod drafts that evening, or else why it no longer can."""
        night = night.at_turn(evening.turn)
        if night.on_paper:
            return on_paper.describe(night)
        plan, rules = night.plan, night.rules
        try:
            await self._check_date(night)
            cards = await self._library.get(night.guild_id, plan.source)
        except Refusal as refusal:
            return f"⚠️ {refusal}"
        options, players = rules.read_options(plan.options), night.largest_pod
        return f"{cards.name}, in a pod of {players}. {rules.describe(options, cards, players)}"

    async def advance(self, night_id: int, pressed_at: Callable[[int], float]) -> Night:
        """Saves all that has become due, down to who sits in which pod.

        `pressed_at` gives a person's last click during an overload.
        """
        async with self.edit(night_id) as night:
            for evening in night.evenings:
                await self._follow_pods(evening)
            lifecycle.advance(night, self._drafts.now(), pressed_at)
            for evening in night.evenings:
                if evening.phase is Phase.SEATING and not evening.pods:
                    await self._draw_pods(night, evening)
        return await self.get(night_id)  # A new evening has its id only now.

    async def open_pod(self, night_id: int, evening_id: int, at: int, channel_id: int) -> None:
        """Starts the pod's draft. After a crash, `advance` finds it by its reserved id."""
        async with self.edit(night_id) as night:
            evening = night.evening(evening_id)
            pod = evening.pods[at]
            players = [Person(each.user_id, each.name) for each in evening.players_of(pod)]
            if (date := night.at_turn(evening.turn)).on_paper:
                await on_paper.hand_over(self._events, date, evening, players)
                return
            try:
                plan = date.plan.as_format(format_named(pod.format_id))
                plan = replace(plan, channel_id=channel_id, label=pod.label)
                sides = {each.id or 0: seat % 2 for seat, each in enumerate(players)}
                await self._lobbies.deal(plan, players, pod.draft_id, sides)
            except StorageFailure:
                raise
            except Refusal as refusal:
                pod.problem = str(refusal)
            else:
                pod.channel_id, pod.dealt = channel_id, True

    async def drafts_of(self, evening: Evening) -> dict[int, Draft]:
        """By id, without any that is not dealt yet, has been erased or cannot be loaded."""
        drafts = [await self._drafts.if_readable(pod.draft_id) for pod in evening.pods]
        return {draft.id: draft for draft in drafts if draft}

    async def _follow_pods(self, evening: Evening) -> None:
        if evening.over or not evening.pods:
            return
        drafts = await self.drafts_of(evening)
        for pod in evening.pods:
            if not pod.dealt and (draft := drafts.get(pod.draft_id)):
                pod.channel_id, pod.dealt = draft.channel_id, True
        if all(pod.dealt or pod.problem for pod in evening.pods):
            playing = any(not draft.ended for draft in drafts.values())
            evening.phase = Phase.PLAYING if playing else Phase.DONE

    async def _draw_pods(self, night: Night, evening: Evening) -> None:
        players, _ = night.within_cap([each for each in evening.sign_ups if each.ready])
        date = night.at_turn(evening.turn)
        if date.on_paper:
            evening.pods.append(
                on_paper.whole_field(players, await self._drafts.store.reserve_id())
            )
            return
        try:
            if not players:
                raise Refusal("Nobody is left to seat.")
            cards = await self._library.get(night.guild_id, date.plan.source)
            date.plan.check_teams(cards, None)
            shares = split(len(players), date.plan, cards, date.largest_pod, night.awkward)
            if not shares:
                raise Refusal(f"Only {len(players)} came, which is too few for two teams.")
        except StorageFailure:
            raise
        except Refusal as refusal:
            lifecycle.call_off(night, evening, str(refusal), self._drafts.now())
            return
        tickets = iter(_drawn(night, players[: sum(share.people for share in shares)]))
        for number, share in enumerate(shares, 1):
            draft_id = await self._drafts.store.reserve_id()
            seated = list(islice(tickets, share.people))
            evening.pods.append(Pod(f"Pod {number}", share.rules.id, draft_id, seated))


def _drawn(night: Night, players: list[SignUp]) -> list[int]:
    """Their tickets in seating order, one pod after another."""
    tickets = [each.ticket for each in players]
    if not night.teams:
        return secrets.SystemRandom().sample(tickets, len(tickets))
    wishes = {each.ticket: each.side for each in players if each.side is not None}
    return seating_order(tickets, wishes if night.teams == Teams.CHOSEN else {})


def _to_rows(night: Night) -> NightRows:
    """People stay out of the records, so that erasing one is a matter of rows and columns."""
    record = _NIGHT.dump_json(night, exclude={"id", "guild_id", "host", "evenings"}).decode()
    rows = NightRows(night.guild_id, night.host.id, night.host.name, record)
    for evening in night.evenings:
        rows.evenings[evening.id] = _EVENING.dump_json(evening, exclude={"id", "sign_ups"}).decode()
        for each in evening.sign_ups:
            record = _SIGN_UP.dump_json(each, exclude={"user_id", "name"}).decode()
            rows.sign_ups[evening.id, each.user_id] = each.name, record
    return rows


def _from_rows(night_id: int, rows: NightRows) -> Night:
    host = ERASED_HOST if rows.host_name is None else Person(rows.host_id, rows.host_name)
    columns = {"id": night_id, "guild_id": rows.guild_id, "host": host}
    night = _NIGHT.validate_python(json.loads(rows.record) | columns)
    for evening_id, record in rows.evenings.items():
        night.evenings.append(_EVENING.validate_python(json.loads(record) | {"id": evening_id}))
    for (evening_id, user_id), (name, record) in rows.sign_ups.items():
        entry = _SIGN_UP.validate_python(json.loads(record) | {"user_id": user_id, "name": name})
        night.evening(evening_id).sign_ups.append(entry)
    return night
