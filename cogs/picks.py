"""The grid of everyone's picks."""

from discord import Interaction

from bot.ui.commands import Feature, show_as_preferred
from bot.ui.drafts.screens.pick_grid import all_picks_screen
from bot.ui.messages.replies import patiently
from bot.ui.messages.router import control, selected


class Picks(Feature):
    @control("picks:open")
    async def open_grid(self, interaction: Interaction, draft_id: int) -> None:
        await self._show(interaction, draft_id, 0, replace=False)

    @control("picks:page")
    async def turn_page(self, interaction: Interaction, draft_id: int, page: int) -> None:
        await self._show(interaction, draft_id, page, replace=True)

    @control("picks:jump")
    async def jump(self, interaction: Interaction, draft_id: int) -> None:
        await self._show(interaction, draft_id, int(selected(interaction)[0]), replace=True)

    async def _show(
        self, interaction: Interaction, draft_id: int, page: int, *, replace: bool
    ) -> None:
        draft = await patiently(interaction, self.app.drafts.get(draft_id))
        await show_as_preferred(interaction, all_picks_screen(draft.view(), page), replace=replace)
