"""Delivery: after every change and at start-up, each audience is caught up with its draft."""

from functools import partial

from bot.drafts.draft import Draft, Status
from bot.storage.deliveries import BOARD
from bot.ui.delivery.audience import Audience, Wiring
from bot.ui.delivery.board import Board, BoardTraffic
from bot.ui.delivery.inbox import Inbox


class Delivery:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._traffic = BoardTraffic(wiring.settings.board_interval)
        self._audiences: dict[int, dict[int, Audience]] = {}
        wiring.drafts.listeners.append(self._changed)

    def board(self, draft: Draft) -> Board:
        board = self._audiences_of(draft)[BOARD]
        assert isinstance(board, Board)
        return board

    def inbox(self, draft: Draft, user_id: int) -> Inbox:
        """Refuses someone who never had a seat."""
        if user_id not in draft.former:
            draft.own_seat(user_id)
        inbox = self._audiences_of(draft)[user_id]
        assert isinstance(inbox, Inbox)
        return inbox

    def profile_changed(self, user_id: int) -> None:
        for audiences in self._audiences.values():
            if isinstance(inbox := audiences.get(user_id), Inbox):
                inbox.profile = None
                inbox.refresh()

    def discard(self, draft_id: int) -> None:
        for audience in self._audiences.pop(draft_id, {}).values():
            self._wiring.jobs.cancel(audience)

    async def close(self) -> None:
        await self._wiring.jobs.close()

    def _audiences_of(self, draft: Draft) -> dict[int, Audience]:
        audiences = self._audiences.setdefault(draft.id, {})
        caught_up = partial(self._settle, draft.id)
        if BOARD not in audiences:
            audiences[BOARD] = Board(self._wiring, draft, caught_up, self._traffic)
        for user_id in (*draft.players, *draft.former):
            if user_id not in audiences:
                audiences[user_id] = Inbox(self._wiring, draft, user_id, caught_up)
        return audiences

    def _changed(self, draft: Draft) -> None:
        audiences = self._audiences_of(draft)
        if draft.status is Status.RUNNING and draft.game.table.cards is not _cards(
            audiences[BOARD]
        ):
            self._wiring.stage.painter.prefetch(draft.game.table.cards)
        for audience in reversed(audiences.values()):  # The board goes last.
            audience.draft = draft
            audience.refresh()

    async def _settle(self, draft_id: int) -> None:
        audiences = self._audiences.get(draft_id)
        if not audiences or not (draft := audiences[BOARD].draft).ended:
            return
        behind = [each for each in audiences.values() if each.delivered is not each.draft]
        if (not behind or draft_id not in self._live_ids()) and await self._wiring.drafts.settle(
            draft
        ):
            self.discard(draft_id)

    def _live_ids(self) -> set[int]:
        return {draft.id for draft in self._wiring.drafts.live}


def _cards(audience: Audience) -> object:
    return audience.draft.dealt and audience.draft.dealt.table.cards
