"""A card as text, so that everything works without pictures."""

from functools import lru_cache

from bot.engine.cards import Card, Cost
from bot.ui.messages.text import escape

FACE_DOWN = "Face-down card"


def card_name(card: Card | None) -> str:
    return FACE_DOWN if card is None else card.title + " ✦ foil" * card.foil


def card_facts(card: Card | None) -> str:
    """Cost, faction and type, less whatever the name has already said."""
    if card and "facts" in card.details:  # Its game weighs a card by something else.
        return card.details["facts"]
    return _facts(card.name, card.cost, card.faction, card.type) if card else ""


@lru_cache(maxsize=4096)  # Every menu has them for each of its cards.
def _facts(name: str, cost: Cost, faction: str, kind: str) -> str:
    if all(str(fact) in name for fact in (cost, faction, kind)):
        return ""
    return _dotted("" if cost is None else f"Cost {cost}", faction, kind)


def card_line(card: Card | None, number: int | None = None, *, brief: bool = False) -> str:
    """Beside a picture, the line is `brief`, to fit a phone: the cost, or failing that the type."""
    facts = card_facts(card)
    if brief and card and facts:
        facts = card.type if card.cost is None else facts.partition(" · ")[0]
    name = f"{tag(number)}**{escape(card_name(card))}**"
    return f"{name} · {escape(facts)}" if facts else name


def card_in_full(card: Card | None) -> str:
    """Its name, a line of facts and its text: compact, since a whole pack may be shown so."""
    if card is None:
        return f"**{FACE_DOWN}**"
    rarity = card.rarity or ""
    number = f"{rarity[:1].upper()}{card.number}" if card.number else ""
    printing = _dotted(rarity.title(), f"{card.set_code} {number}".strip())
    printing = escape(printing) if card.number or rarity else ""
    lines = [f"**{escape(card_name(card))}**"]
    if card.faces:
        lines.append(_dotted(escape(card_facts(card.model_copy(update={"type": ""}))), printing))
        for face in card.faces:
            heading = _dotted(f"▸ **{escape(face.name)}**", escape(face.type), _particulars(face))
            lines += [heading, escape(face.text)]
    else:
        facts = _dotted(escape(card_facts(card)), _particulars(card), printing)
        lines += [facts, escape(card.text)]
    return "\n".join(filter(None, lines))


def _particulars(card: Card) -> str:
    traits = f"*{escape('. '.join(card.traits))}.*" if card.traits else ""
    said = card.stats in card.details.get("facts", "")
    return _dotted(traits, "" if said else escape(card.stats))


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def tag(number: int | None) -> str:
    """The number that a card has in the picture and the menu. It stays on its card's line."""
    return f"`#{number}`\xa0" if number else ""
