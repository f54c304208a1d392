"""The buttons of the host's panel."""

from collections.abc import Callable
from functools import partial

from discord import Interaction
from discord.ext.commands import Bot

from bot.drafts import interventions
from bot.drafts.change import Change
from bot.drafts.clock import read_clock
from bot.drafts.draft import Person
from bot.drafts.undo import plan_undo, undo
from bot.engine import Refusal
from bot.ui.commands import Feature
from bot.ui.hosting import controlled, intervene
from bot.ui.router import control, selected
from bot.ui.screen import Screen, confirmation, control_id
from bot.ui.screens.panel import (
    audit_screen,
    force_screen,
    panel_screen,
    question_screen,
    undo_screen,
)
from bot.ui.text import escape

_ACTIONS: dict[str, Callable[[Change, Person], None]] = {
    "pause": interventions.pause,
    "resume": interventions.resume,
    "cancel": interventions.cancel,
    "close": interventions.close_table,
    "release": interventions.release,
}


class Panel(Feature):
    @control("pod:panel")
    async def open_panel(self, interaction: Interaction, draft_id: int) -> None:
        await self._show(interaction, panel_screen(await controlled(interaction, draft_id)))

    @control("pod:audit")
    async def audit(self, interaction: Interaction, draft_id: int) -> None:
        await self._show(interaction, audit_screen(await controlled(interaction, draft_id)))

    @control("pod:ask")
    async def ask(self, interaction: Interaction, draft_id: int, action: str) -> None:
        draft = await controlled(interaction, draft_id)
        await self._show(interaction, question_screen(draft, action))

    @control("pod:do")
    async def do(self, interaction: Interaction, draft_id: int, action: str) -> None:
        await intervene(interaction, draft_id, _ACTIONS[action])

    @control("pod:clock")
    async def clock(self, interaction: Interaction, draft_id: int) -> None:
        seconds = read_clock(selected(interaction)[0])
        await intervene(interaction, draft_id, partial(interventions.set_clock, seconds=seconds))

    @control("pod:ask-force")
    async def ask_force(self, interaction: Interaction, draft_id: int) -> None:
        await self._show(interaction, force_screen(await controlled(interaction, draft_id)))

    @control("pod:force")
    async def force(self, interaction: Interaction, draft_id: int, turns: str) -> None:
        def force_those_turns(change: Change, by: Person) -> None:
            seats, asked = change.draft.seats, turns.split(".")
            interventions.force(change, by, lambda at: asked[at] == str(seats[at].turn))

        await intervene(interaction, draft_id, force_those_turns)

    @control("pod:ask-undo")
    async def ask_undo(self, interaction: Interaction, draft_id: int) -> None:
        draft = await controlled(interaction, draft_id)
        plan = await plan_undo(self.app.drafts.store, draft, None)
        await self._show(interaction, undo_screen(draft, plan))

    @control("pod:undo")
    async def undo(self, interaction: Interaction, draft_id: int, step: int, terms: str) -> None:
        rewind = partial(undo, self.app.drafts.store, first_step=step, terms=terms)
        await intervene(interaction, draft_id, rewind)

    @control("pod:ask-bot")
    async def ask_bot(self, interaction: Interaction, draft_id: int) -> None:
        draft, user_id = await controlled(interaction, draft_id), int(selected(interaction)[0])
        name = draft.names[_seat_still_held(draft.seat_of(user_id))]
        confirmed = control_id("pod", "bot", draft_id, user_id)
        question = f"Give the seat and cards of **{escape(name)}** to a bot?"
        await self._show(interaction, confirmation(question, "Seat a bot", confirmed))

    @control("pod:bot")
    async def seat_bot(self, interaction: Interaction, draft_id: int, user_id: int) -> None:
        def replace(change: Change, by: Person) -> None:
            at = _seat_still_held(change.draft.seat_of(user_id))
            interventions.replace(change, by, at, None)

        await intervene(interaction, draft_id, replace)

    async def _show(self, interaction: Interaction, screen: Screen) -> None:
        await self.app.stage.show(interaction, screen)


def _seat_still_held(at: int | None) -> int:
    if at is None:
        raise Refusal("That player has already left the draft.")
    return at


async def setup(bot: Bot) -> None:
    await bot.add_cog(Panel(bot))
