"""A player's wish list, and the cards that they may add to it."""

from collections.abc import Sequence

from bot.drafts.record import DraftView
from bot.engine import Area, Slot
from bot.engine.view import FACE_UP, MOST_WISHES, Wish, WishList
from bot.ui.cards.card_text import card_facts, card_name
from bot.ui.drafts.screens.heading import heading
from bot.ui.drafts.screens.height import Room
from bot.ui.messages.paging import CARDS_A_PAGE, card_key, checksum, page_of
from bot.ui.messages.screen import BLUE, Button, Menu, Option, Row, Screen, control_id, pager
from bot.ui.messages.text import clip, escape, fit
from bot.ui.pictures.scene import Mark, Scene

TITLE = "Your wish list"
_FACE_UP = "On your turn, your first wish that you can take is taken for you at once."
_PACKS = (
    "These packs will come back, and are shown as you passed them on. "
    "Your first wish that is still in one is then picked for you at once."
)
_ROWS = (
    "A pile or a row is taken only if your wishes single it out. "
    "Where rows cross, wish for two of its cards."
)
_NOTHING = (
    "There is nothing to wish for now. You can wish for face-up cards while you wait for your "
    "turn at them, and for those of a pack that you have passed on and that will come back."
)


def wish_key(wish: Wish) -> str:
    """A menu's value, which still means the same card after the table has moved on."""
    return checksum(wish.source, card_key(wish.card))


def wish_screen(
    draft: DraftView, known: WishList, page: int, remarks: Sequence[str], *, pictures: bool
) -> Screen:
    pages = page_of(_pages(known), page, 1)
    offered = pages.items[0] if pages.items and len(known.wishes) < MOST_WISHES else []
    lines = [f"{at}. {_line(wish)}" for at, wish in enumerate(known.wishes, 1)]
    warnings = fit((f"⚠️ {escape(remark)}" for remark in remarks), 2000)
    screen = Screen(
        heading(draft, "Only you see your wishes."),
        title=f"{TITLE}: {len(lines)} of {MOST_WISHES}",
        body="\n\n".join(filter(None, (warnings, "\n".join(lines), _explanation(known)))),
    )

    def route(verb: str) -> str:
        return control_id("wish", verb, draft.id, pages.at)

    rows: list[Row] = []
    if offered:
        numbered = [_option(wish, f"#{at} ") for at, wish in enumerate(offered, 1)]
        rows.append(Menu(f"Add a wish {offered[0].source}…", route("add"), numbered))
    if len(distinct := list(dict.fromkeys(known.wishes))) > 1:
        rows.append(Menu("Move a wish to the top…", route("first"), [*map(_option, distinct[1:])]))
    if distinct:
        options = [*map(_option, distinct)]
        rows.append(Menu("Remove wishes…", route("remove"), options, most=len(options)))
    turning = pager(pages.at, pages.of, "wish", "page", draft.id) if offered else []
    paste = [Button("Paste wishes", control_id("wish", "paste", draft.id), BLUE)]
    screen.rows = [*rows, [*turning, *paste * bool(known.sources)]]
    if offered and pictures:
        screen.scene = _scene(offered)
        screen.scene = screen.scene if Room(screen).left >= 0 else None
    return screen


def _pages(known: WishList) -> list[list[Wish]]:
    """No page mixes two packs."""
    by_source: dict[str, dict[str, Wish]] = {}
    for wish in known.others():
        by_source.setdefault(wish.source, {}).setdefault(card_name(wish.card), wish)
    sources = [list(named.values()) for named in by_source.values()]
    return [s[at : at + CARDS_A_PAGE] for s in sources for at in range(0, len(s), CARDS_A_PAGE)]


def _explanation(known: WishList) -> str:
    if not known.sources:
        return _NOTHING
    if FACE_UP not in known.sources:
        return _PACKS
    return f"{_FACE_UP} {_ROWS * known.by_rows}".strip()


def _line(wish: Wish) -> str:
    name = f"**{escape(clip(card_name(wish.card), 80))}**"
    return name if wish.source == FACE_UP else f"{name} · {wish.source}"


def _option(wish: Wish, number: str = "") -> Option:
    return Option(number + card_name(wish.card), wish_key(wish), card_facts(wish.card))


def _scene(offered: Sequence[Wish]) -> Scene:
    slots = [Slot(wish.card, at) for at, wish in enumerate(offered)]
    area = Area(f"Cards {offered[0].source}", slots)
    return Scene([area], {slot.ref: Mark(slot.ref + 1) for slot in slots})
