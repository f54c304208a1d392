"""A player's private view: their cards as a picture and as text, with the controls."""

from collections.abc import Sequence
from dataclasses import replace

from bot.decks.exports import pool_files
from bot.drafts.draft import Draft, Status
from bot.engine import Act, Area, Pick, Shape, Slot, View, count_of
from bot.engine.words import fill
from bot.storage.profiles import PersonProfile
from bot.ui.pictures.scene import Mark, Scene
from bot.ui.screen import ATTENTION, BLUE, ENDED, Button, Screen, control_id
from bot.ui.screens.board import cancelled_screen, read_button, seat_line
from bot.ui.screens.cards import area_fields, card_in_full, card_line, latest, named, page_text
from bot.ui.screens.controls import Controls
from bot.ui.screens.lobby import seated_screen
from bot.ui.screens.pool import pool_summary
from bot.ui.text import clip, countdown, escape, fit

_MOST_IN_SPOTLIGHT = 4


def private_screen(draft: Draft, user_id: int, profile: PersonProfile) -> Screen:
    at = draft.seat_of(user_id)
    if at is None:
        return Screen(f"You are no longer in **{escape(draft.title)}**.")
    if draft.status is Status.LOBBY:
        return seated_screen(draft)
    if draft.status is Status.CANCELLED:
        return cancelled_screen(draft)
    view = draft.game.view(at)
    screen = _final(draft, view) if draft.ended else _playing(draft, view, at, profile)
    if draft.game.over and (pool := [card for card in view.pool if card]):
        screen.files = files = pool_files(pool, draft.game.origin)
        if not draft.ended and len(files) > 1:  # Every move at an open table sends them again.
            screen.files, screen.footer = files[:1], "My pool has files for playing online."
    if not profile.pictures:
        screen.scene = None
    return screen


def _final(draft: Draft, view: View) -> Screen:
    game = draft.game
    areas = named(view.areas, draft.names)
    buttons = _reading_buttons(draft, view)
    if game.format.deck_minimum(game.options, game.origin) is not None and view.pool:
        buttons.insert(0, Button("Build deck", control_id("deck", "open", draft.id), BLUE))
    scores = [seat_line(draft, view, at) for at in game.seats] if view.points else []
    summary = area_fields(areas, {}) if scores else pool_summary(view.pool)
    return Screen(
        content=f"**{escape(draft.title)}** is finished. Your pool is attached.",
        title=escape(fill(view.headline, draft.names))
        if scores
        else f"Your pool: {count_of(len(view.pool), 'card')}",
        body="\n".join(scores),
        fields=[*summary, latest(view, draft.names, 2)],
        colour=ENDED,
        rows=[buttons],
        scene=Scene(areas) if view.points and areas else None,
    )


def _playing(draft: Draft, view: View, at: int, profile: PersonProfile) -> Screen:
    seat, names = draft.seats[at], draft.names
    areas = named(view.areas, names)
    extras = _reading_buttons(draft, view)
    if seat.autopilot:
        extras.insert(
            0, Button("Take back my seat", control_id("draft", "back-in", draft.id), BLUE)
        )
    screen = Screen(
        content=f"**{escape(draft.title)}** · {_state(draft, view, at)}",
        title=escape(fill(view.headline, names)),
        rows=[extras],
    )
    confirming = False
    if view.prompt and not draft.paused:
        controls = Controls(draft.id, seat.token, view.prompt, seat.focus, names, profile.one_tap)
        screen.rows = controls.rows(extras)
        screen.colour = ATTENTION if view.prompt.blocking else screen.colour
        if confirming := controls.choosing:
            _show_choice(screen, controls, areas)
        else:
            _show_offer(screen, controls, areas, brief=profile.pictures)
        if seat.deadline is not None:
            screen.body += f"\n\nTime runs out {countdown(seat.deadline)}."
    else:
        _show_areas(screen, areas, {})
    if view.points:
        scores = (f"{name} {points}" for name, points in zip(names, view.points, strict=True))
        screen.fields.append(("Points", escape(" · ".join(scores))))
    if not confirming:
        screen.fields.append(latest(view, names, 3))
    if draft.notices and draft.notices[-1].step == draft.step:
        screen.fields.append(("Notice", escape(draft.notices[-1].read())))
    return screen


def _state(draft: Draft, view: View, at: int) -> str:
    seat = draft.seats[at]
    if draft.paused:
        return "Paused."
    if seat.autopilot:
        return "A bot is playing for you."
    ask = escape(fill(view.prompt.text, draft.names).partition("\n")[0]) if view.prompt else ""
    if view.prompt and view.prompt.blocking:
        call = "Reminder: it is your turn." if seat.reminded else "Your turn."
        return f"{call} {ask}"
    state = "Waiting for the others." if view.waiting else ""
    return f"{state} {ask}".strip()


def _reading_buttons(draft: Draft, view: View) -> list[Button]:
    buttons = []
    if view.pool:
        buttons.append(Button("My pool", control_id("cards", "open", draft.id, "pool")))
    if view.prompt:  # A card menu already shows any of its cards in full.
        areas = () if any(isinstance(o, Pick) for o in view.prompt.offers) else view.areas
    else:
        areas = draft.game.view(None).areas if draft.in_play else ()
    return buttons + read_button(draft, areas)


def _show_areas(screen: Screen, areas: Sequence[Area[Slot]], marks: dict[int, Mark]) -> None:
    screen.fields += area_fields(areas, marks)
    screen.scene = Scene(areas, marks) if any(any(area.cards) for area in areas) else None


def _show_offer(
    screen: Screen, controls: Controls, areas: Sequence[Area[Slot]], *, brief: bool
) -> None:
    offer = controls.offer
    ask, _, explanation = fill(controls.prompt.text, controls.names).partition("\n")
    # On a phone the cards push the prompt off the top, so it is repeated above the controls.
    screen.footer = ask if controls.prompt.blocking else ""
    screen.body = escape(explanation)
    if not isinstance(offer, Pick) or not offer.cards:
        _show_areas(screen, areas, {})
        return
    marks = _marks(controls, offer)
    offered = {slot.ref for slot in offer.cards}
    plain = next((area for area in areas if _is_plain_row_of(area, offered)), None)
    others = [area for area in areas if area is not plain]
    _show_areas(screen, others, marks)
    if not plain and offered & {slot.ref for area in areas for slot in area.cards if slot}:
        return  # The cards are numbered where they lie.
    # A plain row of the offered cards gives way to one page of them, in the menu's order.
    row = plain or Area(fill(offer.label, controls.names), ())
    listed, number, pages = controls.page
    note = f"page {number + 1} of {pages}" if pages > 1 else row.note
    page = replace(row, cards=[offer.cards[at] for at in listed], note=note)
    place = areas.index(plain) if plain else 0
    screen.scene = Scene([*others[:place], page, *others[place:]], marks)
    screen.body = f"{screen.body}\n\n{page_text(page, marks, brief=brief)}".strip()


def _show_choice(screen: Screen, controls: Controls, areas: Sequence[Area[Slot]]) -> None:
    """Only what is about to be confirmed, so that it and the green button share a phone screen."""
    offer, picks = controls.offer, controls.focus.picks
    assert offer is not None
    if isinstance(offer, Pick):
        chosen: list[tuple[Slot, int | None]] = [(offer.cards[at], at + 1) for at in picks]
        opening = [f"🔒 {escape(offer.barred[at])}" for at in picks if at not in offer.allowed]
    else:
        chosen = [(slot, None) for slot in offer.cards]
        question = offer.confirm if isinstance(offer, Act) else ""
        opening = [f"**{escape(fill(question, controls.names) or f'{controls.verb}?')}**"]
    cards = [slot.card for slot, _ in chosen]
    if all(cards) and 0 < len(cards) <= (_MOST_IN_SPOTLIGHT if isinstance(offer, Pick) else 1):
        paragraphs = [clip(card_in_full(card), 3000 // len(cards)) for card in cards]
        screen.scene = Scene(spotlight=cards)
    else:
        paragraphs = [fit((card_line(slot.card, number) for slot, number in chosen), 2000)]
        marks = {slot.ref: Mark(chosen=True) for slot, _ in chosen}
        screen.scene = Scene(areas, marks) if chosen and areas else None
    screen.body = "\n\n".join([*opening, *paragraphs]).strip()


def _marks(controls: Controls, offer: Pick[Slot]) -> dict[int, Mark]:
    return {
        offer.cards[at].ref: Mark(at + 1, barred=bool(offer.barred and offer.barred[at]))
        for at in controls.page.items
    }


def _is_plain_row_of(area: Area[Slot], refs: set[int]) -> bool:
    plain = area.shape is Shape.ROW and not area.captions and area.marker is None
    return plain and {slot.ref for slot in area.cards if slot} == refs
