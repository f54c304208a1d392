"""A prompt as buttons and menus. No format writes its own."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from propcache import cached_property

from bot.drafts.focus import Focus
from bot.engine import Act, Bring, Move, Number, Offer, Pick, Prompt, Slot
from bot.engine.view import faces
from bot.engine.words import fill
from bot.games import is_symbol
from bot.ui.cards.card_text import card_facts, card_name
from bot.ui.cards.filtering import matching
from bot.ui.drafts.screens.taps import Labels, tap_labels
from bot.ui.messages.paging import CARDS_A_PAGE, MENU_SIZE, Page, checksum, page_of
from bot.ui.messages.screen import (
    BLUE,
    GREEN,
    RED,
    Button,
    Menu,
    Option,
    Row,
    button_rows,
    control_id,
    pager,
)

_MOST_DIRECT = 5  # More actions than this are easy to mis-tap, so they are confirmed.
_MOST_BUTTONS = 10
_FEW_PAGES = 4
_MOST_ROWS = 5


def fingerprint(move: Move) -> str:
    """Ties a green button to the choice that it was shown beside."""
    return checksum(move.offer, move.picks, move.number, *move.amounts)


@dataclass(frozen=True)
class Controls:
    draft_id: int
    token: int
    prompt: Prompt[Slot]
    focus: Focus
    names: Sequence[str]
    one_tap: bool

    @cached_property
    def at(self) -> int | None:
        """The offer on show: the chosen one, else the main one that needs a menu."""
        if self.focus.offer is not None:
            return self.focus.offer
        offers = self.prompt.offers
        usual = [*self.prompt.required(), (0, offers[0])]
        return next((at for at, offer in usual if isinstance(offer, Pick | Number)), None)

    @property
    def offer(self) -> Offer[Slot] | None:
        return None if self.at is None else self.prompt.offers[self.at]

    @cached_property
    def choosing(self) -> bool:
        """Whether something is chosen, so that confirming it is the next step."""
        return bool(self.focus.shown.picks) or self.focus.move(self.prompt) is not None

    @cached_property
    def tapping(self) -> bool:
        """Whether each card has a button that plays it."""
        offer, crowded = self.offer, len(self.prompt.offers) > _MOST_DIRECT + 1
        single = isinstance(offer, Pick) and offer.count == 1
        return self.one_tap and single and not (self.choosing or crowded)

    @cached_property
    def filterable(self) -> bool:
        offer = self.offer
        if not (isinstance(offer, Pick) and offer.count == 1 and len(offer.cards) > CARDS_A_PAGE):
            return False
        first = offer.cards[0].card
        return first is not None and not is_symbol(first)

    @property
    def filter(self) -> Sequence[str]:
        return self.focus.filter if self.filterable else ()

    @cached_property
    def listed(self) -> Sequence[int]:
        """The positions of the cards on offer that pass the filter."""
        assert self.offer is not None
        slots = self.offer.cards
        if not self.filter:
            return range(len(slots))
        cards = faces(slots)
        return matching(cards if len(cards) == len(slots) else [s.card for s in slots], self.filter)

    @cached_property
    def page(self) -> Page[int]:
        """The card positions, the numbers or the offers that the menu now lists."""
        offer, wanted = self.offer, self.focus.page
        if isinstance(offer, Pick):
            return page_of(self.listed, wanted, CARDS_A_PAGE)
        if isinstance(offer, Number):
            return page_of(range(offer.low, offer.high + 1), wanted, MENU_SIZE)
        return page_of(range(len(self.prompt.offers)), wanted, MENU_SIZE)

    @property
    def verb(self) -> str:
        """What confirming the choice does, or what it still lacks."""
        offer, picks = self.offer, self.focus.shown.picks
        assert offer is not None
        if isinstance(offer, Pick) and len(picks) < offer.count:
            return f"Choose {offer.count - len(picks)} more"
        if isinstance(offer, Pick) and offer.labels and offer.count == 1:
            return fill(offer.labels[picks[0]], self.names)
        label = self._label(offer)
        return f"{label} {self.focus.number}" if isinstance(offer, Number) else label

    @property
    def remarks(self) -> list[str]:
        """Lines that the controls cannot be used without."""
        return []

    def rows(self, extras: Sequence[Button], labels: Labels = Labels.PAIRED) -> list[Row]:
        """At most five rows. The last ends with `extras`."""
        if self.choosing:
            return [*self._menu(), self._confirmation(), [*self._neighbours(), *extras]]
        finding = [*self._pager(), *self._filter_buttons()]
        if self.tapping:
            return self._tap_rows([*finding, *extras], labels)
        rows = self._menu()
        last = button_rows([*finding, *extras])
        rows += self._offer_rows(_MOST_ROWS - len(rows) - max(1, len(last)))
        if self.page.of > _FEW_PAGES and len(rows) + len(last) < _MOST_ROWS:
            rows.append(self._jump_menu())
        return [*rows, *last]

    def read_button(self, label: str = "Read all", part: int = 0) -> Button:
        return Button(label, self._id("read", part))

    def overview_button(self) -> Button:
        return Button("Overview", self._id("overview"))

    def _id(self, verb: str, *arguments: object) -> str:
        return control_id("draft", verb, self.draft_id, self.token, *arguments)

    def _label(self, offer: Offer[Slot]) -> str:
        return fill(offer.label, self.names)

    def _detail(self, offer: Offer[Slot]) -> str:
        if isinstance(offer, Act) and offer.confirm:
            return fill(offer.confirm, self.names)
        return " · ".join(card_name(slot.card) for slot in offer.cards)

    def _pager(self) -> list[Button]:
        return pager(self.page.at, self.page.of, "draft", "page", self.draft_id, self.token)

    def _filter_buttons(self) -> list[Button]:
        if not self.filterable:
            return []
        clear = [Button("Clear filter", self._id("unfilter"))] if self.filter else []
        return [Button("Filter", self._id("filter", self.at)), *clear]

    def _neighbours(self) -> list[Button]:
        """Previous and Next, which wrap at the ends. A choice of several has pages as well."""
        offer, picks = self.offer, self.focus.shown.picks
        if not isinstance(offer, Pick):
            return self._pager()
        pages = self._pager() if offer.count > 1 else []
        if len(picks) > 1 or len(self.listed) < 2:
            return pages
        here, buttons = bisect_left(self.listed, picks[0]), []
        for label, step in (("◀ Previous", -1), ("Next ▶", 1)):
            there = (here + step) % len(self.listed)
            place = (self.at, self.listed[there], there // CARDS_A_PAGE)
            buttons.append(Button(label, self._id("look", *place, step)))
        return [*buttons, *pages[-1:]]

    def _menu(self) -> list[Row]:
        offer = self.offer
        if isinstance(offer, Pick) and self.page.items:
            return [self._card_menu(offer)]
        if isinstance(offer, Number):
            options = [
                Option(str(n), str(n), chosen=n == self.focus.number) for n in self.page.items
            ]
            return [Menu(f"{self._label(offer)}…", self._id("number", self.at), options)]
        return []

    def _jump_menu(self) -> Menu:
        options = []
        for page in range(0, self.page.of, ceil(self.page.of / MENU_SIZE)):
            opening = ""
            if isinstance(self.offer, Pick):
                card = self.offer.cards[self.listed[page * CARDS_A_PAGE]].card
                opening = " · ".join(filter(None, (f"From {card_name(card)}", card_facts(card))))
            options.append(Option(f"Page {page + 1}", str(page), opening))
        return Menu("Jump to a page…", self._id("jump"), options)

    def _tap_rows(self, tools: Sequence[Button], labels: Labels) -> list[Row]:
        """A green button for each card that may be played, then the other offers, then `tools`."""
        offer = self.offer
        assert isinstance(offer, Pick)
        picks = [pick for pick in self.page.items if not (offer.barred and offer.barred[pick])]
        moves = [self._offer_button(at, other) for at, other in self._other_offers()]
        rest = [*button_rows(moves), *button_rows(tools)]
        # A phone shows two buttons abreast, so a fifth in a row would have a line to itself.
        abreast = (
            5 if labels is Labels.SHORT or ceil(len(picks) / 4) + len(rest) > _MOST_ROWS else 4
        )
        names = tap_labels([(pick + 1, offer.cards[pick].card) for pick in picks], labels, abreast)
        taps = [
            Button(name, self._id("play", self.at, pick), GREEN)
            for pick, name in zip(picks, names, strict=True)
        ]
        rows: list[Row] = [taps[at : at + abreast] for at in range(0, len(taps), abreast)]
        return rows + (rest if len(rows + rest) <= _MOST_ROWS else button_rows([*moves, *tools]))

    def _card_menu(self, offer: Pick[Slot]) -> Menu:
        # A card that is only being looked at stays unticked, so that it can still be chosen.
        ticked = self.focus.picks if self.focus.shown.picks == self.focus.picks else ()
        options = []
        for pick in self.page.items:
            card = offer.cards[pick].card
            remark = offer.barred[pick] if offer.barred else ""
            remark = remark or (offer.labels[pick] if offer.labels else "")
            detail = " · ".join(filter(None, (fill(remark, self.names), card_facts(card))))
            label = f"#{pick + 1} {card_name(card)}"
            options.append(Option(label, str(pick), detail, pick in ticked))
        wanted = "a card" if offer.count == 1 else f"{offer.count} cards"
        one_of_several = offer.optional or len(self.prompt.offers) > 1
        purpose = f"{self._label(offer)}: choose" if one_of_several else "Choose"
        return Menu(f"{purpose} {wanted}…", self._id("choose", self.at), options, most=offer.count)

    def _confirmation(self) -> list[Button]:
        offer, label = self.offer, self.verb
        back = Button("Back", self._id("back"))
        if (move := self.focus.shown.move(self.prompt)) is None:
            return [Button(label, self._id("commit", "-"), disabled=True), back]
        style = RED if isinstance(offer, Act) and offer.destructive else GREEN
        return [Button(label, self._id("commit", fingerprint(move)), style), back]

    def _other_offers(self) -> list[tuple[int, Offer[Slot]]]:
        """Every offer but the one on show."""
        return [
            (at, offer)
            for at, offer in enumerate(self.prompt.offers)
            if at != self.at and not (isinstance(offer, Pick) and not offer.cards)
        ]

    def _offer_rows(self, room: int) -> list[Row]:
        others = self._other_offers()
        if len(self.prompt.offers) <= _MOST_BUTTONS and len(others) <= 5 * room:
            return button_rows([self._offer_button(at, offer) for at, offer in others])
        page = others[:MENU_SIZE] if self.offer else [o for o in others if o[0] in self.page.items]
        options = [Option(self._label(offer), str(at), self._detail(offer)) for at, offer in page]
        return [Menu("Choose what to do…", self._id("offers"), options)]

    def _offer_button(self, at: int, offer: Offer[Slot]) -> Button:
        label = self._label(offer)
        if isinstance(offer, Bring):
            return Button(label, control_id("bring", "open", self.draft_id, self.token), BLUE)
        if isinstance(offer, Act) and offer.destructive:
            return Button(label, self._id("offer", at), RED)
        if isinstance(offer, Act) and not offer.confirm:
            acts = [each for each in self.prompt.offers if isinstance(each, Act)]
            alike = sum(bool(each.cards) == bool(offer.cards) for each in acts)
            # The only action that takes cards needs no preview: they are the cards on show.
            if self.one_tap or alike <= (1 if offer.cards else _MOST_DIRECT):
                return Button(label, self._id("play", at), GREEN)
        return Button(label, self._id("offer", at))
