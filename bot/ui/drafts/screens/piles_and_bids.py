"""Controls for a move that is built up card by card: each card is a button, and green commits.

A button's id says what the card becomes, and not how it changes, so a double tap counts once.
"""

from collections.abc import Sequence

from propcache import cached_property

from bot.engine import Area, Bids, Prompt, Slot, Split, count_of
from bot.ui.cards.card_text import card_name, tag
from bot.ui.drafts.screens.controls import Controls, fingerprint
from bot.ui.drafts.screens.taps import Labels
from bot.ui.messages.paging import CARDS_A_PAGE, Page, page_of
from bot.ui.messages.screen import BLUE, GREEN, GREY, Button, Row, button_rows
from bot.ui.messages.text import clip

_STEPS, _USUAL_STEP, _ERASE = (1, 2, 5, 20), 2, 0
_CARD_ROWS = 3


def controls_for(prompt: Prompt[Slot]) -> type[Controls]:
    """Such an offer is the only one of its prompt."""
    offer = prompt.offers[0]
    if isinstance(offer, Split):
        return SplitControls
    return BidControls if isinstance(offer, Bids) else Controls


class _CardButtons(Controls):
    at, choosing, tapping = 0, False, True

    @property
    def cards(self) -> Sequence[Slot]:
        return self.prompt.offers[0].cards

    @cached_property
    def page(self) -> Page[int]:
        return page_of(range(len(self.cards)), self.focus.page, CARDS_A_PAGE)

    def _commit(self, label: str) -> list[Button]:
        move = self.focus.move(self.prompt)
        return [Button(label, self._id("commit", fingerprint(move)), GREEN)] if move else []


class SplitControls(_CardButtons):
    @cached_property
    def piles(self) -> list[Area[Slot]]:
        piles: tuple[list[Slot], list[Slot]] = ([], [])
        for pick, slot in enumerate(self.cards):
            piles[pick in self.focus.picks].append(slot)
        return [
            Area(f"Pile {name}", pile, note=count_of(len(pile), "card"))
            for name, pile in zip(Split.PILES, piles, strict=True)
        ]

    @property
    def remarks(self) -> list[str]:
        return ["Tap a card to move it to the other pile."]

    def rows(self, extras: Sequence[Button], labels: Labels = Labels.PAIRED) -> list[Row]:
        buttons = []
        for pick in self.page.items:
            moved = pick in self.focus.picks
            name = card_name(self.cards[pick].card)
            label = clip(f"{Split.PILES[moved]} #{pick + 1} {name}", min(labels, Labels.PAIRED))
            route = self._id("pile", self.at, pick, int(not moved))
            buttons.append(Button(label, route, BLUE if moved else GREY))
        first, second = (len(pile.cards) for pile in self.piles)
        # Giving everything away is never one tap.
        commit = self._commit(f"Offer piles of {first} and {second}")
        commit = commit or [Button("Leave them in one pile", self._id("offer", self.at))]
        # A phone shows two abreast, so rows of four leave no button a line to itself.
        abreast = 4 if len(buttons) <= 4 * _CARD_ROWS else 5
        rows = [buttons[start : start + abreast] for start in range(0, len(buttons), abreast)]
        return [*rows, commit, extras]


class BidControls(_CardButtons):
    @property
    def funds(self) -> int:
        assert isinstance(self.offer, Bids)
        return self.offer.funds

    @cached_property
    def bids(self) -> Sequence[int]:
        return self.focus.amounts or [0] * len(self.cards)

    @property
    def step(self) -> int:
        return min(_USUAL_STEP, self.funds) if self.focus.step is None else self.focus.step

    @property
    def remarks(self) -> list[str]:
        effect = f"bid **+{self.step}**" if self.step else "**erase**"
        bids = [
            f"**{amount}**\xa0on\xa0"
            + "".join(tag(pick + 1) for pick, bid in enumerate(self.bids) if bid == amount)
            for amount in sorted(set(self.bids) - {0}, reverse=True)
        ]
        lines = [f"You have **{self.funds}**. Tap a number to {effect}."]
        return lines + [f"Your bids: {'· '.join(bids)}"] * bool(bids)

    def rows(self, extras: Sequence[Button], labels: Labels = Labels.PAIRED) -> list[Row]:
        buttons = [self._card_button(pick) for pick in self.page.items]
        steps = [self._step_button(step) for step in (*_STEPS, _ERASE) if step <= self.funds]
        commit = self._commit(f"Bid {sum(self.bids)} in all")
        commit = commit or [Button("Bid nothing", self._id("play", self.at), GREEN)]
        last = [*commit, *self._pager()[-1:], *extras][:5]  # The board has whatever this cuts.
        return [*button_rows(buttons), steps, last]

    def _card_button(self, pick: int) -> Button:
        """Its number alone, so that the buttons lie as the picture's cards do, and stay put."""
        bid, unbid = self.bids[pick], self.funds - sum(self.bids)
        # A step takes what is left. With nothing left it goes over, to be told why that is refused.
        raised = bid + (min(self.step, unbid) or self.step) if self.step else 0
        route = self._id("bid", self.at, pick, raised)
        return Button(f"#{pick + 1}", route, BLUE if bid else GREY)

    def _step_button(self, step: int) -> Button:
        label = f"+{step}" if step else "Erase"
        return Button(label, self._id("step", step), BLUE if step == self.step else GREY)
