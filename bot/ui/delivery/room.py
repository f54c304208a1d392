"""The audiences of one draft, and the order in which they hear of a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.background import Background
from bot.drafts.draft import Draft
from bot.drafts.service import Drafts
from bot.settings import Settings
from bot.storage.deliveries import BOARD, Deliveries
from bot.storage.profiles import Profiles
from bot.ui.stage import Stage

if TYPE_CHECKING:
    from bot.ui.delivery.audience import Audience

_HEAD_START = 0.05  # For the answer to a click, which has a deadline, over everyone else's news.


@dataclass(frozen=True)
class Wiring:
    settings: Settings
    stage: Stage
    drafts: Drafts
    profiles: Profiles
    records: Deliveries
    jobs: Background = field(default_factory=Background)


class Room:
    def __init__(self, wiring: Wiring, draft: Draft, on_settled: Callable[[], None]) -> None:
        self.wiring = wiring
        self.draft = draft  # The newest state.
        self.audiences: dict[int, Audience] = {}
        self.closed = False
        self._on_settled = on_settled
        self._behind: set[int] = set()
        self._answering = 0

    def follow(self, draft: Draft) -> None:
        self._behind |= self._concerned(self.draft, draft)
        self.draft = draft
        if self._answering:
            self.wiring.jobs.later(self, _HEAD_START, self._refresh_late)
        else:
            self._refresh()

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1
            self._refresh()

    async def settle(self) -> None:
        """Lets go of an ended draft, once everyone has been shown its end."""
        draft, drafts = self.draft, self.wiring.drafts
        if not draft.ended or self._answering:
            return
        told = all(audience.delivered is draft for audience in self.audiences.values())
        if (told or not drafts.is_live(draft.id)) and await drafts.settle(draft):
            self._on_settled()

    def close(self) -> None:
        self.closed = True
        for key in (self, *self.audiences.values()):
            self.wiring.jobs.cancel(key)

    def _concerned(self, old: Draft, new: Draft) -> set[int]:
        """Half of all clicks only choose a card, which nobody else can see."""
        same_table = old is not new and old.dealt is new.dealt and old.notices == new.notices
        if not (same_table and old.in_play and new.in_play):
            return set(self.audiences)
        seats = zip(old.seats, new.seats, strict=True)
        return {BOARD, *(now.holder.id or BOARD for was, now in seats if was != now)}

    def _refresh(self) -> None:
        self.wiring.jobs.cancel(self)
        behind, self._behind = self._behind, set()
        for key in sorted(behind, key=lambda key: key == BOARD):
            self.audiences[key].refresh()

    async def _refresh_late(self) -> None:
        self._refresh()
