"""Delivery: after every change and at start-up, a draft's board and DMs are brought up to date."""

from functools import partial

from bot.drafts.draft import Draft, Seat
from bot.storage.deliveries import BOARD
from bot.ui.drafts.delivery.board import BoardMessage, BoardTraffic
from bot.ui.drafts.delivery.private import PrivateMessages
from bot.ui.drafts.delivery.recipients import DeliveryServices, Recipients


class Delivery:
    def __init__(self, services: DeliveryServices) -> None:
        self._services = services
        self._traffic = BoardTraffic(services.settings.board_interval, services.sender.overload)
        self._by_draft: dict[int, Recipients] = {}

    def resume(self, draft: Draft) -> None:
        """At start-up, a screen may differ only because the bot was upgraded."""
        for recipient in self._recipients(draft).members.values():
            recipient.resuming = True

    def draft_changed(self, draft: Draft) -> None:
        self._recipients(draft).follow(draft)

    def board(self, draft: Draft) -> BoardMessage:
        board = self._recipients(draft).members[BOARD]
        assert isinstance(board, BoardMessage)
        return board

    def private_messages(self, draft: Draft, user_id: int) -> PrivateMessages:
        """Refuses someone who never had a seat."""
        if user_id not in draft.former:
            draft.own_seat(user_id)
        private_messages = self._recipients(draft).members[user_id]
        assert isinstance(private_messages, PrivateMessages)
        return private_messages

    def sending_of(self, draft: Draft, seat: Seat) -> tuple[float, float]:
        user_id = seat.holder.id
        if user_id is None or user_id not in draft.players:
            return 0, 0
        return self.private_messages(draft, user_id).sending_of(seat.turn)

    def profile_changed(self, user_id: int) -> None:
        for group in self._by_draft.values():
            if isinstance(private_messages := group.members.get(user_id), PrivateMessages):
                private_messages.profile = None
                private_messages.refresh()

    def discard(self, draft_id: int) -> None:
        if group := self._by_draft.pop(draft_id, None):
            group.close()

    async def close(self) -> None:
        await self._services.jobs.close()

    def _recipients(self, draft: Draft) -> Recipients:
        if (group := self._by_draft.get(draft.id)) is None:
            group = self._by_draft[draft.id] = Recipients(
                self._services, draft, partial(self.discard, draft.id)
            )
            group.members[BOARD] = BoardMessage(group, self._traffic)
        for user_id in (*draft.players, *draft.former):
            if user_id not in group.members:
                group.members[user_id] = PrivateMessages(group, user_id)
        return group
