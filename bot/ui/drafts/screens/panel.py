"""The host's panel, and the questions that it asks before something cannot be taken back."""

from dataclasses import replace

from discord import SelectOption, ui

from bot.drafts.clock import USUAL_CLOCKS, describe_clock, read_clock
from bot.drafts.record import DraftView, Status
from bot.drafts.undo import Undo
from bot.engine import Refusal, count_of
from bot.engine.words import listed
from bot.ui.messages.screen import RED, Button, Menu, Option, Row, Screen, confirmation, control_id
from bot.ui.messages.text import escape, fit

_QUESTIONS = {
    "cancel": ("Cancel **{}** for everyone? It cannot be resumed.", "Cancel the draft"),
    "close": ("Close the table of **{}**? No more moves can be made.", "Close the table"),
    "release": ("Show everyone the pools, the decks and the whole log of **{}**?", "Release them"),
}


def panel_screen(draft: DraftView, remark: str = "") -> Screen:
    def route(verb: str, *arguments: object) -> str:
        return control_id("pod", verb, draft.id, *arguments)

    state = [f"**{escape(draft.title)}**", "paused" if draft.paused else draft.status]
    audit = Button("Audit", route("audit"))
    rows: list[Row] = [[audit]]
    if not draft.ended:
        state.append(describe_clock(draft.clock).lower())
        ending = "close" if draft.status is Status.OPEN else "cancel"
        clocks = [Option(describe_clock(read_clock(each)), each) for each in USUAL_CLOCKS]
        rows = [
            Menu("Change the clock…", route("clock"), clocks),
            [audit, Button(_QUESTIONS[ending][1], route("ask", ending), RED)],
        ]
    if draft.in_play:
        toggle = "resume" if draft.paused else "pause"
        rows[:0] = [
            [Button(toggle.title(), route("do", toggle)), Button("Replace", route("ask-replace"))],
            [
                Button("Undo", route("ask-undo"), RED),
                Button("Force moves", route("ask-force"), RED),
            ],
        ]
    elif draft.status is Status.LOBBY and draft.seats:
        rows[:0] = [
            [Button("Shuffle the seats", route("do", "shuffle"))],
            Menu("Remove someone…", route("remove"), _seat_options(draft)),
        ]
    return Screen(f"{escape(remark)}\n{' · '.join(state)}".strip(), rows=rows)


def replace_form(draft: DraftView) -> list[ui.Label[ui.Modal]]:
    options = [SelectOption(label=each.label, value=each.value) for each in _seat_options(draft)]
    seat: ui.Select[ui.Modal] = ui.Select(custom_id="seat", options=options)
    person: ui.UserSelect[ui.Modal] = ui.UserSelect(
        custom_id="substitute", min_values=0, required=False
    )
    return [
        ui.Label(text="The seat to hand over", component=seat),
        ui.Label(text="Who takes it", description="Leave it empty for a bot.", component=person),
    ]


def chosen_seat(draft: DraftView, value: str) -> int:
    """Refuses a seat that has changed hands since it was offered."""
    for at, option in enumerate(_seat_options(draft)):
        if option.value == value:
            return at
    raise Refusal("The seats have changed since, so nothing was done. Open /pod panel again.")


def _seat_options(draft: DraftView) -> list[Option]:
    return [
        Option(f"Seat {at + 1}: {seat.holder.name}", f"{at}.{seat.holder.id or 0}")
        for at, seat in enumerate(draft.seats)
    ]


def leading_back(question: Screen, draft_id: int) -> Screen:
    """The same question, with a Go back that returns to the panel."""
    [buttons] = question.rows
    assert not isinstance(buttons, Menu)
    back = buttons[-1]._replace(id=control_id("pod", "panel", draft_id))
    return replace(question, rows=[[*buttons[:-1], back]])


def question_screen(draft: DraftView, action: str) -> Screen:
    question, verb = _QUESTIONS[action]
    confirmed = control_id("pod", "do", draft.id, action)
    return confirmation(question.format(escape(draft.title)), verb, confirmed)


def last_person_screen(draft: DraftView, at: int) -> Screen:
    question = (
        f"{escape(draft.names[at])} is the last person in **{escape(draft.title)}**. "
        "With a bot in their seat it ends at once, and that cannot be undone."
    )
    confirmed = control_id("pod", "replace-last", draft.id, _seat_options(draft)[at].value)
    return confirmation(question, "Let bots finish it", confirmed)


def force_screen(draft: DraftView, only: int | None = None) -> Screen:
    """The button names each seat's turn, so that it can never force a later one."""
    waiting = [at for at in draft.public_view.waiting if only in (None, at)]
    turns = ".".join(str(seat.turn) if at in waiting else "" for at, seat in enumerate(draft.seats))
    names = escape(listed(draft.names[at] for at in waiting) or "nobody")
    question = f"**{escape(draft.title)}** is waiting for {names}. Move for them now?"
    return confirmation(question, "Force their moves", control_id("pod", "force", draft.id, turns))


def undo_screen(draft: DraftView, plan: Undo) -> Screen:
    lines = [f"Undo in **{escape(draft.title)}**? These moves would be taken back:"]
    lines += [
        f"- {escape(draft.names[seat])}: {count_of(moves, 'move')}"
        for seat, moves in sorted(plan.losses.items())
    ]
    if plan.rewinds_reveal:
        lines += ["", "⚠️ This rewinds a reveal: players have seen cards or bids that came after."]
    confirmed = control_id("pod", "undo", draft.id, plan.first_step, plan.terms)
    return confirmation("\n".join(lines), "Undo them", confirmed)


def audit_screen(draft: DraftView) -> Screen:
    lines = [f"<t:{round(each.at)}:f> {escape(each.read())}" for each in reversed(draft.notices)]
    body = fit(lines, 4000) or "Nobody has intervened."
    return Screen(title=f"{escape(draft.title)} · audit, newest first", body=body)
