"""Cards and areas as text, so that everything works without pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from bot.engine import Area, Card, Shape, Slot, View, count_of
from bot.engine.words import fill
from bot.ui.pictures.scene import Mark
from bot.ui.text import escape, fit

FACE_DOWN = "Face-down card"
_AREA_TEXT = 500
_LATEST_LINES = 5


def card_name(card: Card | None) -> str:
    return FACE_DOWN if card is None else card.title + " ✦ foil" * card.foil


def card_facts(card: Card | None) -> str:
    """Cost, faction and type, less whatever the name has already said."""
    if card and "facts" in card.details:  # Its game weighs a card by something else.
        return card.details["facts"]
    if card is None or all(str(f) in card.name for f in (card.cost, card.faction, card.type)):
        return ""
    cost = "" if card.cost is None else f"Cost {card.cost}"
    return " · ".join(filter(None, (cost, card.faction, card.type)))


def card_line(number: int, card: Card | None, remark: str = "", *, brief: bool = False) -> str:
    """Beside a picture, the line is `brief`: just the cost, so that it fits a phone's width."""
    facts = card_facts(card)
    if brief:
        facts = facts.partition(" · ")[0] if card and card.cost is not None else ""
    facts = " · ".join(filter(None, (facts, remark)))
    return f"`#{number}` **{escape(card_name(card))}**" + (f" · {escape(facts)}" if facts else "")


def card_in_full(card: Card | None) -> str:
    if card is None:
        return f"**{FACE_DOWN}**"
    rarity = card.rarity or ""
    number = f"{rarity[:1].upper()}{card.number}" if card.number else ""
    printing = " · ".join(filter(None, (rarity.title(), f"{card.set_code} {number}".strip())))
    lines = [
        f"**{escape(card_name(card))}**",
        escape(card_facts(card)),
        f"*{escape('. '.join(card.traits))}.*" if card.traits else "",
        escape(card.stats),
        escape(card.text),
        escape(printing) if card.number or rarity else "",
    ]
    return "\n".join(filter(None, lines))


def named(areas: Sequence[Area[Slot]], names: Sequence[str]) -> list[Area[Slot]]:
    """The areas with players' names filled in."""
    return [
        replace(
            area,
            title=fill(area.title, names),
            note=fill(area.note, names),
            captions=[fill(caption, names) for caption in area.captions],
        )
        for area in areas
    ]


def area_fields(areas: Sequence[Area[Slot]], marks: Mapping[int, Mark]) -> list[tuple[str, str]]:
    """A field for each area, except that piles share one."""
    fields = [
        (escape(_heading(area)), _area_text(area, marks))
        for area in areas
        if area.shape is not Shape.PILE
    ]
    piles = [_pile_text(area) for area in areas if area.shape is Shape.PILE]
    return [*fields, ("Piles", fit(piles, _AREA_TEXT, " · "))]


def page_text(page: Area[Slot], marks: Mapping[int, Mark], *, brief: bool) -> str:
    """A line for each card on offer. Those that cannot be chosen share the last."""
    cards = [(marks[slot.ref], slot.card) for slot in page.cards if slot]
    lines = [card_line(m.number or 0, card, brief=brief) for m, card in cards if not m.barred]
    if barred := [f"`#{m.number}` {escape(card_name(card))}" for m, card in cards if m.barred]:
        lines.append(f"🔒 Out of reach: {fit(barred, 150 if brief else 1000, ', ')}")
    return fit([f"**{escape(_heading(page))}**", *lines], 3000)


def latest(view: View, names: Sequence[str], most: int = _LATEST_LINES) -> tuple[str, str]:
    return "Latest", "\n".join(fit([escape(line.read(names))], 400) for line in view.news[-most:])


def _heading(area: Area[Slot]) -> str:
    return " · ".join(filter(None, (area.title, area.note))) or "Table"


def _pile_text(area: Area[Slot]) -> str:
    top = area.cards[-1] if area.cards else None
    remarks = [area.note, *area.captions[-1:], top.card.title if top and top.card else ""]
    detail = ", ".join(filter(None, remarks))
    return escape(f"{area.title} ({len(area.cards)}{'; ' * bool(detail)}{detail})")


def _area_text(area: Area[Slot], marks: Mapping[int, Mark]) -> str:
    if not any(area.cards):
        return "Empty"

    def words(at: int, slot: Slot | None, *, captioned: bool = True) -> str:
        mark = marks.get(slot.ref) if slot else None
        parts = [
            "▶" if area.marker == at else "",
            f"`#{mark.number}`" if mark and mark.number else "",
            escape(card_name(slot.card)) if slot else "–",
            f"({escape(area.captions[at])})"
            if captioned and any(area.captions[at : at + 1])
            else "",
        ]
        return " ".join(filter(None, parts))

    captions = list(filter(None, area.captions))
    if not area.rows and len(set(captions)) < len(captions):
        groups: dict[str, list[str]] = {}
        for at, (slot, caption) in enumerate(zip_longest(area.cards, area.captions)):
            groups.setdefault(caption or "Others", []).append(words(at, slot, captioned=False))
        return fit((f"{escape(name)}: {', '.join(cards)}" for name, cards in groups.items()), 1024)
    cells = [words(at, slot) for at, slot in enumerate(area.cards)]
    if not area.rows:
        return fit(_counting_backs(cells), _AREA_TEXT, ", ")
    remaining = iter(cells)
    lines = [", ".join(next(remaining, "–") for _ in range(length)) for length in area.rows]
    return fit(lines, 1024)


def _counting_backs(cells: list[str]) -> list[str]:
    merged = []
    for cell, run in groupby(cells):
        same = list(run)
        merged += [count_of(len(same), "face-down card")] if cell == FACE_DOWN else same
    return merged
