"""The parts of a running bot, wired together."""

import asyncio
from collections.abc import Callable

import discord

from bot.background import Background
from bot.backups import Backups
from bot.drafts.deck_editor import Decks
from bot.drafts.deck_exports import DeckExports
from bot.drafts.deck_sharing import DeckSharing
from bot.drafts.draft import Draft
from bot.drafts.learning import Learning
from bot.drafts.library import Library
from bot.drafts.lobby import Lobbies
from bot.drafts.service import Drafts
from bot.matches.events import Events
from bot.matches.outcomes import ListOutcomes
from bot.matches.ratings import Ratings
from bot.matches.service import Matches
from bot.matches.stats import Statistics
from bot.matches.table_games import TableGames
from bot.nights.service import Nights
from bot.overload import Overload
from bot.privacy import Erasure
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.decks import DeckStore
from bot.storage.deliveries import Deliveries
from bot.storage.lessons import LessonStore
from bot.storage.pools import PoolStore
from bot.storage.profiles import Profiles
from bot.storage.results import ResultStore
from bot.storage.stats import StatsStore
from bot.ui.cards.list_import import ListImport
from bot.ui.drafts.art_prefetch import Prefetch
from bot.ui.drafts.delivery import Delivery
from bot.ui.drafts.delivery.recipients import DeliveryServices
from bot.ui.drafts.lobby_watch import LobbyWatch
from bot.ui.matches.posting import MatchPoster
from bot.ui.messages.admission import Admission
from bot.ui.messages.payload import Json
from bot.ui.messages.quiet_sender import QuietSender
from bot.ui.messages.retry import run_until_done
from bot.ui.messages.router import Router
from bot.ui.messages.throttle import Throttle
from bot.ui.nights.scheduler import NightScheduler
from bot.ui.privacy.retention import Retention
from bot.ui.status_log import StatusLog


def now() -> float:
    """Read through discord.py, whose clock a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class App:
    def __init__(
        self, client: discord.Client, settings: Settings, handle: Callable[[Json], None]
    ) -> None:
        self._client = client
        self.settings = settings
        self.jobs = jobs = Background()
        self.router = Router()
        self.throttle = Throttle(settings.commands_per_minute, now)
        self.overload = overload = Overload(now)
        self.database = database = Database(settings.database)
        self.admission = Admission(handle, self._server_of, overload, database)

        self.sender = sender = QuietSender(client, settings, overload, database, jobs, now)
        self.profiles = Profiles(database)
        self.library = Library(settings, database)
        self.drafts = drafts = Drafts(database, now, overload)
        self.learning = Learning(drafts, self.library, LessonStore(database), jobs)
        self.ratings = Ratings(ResultStore(database))
        self.lobbies = Lobbies(
            drafts,
            self.library,
            self.learning,
            settings.max_open_drafts,
            self.server_name,
            self.ratings.of_people,
        )
        self.decks = Decks(drafts, DeckStore(database))
        self.deck_sharing = DeckSharing(DeckStore(database))
        self.deck_exports = DeckExports(settings)
        self.events = Events(database, drafts)
        self.matches = Matches(database, drafts, self.events)
        self.outcomes = ListOutcomes(drafts, PoolStore(database))
        self.statistics = Statistics(drafts, self.library, self.learning, StatsStore(database))
        self.table_games = TableGames(
            drafts, self.events, StatsStore(database), ResultStore(database)
        )
        self.nights = Nights(database, drafts, self.lobbies, self.library, self.events)

        self.list_import = ListImport(self.library, sender, now)
        syncs = Background(gives_way=lambda: overload.waiting > 0)
        self.delivery = Delivery(
            DeliveryServices(settings, sender, drafts, self.profiles, Deliveries(database), syncs)
        )
        self.match_poster = MatchPoster(
            drafts, self.events, self.matches, self.deck_sharing, self.profiles, sender, jobs
        )
        self.scheduler = NightScheduler(drafts, self.nights, sender, jobs, settings.board_interval)
        self.erasure = Erasure(
            database, drafts, self.lobbies, self.events, self.delivery.discard, self.scheduler.wake
        )
        self.retention = Retention(client, self.erasure, jobs, settings.retention_days)
        self._backups = Backups(settings, jobs, now)
        self._status = StatusLog(settings.status_minutes, drafts, self.admission, overload, jobs)

        drafts.delays.sending_of = self.delivery.sending_of
        self.matches.listeners.append(self.match_poster.refresh)
        self.events.listeners.append(self.match_poster.refresh)
        drafts.listeners += [
            self.delivery.draft_changed,
            Prefetch(self.library, sender.painter, jobs).follow,
            LobbyWatch(drafts, self.lobbies, jobs).draft_changed,
            self.match_poster.draft_changed,
            self.scheduler.draft_changed,
            self._tally,
            self._record_tables,
            self.learning.draft_changed,
        ]

    def server_name(self, guild_id: int) -> str:
        guild = self._client.get_guild(guild_id)
        return guild.name if guild and guild.name else ""

    async def open(self) -> None:
        await self.database.open()
        await self.drafts.load()
        for draft in self.drafts.live:
            self.delivery.resume(draft)
        self._backups.start()
        self._status.start()

    async def ready(self) -> None:
        """Takes up the work that was left undone when the bot last stopped."""
        self.retention.review()
        self._tally()
        self._record_tables()
        run_until_done(self.jobs, "learning", self.learning.catch_up)
        await self.match_poster.resume()
        await self.sender.resume()

    async def connected(self) -> None:
        await asyncio.gather(self.drafts.start_clocks(), self.scheduler.resume())

    def disconnected(self) -> None:
        self.drafts.stop_clocks()
        self.scheduler.suspend()

    def _server_of(self, event: Json) -> int | None:
        """A click in a DM names no server, but most of their ids name a draft."""
        if "guild_id" in event:
            return int(event["guild_id"])
        named = event["data"].get("custom_id", "").split(":")[2:3]
        return self.drafts.server_of(int(named[0])) if named and named[0].isdecimal() else None

    def _tally(self, changed: Draft | None = None) -> None:
        if changed is None or changed.released:
            run_until_done(self.jobs, "card tallies", self.statistics.tally_released)
            run_until_done(self.jobs, "pools", self.outcomes.add_released)

    def _record_tables(self, changed: Draft | None = None) -> None:
        if changed is None or changed.ended:
            run_until_done(self.jobs, "table results", self.table_games.record_changed)

    async def stop_sending(self) -> None:
        await self.jobs.close()
        await self.delivery.close()

    async def close(self) -> None:
        await self.stop_sending()
        await self.drafts.close()
        await self.library.published.close()
        await self.sender.painter.close()
        await self.database.close()


def app_of(client: discord.Client) -> App:
    app = getattr(client, "app", None)
    assert isinstance(app, App)
    return app
