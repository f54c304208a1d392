"""The host's panel, and the questions that it asks before something cannot be taken back."""

from bot.drafts.clock import USUAL_CLOCKS, describe_clock, read_clock
from bot.drafts.draft import Draft, Status
from bot.drafts.undo import Undo
from bot.engine import count_of
from bot.engine.words import listed
from bot.ui.screen import RED, Button, Menu, Option, Screen, confirmation, control_id
from bot.ui.text import escape, fit

QUESTIONS = {
    "cancel": ("Cancel **{}** for everyone? It cannot be resumed.", "Cancel the draft"),
    "close": ("Close the table of **{}**? No more moves can be made.", "Close the table"),
    "release": ("Show everyone the pools and the whole log of **{}**?", "Release them"),
}


def panel_screen(draft: Draft, remark: str = "") -> Screen:
    def route(verb: str, *arguments: object) -> str:
        return control_id("pod", verb, draft.id, *arguments)

    state = "paused" if draft.paused else draft.status
    screen = Screen(f"{escape(remark)}\n**{escape(draft.title)}** · {state}".strip())
    audit = Button("Audit", route("audit"))
    if not draft.in_play:
        screen.rows = [
            [audit] + [Button("Cancel", route("ask", "cancel"), RED)] * (not draft.ended)
        ]
        return screen
    screen.content += f" · {describe_clock(draft.clock).lower()}"
    screen.content += "\n-# To seat a person as a substitute, use `/pod replace`."
    toggle = "resume" if draft.paused else "pause"
    ending = "close" if draft.status is Status.OPEN else "cancel"
    people = [Option(s.holder.name, str(s.holder.id)) for s in draft.seats if s.holder.id]
    clocks = [Option(describe_clock(read_clock(each)), each) for each in USUAL_CLOCKS]
    screen.rows = [
        [
            Button(toggle.title(), route("do", toggle)),
            Button("Undo", route("ask-undo"), RED),
            Button("Force moves", route("ask-force"), RED),
            audit,
            Button(QUESTIONS[ending][1], route("ask", ending), RED),
        ],
        Menu("Change the clock…", route("clock"), clocks),
        Menu("Replace a player with a bot…", route("ask-bot"), people) if people else [],
    ]
    return screen


def question_screen(draft: Draft, action: str) -> Screen:
    question, verb = QUESTIONS[action]
    confirmed = control_id("pod", "do", draft.id, action)
    return confirmation(question.format(escape(draft.title)), verb, confirmed)


def force_screen(draft: Draft) -> Screen:
    """The button names each seat's turn, so that it can never force a later one."""
    waiting = draft.game.waiting
    turns = ".".join(str(seat.turn) if at in waiting else "" for at, seat in enumerate(draft.seats))
    names = escape(listed(draft.names[at] for at in waiting) or "nobody")
    question = f"**{escape(draft.title)}** is waiting for {names}. Move for them now?"
    return confirmation(question, "Force their moves", control_id("pod", "force", draft.id, turns))


def undo_screen(draft: Draft, plan: Undo) -> Screen:
    lines = [f"Undo in **{escape(draft.title)}**? These moves would be taken back:"]
    lines += [
        f"- {escape(draft.names[seat])}: {count_of(moves, 'move')}"
        for seat, moves in sorted(plan.losses.items())
    ]
    if plan.rewinds_reveal:
        lines.append("⚠️ This rewinds a reveal: players have seen cards or bids that came after.")
    confirmed = control_id("pod", "undo", draft.id, plan.first_step, plan.terms)
    return confirmation("\n".join(lines), "Undo them", confirmed)


def audit_screen(draft: Draft) -> Screen:
    lines = [f"<t:{round(each.at)}:f> {escape(each.read())}" for each in reversed(draft.notices)]
    body = fit(lines, 4000) or "Nobody has intervened."
    return Screen(title=f"{escape(draft.title)} · audit, newest first", body=body)
