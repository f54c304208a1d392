"""The deck builder's first screen, its export, and what all of its screens share."""

from collections import Counter
from collections.abc import Sequence

from bot.decks.magic import BASICS, MOST_BASICS, MagicRules
from bot.decks.thrones.agendas import HOUSES, agenda_in_words
from bot.decks.thrones.rules import ThronesRules
from bot.drafts.decks import Bench
from bot.engine import Card
from bot.ui.screen import ATTENTION, BLUE, CALM, Button, Screen, control_id
from bot.ui.screens.pool import pool_summary
from bot.ui.text import clip, escape, fit

_TYPE_ORDER = ("Plot", "Character", "Creature", "Location", "Attachment", "Event")
_MOST_KINDS = 12
_WHERE_TO = {
    "deck-theironthrone.txt": "on theironthrone.net, choose Import, switch on “Import as draft "
    "pool” and paste it. It has your unused cards too.",
    "deck-thronesdb.txt": "on ThronesDB, choose Import deck, then paste or upload it.",
    "deck-arena.txt": "copy its text, then choose Decks and Import in MTG Arena.",
}


def deck_control(bench: Bench, verb: str, *arguments: object) -> str:
    return control_id("deck", verb, bench.draft.id, *arguments)


def back_button(bench: Bench) -> Button:
    return Button("Back to deck", deck_control(bench, "home"), BLUE)


def frame(bench: Bench, title: str) -> Screen:
    """A screen that opens with the deck's legality, and every reason against it."""
    problems = bench.rules.problems(bench.deck)
    reasons = fit((f"- {escape(clip(problem, 1200))}" for problem in problems), 1800)
    size = bench.rules.size(bench.deck)
    return Screen(
        content=f"**{escape(bench.draft.title)}** · Your deck",
        title=escape(title),
        body=f"❌ **Not legal yet**\n{reasons}" if problems else f"✅ **Legal:** {size}",
        colour=ATTENTION if problems else CALM,
    )


def deck_name(bench: Bench) -> str:
    deck = bench.deck
    return f"{HOUSES[deck.faction]}, {agenda_in_words(deck)}" if deck.faction else "Your deck"


def kind_of(card: Card) -> str:
    """The plural of a card's main type: "Legendary Creature — Elf" is among the "Creatures"."""
    words = card.type.partition("//")[0].partition("—")[0].partition(" - ")[0].split()
    kind = words[-1][:40] if words else "Card"
    return f"{kind[:-1]}ies" if kind.endswith("y") else f"{kind.removesuffix('s')}s"


def by_kind(cards: Sequence[Card]) -> dict[str, list[Card]]:
    """Plots and characters first, and the cheapest first within each kind."""
    common = dict(Counter(map(kind_of, cards)).most_common(_MOST_KINDS))
    kinds: dict[str, list[Card]] = {f"{kind}s": [] for kind in _TYPE_ORDER}
    for card in sorted(cards, key=lambda card: (f"{card.cost!s:>4}", card.title)):
        kind = kind_of(card)
        kinds.setdefault(kind if kind in common else "Other cards", []).append(card)
    return {kind: group for kind, group in kinds.items() if group}


def home_screen(bench: Bench) -> Screen:
    rules, deck = bench.rules, bench.deck
    screen = frame(bench, deck_name(bench))
    cards = rules.copies(deck)
    for kind, group in by_kind(cards).items():
        names = (
            f"{n}×\xa0" * (n > 1)
            + escape(title)
            + " 🔒" * (not rules.allows(deck, rules.cards[title]))
            for title, n in Counter(card.title for card in group).items()
        )
        screen.fields.append((f"{escape(kind)} ({len(group)})", fit(names, 1000, "\xa0· ")))
    spells = [card for card in cards if kind_of(card) not in ("Plots", "Lands")]
    screen.fields += [field for field in pool_summary(spells) if field[0] != "Types"]
    screen.footer = "Every change is saved. You may change your deck between games."
    editing = [Button("Change cards", deck_control(bench, "cards", 0, 0), BLUE)]
    if isinstance(rules, ThronesRules):
        editing = [
            Button("Faction & agenda", deck_control(bench, "identity", 0), BLUE),
            Button("Plot deck", deck_control(bench, "cards", 0, 0), BLUE),
            Button("Draw deck", deck_control(bench, "cards", 1, 0), BLUE),
        ]
    elif isinstance(rules, MagicRules):
        editing.append(Button("Basic lands", deck_control(bench, "lands"), BLUE))
    screen.rows = [
        editing,
        [
            Button("Export", deck_control(bench, "export")),
            Button("Upload a list", deck_control(bench, "form")),
            Button("Suggest a deck", deck_control(bench, "suggest")),
            Button("Undo", deck_control(bench, "undo"), disabled=bench.previous is None),
        ],
    ]
    return screen


def lands_screen(bench: Bench) -> Screen:
    screen = frame(bench, "Basic lands")
    held = {name: bench.deck.cards.get(name, 0) for name in BASICS.values()}
    screen.fields = [("In your deck", " · ".join(f"{n} {name}" for name, n in held.items()))]
    screen.footer = "Basic lands are free. Most 40-card decks play 17 lands in all."
    for sign, step in (("+", 1), ("−", -1)):
        screen.rows.append(
            [
                Button(
                    f"{sign} {name}",
                    deck_control(bench, "land", name, n + step),
                    disabled=not 0 <= n + step <= MOST_BASICS,
                )
                for name, n in held.items()
            ]
        )
    screen.rows.append([back_button(bench)])
    return screen


def export_screen(bench: Bench) -> Screen:
    screen = frame(bench, deck_name(bench))
    screen.files = bench.rules.files(bench.deck)
    uses = [f"**{name}**: {_WHERE_TO[name]}" for name, _ in screen.files if name in _WHERE_TO]
    screen.fields = [("How to use it", "\n\n".join(uses))]
    screen.rows = [[Button("Change deck", deck_control(bench, "open"))]]
    return screen
