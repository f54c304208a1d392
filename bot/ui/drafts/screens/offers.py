"""What a private view shows above its controls: the cards on offer, or the choice to confirm."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from itertools import islice

from bot.engine import Act, Area, Bids, Pick, Shape, Slot, Wording
from bot.engine.values import value
from bot.engine.view import SpreadSlots, each_face
from bot.engine.words import fill
from bot.games import is_symbol
from bot.ui.cards.card_text import card_in_full, card_line, tag
from bot.ui.drafts.screens.areas import area_fields, map_numbers
from bot.ui.drafts.screens.controls import Controls
from bot.ui.drafts.screens.piles_and_bids import SplitControls
from bot.ui.messages.paging import CARDS_A_PAGE
from bot.ui.messages.text import clip, escape, fit
from bot.ui.pictures.scene import Mark, Scene

_MOST_IN_SPOTLIGHT = 4


@value
class OnShow:
    """The areas that a private view shows, with the offered cards numbered."""

    areas: Sequence[Area[Slot]]
    marks: Mapping[int, Mark] = field(default_factory=dict)
    page: Area[Slot] | None = None  # The one of `areas` that is a page of the card menu.
    offered: Sequence[Area[Slot]] = ()  # What Read all reads.

    @property
    def scene(self) -> Scene | None:
        drawn = [area for area in self.areas if area is not self.page or area.cards]
        worth_it = any(area.worth_a_picture and any(area.cards) for area in drawn)
        return Scene(drawn, self.marks) if worth_it else None

    @property
    def readable(self) -> bool:
        """A symbol card is all in its name."""
        firsts = (card for area in self.offered for card in islice(each_face(area.cards), 1))
        return not all(map(is_symbol, firsts))

    def fields(self) -> list[tuple[str, str]]:
        """Everything but the page and its map, in words."""
        left_out = [self.page, *self._maps_of_page]
        worded = [area for area in self.areas if not any(area is each for each in left_out)]
        return area_fields(worded, self.marks)

    def map_fields(self) -> list[tuple[str, str]]:
        """Where the page's cards lie, which a pick can be made without."""
        return area_fields(self._maps_of_page, self.marks)

    @property
    def _maps_of_page(self) -> list[Area[Slot]]:
        return [area for area in self.areas if self.page and area.shape is Shape.MAP]

    def fields_beside_picture(self, described: Sequence[Area[Slot]]) -> list[tuple[str, str]]:
        """Only what neither a small picture, nor a menu, nor the text above them tells."""
        unnamed = self.offered if self.readable and not self.marks else ()
        worded = [
            area
            for area in self.areas
            if not any(area is each for each in (self.page, *described))
            and (area.wording is Wording.LINES or any(area is each for each in unnamed))
        ]
        return area_fields(worded, self.marks)


def table_on_show(areas: Sequence[Area[Slot]]) -> OnShow:
    return OnShow([_first_page(area) for area in areas], map_numbers(areas))


def offer_on_show(controls: Controls, areas: Sequence[Area[Slot]]) -> OnShow:
    offer = controls.offer
    if isinstance(controls, SplitControls):
        numbers = {slot.ref: Mark(at + 1) for at, slot in enumerate(controls.cards)}
        return OnShow(controls.piles, numbers, offered=controls.piles)
    if not isinstance(offer, Pick | Bids) or not offer.cards:
        areas = [_first_page(area) for area in areas]
        return OnShow(areas, offered=_offered(controls, areas) if controls.prompt.blocking else ())
    listed, number, pages = controls.page
    slots = [offer.cards[at] for at in listed]
    barred = offer.barred if isinstance(offer, Pick) else ()
    marks = {
        slot.ref: Mark(at + 1, barred=bool(barred and barred[at]))
        for at, slot in zip(listed, slots, strict=True)
    }
    plain = next((area for area in areas if _is_plain_row_of(area, offer.cards)), None)
    others = [_first_page(area) for area in areas if area is not plain]
    if not plain and _lie_in(areas, offer.cards):  # The cards are numbered where they lie.
        return OnShow(others, marks, offered=_offered(controls, others))
    # A plain row of the offered cards is replaced by one page of them, in the menu's order.
    row = plain or Area(fill(offer.label, controls.names), ())
    page = replace(
        row, cards=slots, note=f"page {number + 1} of {pages}" if pages > 1 else row.note
    )
    place = areas.index(plain) if plain else 0
    return OnShow([*others[:place], page, *others[place:]], marks, page, [page])


def choice_on_show(controls: Controls, areas: Sequence[Area[Slot]]) -> tuple[str, Scene | None]:
    """Only what is about to be confirmed, so that it and the green button share a phone screen."""
    offer, picks = controls.offer, controls.focus.shown.picks
    assert offer is not None
    if isinstance(offer, Pick):
        chosen: list[tuple[Slot, int | None]] = [(offer.cards[at], at + 1) for at in picks]
        opening = [f"🔒 {escape(offer.barred[at])}" for at in picks if at not in offer.allowed]
    else:
        chosen = [(slot, None) for slot in offer.cards]
        question = offer.confirm if isinstance(offer, Act) else ""
        opening = [f"**{escape(fill(question, controls.names) or f'{controls.verb}?')}**"]
    cards = [slot.card for slot, _ in chosen]
    scene: Scene | None
    if all(cards) and 0 < len(cards) <= (_MOST_IN_SPOTLIGHT if isinstance(offer, Pick) else 1):
        texts = (tag(number) + card_in_full(slot.card) for slot, number in chosen)
        paragraphs = [clip(text, 4000 // len(cards)) for text in texts]
        scene = Scene(spotlight=cards)
    else:
        paragraphs = [fit((card_line(slot.card, number) for slot, number in chosen), 2000)]
        marks = {slot.ref: Mark(chosen=True) for slot, _ in chosen}
        scene = Scene(areas, marks) if chosen and areas else None
    return "\n\n".join([*opening, *paragraphs]).strip(), scene


def _offered(controls: Controls, areas: Sequence[Area[Slot]]) -> list[Area[Slot]]:
    """The rows, piles or hands that the offers name. If they name none, all that is face up."""
    named = {slot.ref for offer in controls.prompt.offers for slot in offer.cards}
    face_up = [area for area in areas if any(each_face(area.cards))]
    return [area for area in face_up if named & _refs(area.cards)] or face_up


def _first_page(area: Area[Slot]) -> Area[Slot]:
    """A whole list is shown by its first page."""
    if not isinstance(area.cards, SpreadSlots):
        return area
    shown = [area.cards[at] for at in range(min(len(area.cards), CARDS_A_PAGE))]
    cut = len(shown) < len(area.cards)
    note = f"the first {CARDS_A_PAGE} of {len(area.cards)}" if cut else area.note
    return replace(area, cards=shown, note=note)


def _is_plain_row_of(area: Area[Slot], cards: Sequence[Slot]) -> bool:
    plain = area.shape is Shape.ROW and not area.captions and area.marker is None
    if isinstance(cards, SpreadSlots):
        return plain and area.cards == cards
    return plain and _refs(area.cards) == _refs(cards)


def _lie_in(areas: Sequence[Area[Slot]], cards: Sequence[Slot]) -> bool:
    if isinstance(cards, SpreadSlots):
        return False
    offered = _refs(cards)
    return any(offered & _refs(area.cards) for area in areas)


def _refs(slots: Sequence[Slot | None]) -> set[int]:
    return {slot.ref for slot in slots if slot}
