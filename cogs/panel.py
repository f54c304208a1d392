"""The buttons of the host's panel."""

from functools import partial

from discord import Interaction

from bot.drafts import interventions
from bot.drafts.clock import read_clock
from bot.drafts.undo import plan_undo, undo
from bot.ui.commands import Feature, on_private_message
from bot.ui.drafts.host_actions import (
    Action,
    ask,
    at_seat,
    chosen_substitute,
    controlled,
    intervene,
)
from bot.ui.drafts.screens import panel
from bot.ui.messages.router import control, open_modal, selected, submitted
from bot.ui.messages.screen import control_id

_ACTIONS: dict[str, Action] = {
    "pause": interventions.pause,
    "resume": interventions.resume,
    "shuffle": interventions.shuffle_seats,
    "cancel": interventions.cancel,
    "close": interventions.close_table,
    "release": interventions.release,
}


class Panel(Feature):
    @control("pod:panel")
    async def open_panel(self, interaction: Interaction, draft_id: int) -> None:
        screen = panel.panel_screen((await controlled(interaction, draft_id)).view())
        await self.app.sender.show(interaction, screen, replace=on_private_message(interaction))

    @control("pod:audit")
    async def audit(self, interaction: Interaction, draft_id: int) -> None:
        screen = panel.audit_screen((await controlled(interaction, draft_id)).view())
        await self.app.sender.show(interaction, screen)

    @control("pod:ask")
    async def ask_first(self, interaction: Interaction, draft_id: int, action: str) -> None:
        draft = await controlled(interaction, draft_id)
        await ask(interaction, draft_id, panel.question_screen(draft.view(), action))

    @control("pod:do")
    async def do(self, interaction: Interaction, draft_id: int, action: str) -> None:
        await intervene(interaction, draft_id, _ACTIONS[action])

    @control("pod:clock")
    async def clock(self, interaction: Interaction, draft_id: int) -> None:
        seconds = read_clock(selected(interaction)[0])
        await intervene(interaction, draft_id, partial(interventions.set_clock, seconds=seconds))

    @control("pod:ask-force")
    async def ask_force(self, interaction: Interaction, draft_id: int) -> None:
        draft = await controlled(interaction, draft_id)
        await ask(interaction, draft_id, panel.force_screen(draft.view()))

    @control("pod:force")
    async def force(self, interaction: Interaction, draft_id: int, turns: str) -> None:
        force = partial(interventions.force_turns, turns=turns.split("."))
        await intervene(interaction, draft_id, force)

    @control("pod:ask-undo")
    async def ask_undo(self, interaction: Interaction, draft_id: int) -> None:
        draft = await controlled(interaction, draft_id)
        plan = await plan_undo(self.app.drafts.store, draft, None)
        await ask(interaction, draft_id, panel.undo_screen(draft.view(), plan))

    @control("pod:undo")
    async def undo(self, interaction: Interaction, draft_id: int, step: int, terms: str) -> None:
        rewind = partial(undo, self.app.drafts.store, first_step=step, terms=terms)
        await intervene(interaction, draft_id, rewind)

    @control("pod:ask-replace")
    async def ask_replace(self, interaction: Interaction, draft_id: int) -> None:
        fields = panel.replace_form((await controlled(interaction, draft_id)).view())
        action = control_id("pod", "replace", draft_id)
        await open_modal(interaction, "Replace a player", action, *fields)

    @control("pod:replace")
    async def replace(self, interaction: Interaction, draft_id: int) -> None:
        draft, answers = await controlled(interaction, draft_id), submitted(interaction)
        chosen, [seat] = answers.get("substitute"), answers["seat"]
        person = await chosen_substitute(interaction, draft, int(chosen[0])) if chosen else None
        hand_over = at_seat(panel.chosen_seat, seat, interventions.replace, person)
        await intervene(interaction, draft_id, hand_over)

    @control("pod:replace-last")
    async def replace_last(self, interaction: Interaction, draft_id: int, seat: str) -> None:
        leave_to_bots = partial(interventions.replace, person=None, may_end=True)
        await intervene(interaction, draft_id, at_seat(panel.chosen_seat, seat, leave_to_bots))

    @control("pod:remove")
    async def remove(self, interaction: Interaction, draft_id: int) -> None:
        remove = at_seat(panel.chosen_seat, selected(interaction)[0], interventions.remove)
        await intervene(interaction, draft_id, remove)
