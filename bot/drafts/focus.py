"""A move in the making, and how each tap changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.engine import Act, Bids, Move, Number, Pick, Prompt, Refusal, Split
from bot.engine.prompts import decide
from bot.engine.values import value


@value
class Focus:
    """What a player is looking at and has chosen, but not yet confirmed."""

    offer: int | None = None
    page: int = 0
    picks: tuple[int, ...] = ()
    number: int | None = None
    looking_at: int | None = None  # Reached by Previous or Next, so a timeout never plays it.
    read_all: bool | None = None  # None follows the player's preference.
    part: int = 0  # Of Read all, where one message cannot hold it.
    filter: tuple[str, ...] = ()  # Terms such as "cost:2". `page` counts the cards that match.
    amounts: tuple[int, ...] = ()  # Bids, by card.
    step: int | None = None  # What a tap adds to a bid, where 0 erases it. None is the usual.

    @property
    def shown(self) -> "Focus":
        """The choice that the green button confirms."""
        if self.looking_at is None:
            return self
        return replace(self, picks=(self.looking_at,), looking_at=None)

    def move(self, prompt: Prompt[Any]) -> Move | None:
        """The chosen move, once it is whole and legal."""
        if self.offer is None or not 0 <= self.offer < len(prompt.offers):
            return None
        offer = prompt.offers[self.offer]
        if isinstance(offer, Pick):
            whole = (
                len(set(self.picks).intersection(offer.allowed)) == len(self.picks) == offer.count
            )
        elif isinstance(offer, Number):
            whole = self.number is not None and offer.low <= self.number <= offer.high
        else:
            whole = isinstance(offer, Act | Split | Bids)
        return Move(self.offer, self.picks, self.number, amounts=self.amounts) if whole else None

    def with_cards(self, prompt: Prompt, at: int, picks: Sequence[int], page_size: int) -> "Focus":
        """`picks` replace those on their own page. Those on other pages stay while they fit."""
        offer = prompt.offers[at]
        assert isinstance(offer, Pick)
        on_offer = set(picks) & set(range(len(offer.cards)))
        if not 0 < len(picks) == len(on_offer) <= offer.count:
            raise Refusal(f"Choose at most {offer.count}, each card once.")
        if offer.count == 1:
            page = self.page if self.filter else picks[0] // page_size
            return replace(self.unchosen(at, page), picks=(picks[0],))
        page = picks[0] // page_size
        elsewhere = [pick for pick in self.picks if self.offer == at and pick // page_size != page]
        return replace(self.unchosen(at, page), picks=(*elsewhere, *picks)[-offer.count :])

    def with_number(self, _: Prompt, at: int, number: int) -> "Focus":
        return replace(self.unchosen(at, self.page), number=number)

    def with_piles(self, prompt: Prompt[Any], at: int, piles: Mapping[int, int]) -> "Focus":
        """`piles` has 0 or 1 for each card that is moved. With one pile, nothing is chosen."""
        staying = (pick for pick in self.picks if pick not in piles)
        picks = tuple(sorted([*staying, *(pick for pick, pile in piles.items() if pile)]))
        decide(prompt, Move(at, picks))
        return replace(self, offer=at if picks else None, picks=picks)

    def with_bids(self, prompt: Prompt[Any], at: int, bids: Mapping[int, int]) -> "Focus":
        """The other cards keep their bids. With no bid left, nothing is chosen."""
        cards = range(len(prompt.offers[at].cards))
        if not all(card in cards for card in bids):
            raise Refusal(f"The cards are numbered 1 to {len(cards)}.")
        standing = {**dict(enumerate(self.amounts)), **bids}
        amounts = tuple(standing.get(card, 0) for card in cards)
        decide(prompt, Move(at, amounts=amounts))
        return replace(self, offer=at if any(amounts) else None, amounts=amounts)

    def with_step(self, _: Prompt, step: int) -> "Focus":
        return replace(self, step=step)

    def with_offer(self, _: Prompt, at: int) -> "Focus":
        return self.unchosen(at)

    def looking(self, _: Prompt, at: int, pick: int, page: int) -> "Focus":
        """The card that was chosen from the menu stays chosen."""
        picks = self.picks if self.offer == at else ()
        return replace(self.unchosen(at, page), picks=picks, looking_at=pick)

    def on_page(self, prompt: Prompt, page: int) -> "Focus":
        """Only a choice of several cards outlasts turning the page."""
        if _takes_many_taps(prompt):
            return replace(self, page=page, part=0)
        offer = None if self.offer is None else prompt.offers[self.offer]
        several = isinstance(offer, Pick) and offer.count > 1
        turned = self.unchosen(self._listed(prompt), page)
        return replace(turned, picks=self.picks if several else (), part=0)

    def going_back(self, _: Prompt) -> "Focus":
        return self.unchosen(page=self.page)

    def reading(self, prompt: Prompt, read_all: bool, part: int = 0) -> "Focus":
        if _takes_many_taps(prompt):
            return replace(self, read_all=read_all, part=part)
        return replace(self.unchosen(self._listed(prompt), self.page), read_all=read_all, part=part)

    def filtered(self, prompt: Prompt, terms: Sequence[str]) -> "Focus":
        return Focus(self._listed(prompt), read_all=self.read_all, filter=tuple(terms))

    def unchosen(self, offer: int | None = None, page: int = 0) -> "Focus":
        """Nothing chosen, and the same way of looking at the cards."""
        return Focus(offer, page, read_all=self.read_all, part=self.part, filter=self.filter)

    def _listed(self, prompt: Prompt) -> int | None:
        """The offer whose menu is open. An action has none: naming one chooses it."""
        is_action = self.offer is not None and isinstance(prompt.offers[self.offer], Act)
        return None if is_action else self.offer


def _takes_many_taps(prompt: Prompt) -> bool:
    """Piles and bids are built up card by card, so looking around must not lose them."""
    return isinstance(prompt.offers[0], Split | Bids)
