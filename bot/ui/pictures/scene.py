"""What a picture shows. A scene is built from a view, so it cannot hold a hidden card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.engine import Area, Card, Slot


@dataclass(frozen=True, slots=True)
class Mark:
    """How a card that the player is asked about stands out."""

    number: int | None = None  # The same as beside its name in the text and the menu.
    chosen: bool = False
    barred: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    """Areas from top to bottom, with players' names already filled in."""

    areas: Sequence[Area[Slot]] = ()
    marks: Mapping[int, Mark] = field(default_factory=dict)  # By `Slot.ref`.
    spotlight: Sequence[Card | None] = ()  # Drawn large, above the areas.

    def key(self) -> str:
        """Equal for scenes that look the same."""

        def face(card: Card | None) -> object:
            return card and (card.title, card.set_code, card.number, card.cost, card.foil)

        areas = [
            (
                (area.title, area.note, area.shape.value, area.rows, area.captions, area.marker),
                [slot and (face(slot.card), self.marks.get(slot.ref)) for slot in area.cards],
            )
            for area in self.areas
        ]
        return repr((areas, [face(card) for card in self.spotlight]))
