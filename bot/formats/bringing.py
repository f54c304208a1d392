"""The stage before a draft in which every player privately hands in cards of their own."""

from abc import ABC, abstractmethod

from pydantic import BaseModel

from bot.engine import Act, Bring, Card, Decision, Offer, Pick, Prompt, Refusal, Table, only
from bot.engine.words import count_of

_PACE = 8  # Finding or typing a list takes far longer than a pick.
_MOST_TAKEN_BACK = 1000  # Such cards stay in the draft's record, which must not grow for ever.


def brought_by(seat: int) -> str:
    return f"brought.{seat}"


class TakesCards(ABC):
    """A format with this stage."""

    @abstractmethod
    def objection(self, card: Card) -> str:
        """Why nobody may bring this card, as a heading for all such cards, or ""."""


class Bringing(BaseModel):
    size: int
    distinct: bool
    # For each seat that is still choosing, `size` random cards to make up whatever it lacks.
    spares: dict[int, list[Card]]

    @property
    def complete(self) -> bool:
        return not self.spares

    def status(self, seat: int) -> str:
        return "choosing" if seat in self.spares else "ready"

    def prompt(self, table: Table, seat: int, verb: str, noun: str) -> Prompt | None:
        """`verb` hands the cards in, and names that move in the log."""
        if seat not in self.spares:
            return None
        held, kind = table[brought_by(seat)], verb.lower()
        room = self.size - len(held)
        add = Bring("bring", f"Add {noun}s", held, room=room, distinct=self.distinct)
        offers: list[Offer]
        if not held:
            wanted = count_of(room, f"different {noun}" if self.distinct else noun)
            text = f"{verb} {wanted}.\nPress {add.label} to paste or upload a list, or to search."
            offers = [add, Act(kind, f"{verb} {room} at random")]
        elif room:
            text = f"You have {len(held)} of {self.size}. Add {count_of(room, f'more {noun}')}."
            question = f"Add {count_of(room, f'random {noun}')} to yours, and {kind} them?"
            offers = [add, Act(kind, f"Fill at random and {kind}", confirm=question)]
        else:
            text = f"You have all {self.size}. {verb} them when you are happy with them."
            offers = [Act(kind, f"{verb} these {self.size}")]
        if held:
            question = f"Take back all your {noun}s?"
            offers += [
                Pick("take-back", "Remove", held, optional=True),
                Act("clear", "Start again", optional=True, confirm=question, destructive=True),
            ]
        return Prompt(text, offers, pace=_PACE, always_ask=True)

    def apply(self, rules: TakesCards, table: Table, seat: int, move: Decision) -> None:
        zone, taken_back = brought_by(seat), f"taken-back.{seat}"
        held = [table.cards[card].title for card in table[zone]]
        if move.kind == "bring":
            if len(table[taken_back]) >= _MOST_TAKEN_BACK:
                raise Refusal("You have changed your cards too often. Fill the rest at random.")
            for card in move.brought:
                if objection := rules.objection(card):
                    raise Refusal(f"{objection}: {card.title}.")
                if self.distinct and card.title in held:
                    raise Refusal(f"You may bring only one {card.title}.")
                held.append(card.title)
            table.add(move.brought, zone, only(seat))
        elif move.kind in ("take-back", "clear"):
            table.move(move.cards or table[zone], taken_back, only(seat))
        else:
            spares = [c for c in self.spares.pop(seat) if not (self.distinct and c.title in held)]
            table.add(spares[: self.size - len(held)], zone, only(seat))
