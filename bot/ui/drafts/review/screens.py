"""One move of a draft under review: what was on offer, what was taken, and the pool so far."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.drafts.record import DraftView
from bot.drafts.review import BotChoice, Offered, Review, Summary
from bot.engine import Area, Card, Slot
from bot.engine.words import name_cards
from bot.ui.cards.card_text import card_facts, card_in_full, card_name, tag
from bot.ui.drafts.screens.areas import narrated
from bot.ui.drafts.screens.heading import heading
from bot.ui.drafts.screens.summary import pool_glance
from bot.ui.messages.paging import CARDS_A_PAGE, MENU_SIZE, page_of
from bot.ui.messages.screen import BLUE, Button, Menu, Option, Row, Screen, control_id, pager
from bot.ui.messages.text import clip, escape, fit
from bot.ui.pictures.scene import Mark, Scene

OFFER, POOL = "offer", "pool"
_PLAIN_VERBS = ("Pick", "Take", "Buy", "Put down")  # Labels that a card's name can follow.
_NEAREST = 5  # The moves on either side that the menu always lists.

Numbered = Sequence[tuple[int, Offered]]


class Place(NamedTuple):
    """Where a reader is. Every control carries it, so the message keeps no state."""

    seat: int
    at: int = 0
    part: str = OFFER
    page: int = 0


def review_screen(draft: DraftView, review: Review, place: Place, reading: int = 0) -> Screen:
    """`reading` is the number of a card to show in full."""
    cards = _listed(review, place.part)
    shown, page, pages = page_of(list(enumerate(cards, 1)), place.page, CARDS_A_PAGE)
    place = place._replace(at=review.at, page=page)
    screen = Screen(heading(draft, "Review"), _title(draft, review))
    screen.rows = _controls(draft, review, place, shown, pages)
    if card := next((each.card for number, each in shown if number == reading), None):
        return replace(card_screen(card), content=screen.content, rows=screen.rows)
    title = "Taken before this move" if place.part == POOL else "On offer"
    title += f", page {page + 1} of {pages}" * (pages > 1)
    screen.body = "\n".join(_outcome(draft, review))
    screen.fields = [_cards_field(draft, title, shown), _pool_field(review)]
    screen.scene = _scene(title, shown)
    if not draft.released:
        screen.footer = "Only what you saw." + " The rest opens on release." * draft.withheld
    return screen


def posted_pick(draft: DraftView, review: Review, poster: str) -> Screen:
    """The choice as its player had it. What they did is under a spoiler."""
    shown, place = _without_answer(review), (draft.id, review.seat, review.at)
    title = "On offer"
    if len(shown) < len(review.offered):
        title += f", {len(shown)} of {len(review.offered)}"
    answer = clip("\n".join(_outcome(draft, review)), 1000)
    return Screen(
        f"**{escape(poster)}** asks: what would you do here?\n-# {escape(draft.title)}",
        _title(draft, review),
        fields=[
            _cards_field(draft, title, shown),
            _pool_field(review),
            ("What happened", f"||{answer}||"),
        ],
        footer=draft.cards_name,
        scene=_scene(title, shown),
        rows=[
            *_reading_menu(shown, control_id("review", "card", *place)),
            [Button("See the whole draft", control_id("review", "open", *place))],
        ],
    )


def posted_card(review: Review, number: int) -> Screen:
    return card_screen(dict(_without_answer(review))[number].card)


def card_screen(card: Card | None) -> Screen:
    return Screen(body=clip(card_in_full(card), 3000), scene=Scene(spotlight=[card]))


def _without_answer(review: Review) -> Numbered:
    cards = [each.card for each in _listed(review, OFFER)[:CARDS_A_PAGE]]
    if len(cards) < len(review.offered):
        cards.sort(key=card_name)  # Or the taken card would be the first.
    return [(number, Offered(card, taken=False)) for number, card in enumerate(cards, 1)]


def _title(draft: DraftView, review: Review) -> str:
    return escape(f"{draft.names[review.seat]}, move {review.at + 1} of {len(review.moves)}")


def _listed(review: Review, part: str) -> list[Offered]:
    """A long offer begins with what was taken, and then with what went soonest."""
    if part == POOL:
        return [Offered(card, taken=False) for card in review.pool]
    if len(review.offered) <= CARDS_A_PAGE:
        return list(review.offered)
    return sorted(
        review.offered,
        key=lambda each: (not each.taken, not each.went_to, each.went_to and each.went_to.move),
    )


def _outcome(draft: DraftView, review: Review) -> Iterator[str]:
    move = review.moves[review.at]
    told = {card for line in review.told for card in line.cards}
    yield from narrated(review.told[:3], draft.names)
    if not told.issuperset(filter(None, move.took)):
        yield f"Gained: {escape(clip(name_cards(move.took), 400))}."
    elif not review.told:
        yield escape(_summary(move)) + "."
    if review.remark:
        yield review.remark
    if review.bot_choice:
        yield f"🤖 {escape(clip(_bot_line(review.bot_choice), 400))}"


def _bot_line(choice: BotChoice) -> str:
    if choice.estimated:
        return (
            f"A bot would rate {name_cards(choice.cards)} highest"
            + " too" * (not choice.label)
            + "."
        )
    if not choice.label:
        return "A bot would have done the same."
    if choice.label in _PLAIN_VERBS and choice.cards:
        return f"A bot would {choice.label.lower()} {name_cards(choice.cards)}."
    what = choice.label if choice.number is None else f"{choice.label} {choice.number}"
    cards = f": {name_cards(choice.cards)}" if choice.cards and choice.number is None else ""
    return f"A bot would have chosen “{what}”{cards}."


def _summary(move: Summary) -> str:
    kind, cards = move.kind.capitalize(), move.took or move.swapped
    return f"{kind}: {name_cards(cards)}" if cards else kind


def _cards_field(draft: DraftView, title: str, shown: Numbered) -> tuple[str, str]:
    def line(number: int, each: Offered) -> str:
        name = escape(clip(card_name(each.card), 36))
        if each.taken:
            return f"{tag(number)}**{name}**\xa0✔"
        taker = "" if each.went_to is None else clip(draft.names[each.went_to.seat], 12)
        return tag(number) + name + f"\xa0→\xa0{escape(taker)}" * bool(taker)

    if any(each.went_to for _, each in shown):
        title += ", and who took each"
    return title, fit((line(*each) for each in shown), 1024)


def _pool_field(review: Review) -> tuple[str, str]:
    return "Pool before this move", escape(pool_glance(review.pool, whose=""))


def _scene(title: str, shown: Numbered) -> Scene | None:
    if not any(each.card for _, each in shown):
        return None
    slots = [Slot(each.card, number) for number, each in shown]
    return Scene([Area(title, slots)], {n: Mark(n, chosen=each.taken) for n, each in shown})


def _controls(
    draft: DraftView, review: Review, place: Place, shown: Numbered, pages: int
) -> list[Row]:
    def to(label: str, other: Place, *, disabled: bool = False) -> Button:
        return Button(label, control_id("review", "go", draft.id, *other), disabled=disabled)

    seat, at = place.seat, place.at
    steps = [
        to("◀ Back", Place(seat, at - 1), disabled=at == 0),
        to("Next ▶", Place(seat, at + 1), disabled=at + 1 == len(review.moves))._replace(
            style=BLUE
        ),
    ]
    if place.part == POOL:
        steps.append(to("Offer", Place(seat, at)))
    elif review.pool:
        steps.append(to("Pool", Place(seat, at, POOL)))
    if draft.released and len(review.offered) > 1:
        steps.append(Button("Post", control_id("review", "post", draft.id, seat, at)))
    rows: list[Row] = [steps, pager(place.page, pages, "review", "go", draft.id, *place[:-1])]
    rows += _reading_menu(shown, control_id("review", "read", draft.id, *place))
    rows.append(Menu("Go to a move…", control_id("review", "jump", draft.id, seat), _moves(review)))
    if draft.released and len(draft.seats) > 1:
        seats = [Option(name, str(number)) for number, name in enumerate(draft.names)]
        rows.append(Menu("Another player…", control_id("review", "seat", draft.id, at), seats))
    return rows


def _reading_menu(shown: Numbered, menu_id: str) -> list[Menu]:
    cards = [
        Option(f"#{number} {card_name(each.card)}", str(number), card_facts(each.card))
        for number, each in shown
        if each.card
    ]
    return [Menu("Read a card…", menu_id, cards)] if cards else []


def _moves(review: Review) -> list[Option]:
    """The nearest moves, and others evenly spaced from the first to the last."""
    every = range(len(review.moves))
    listed = set(every[max(0, review.at - _NEAREST) : review.at + _NEAREST + 1])
    spaced = MENU_SIZE - len(listed)
    listed |= {round(step * every[-1] / (spaced - 1)) for step in range(spaced)}
    return [
        Option(f"{at + 1}. {_summary(review.moves[at])}", str(at))
        for at in (every if len(every) <= MENU_SIZE else sorted(listed))
    ]
