"""What makes a Tower of Joy deck legal."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from bot.decks.deck import Alternative, Choice, Deck, DeckRules, Identity, Part
from bot.decks.exports import TextFile
from bot.engine import Card, CardList, Origin, count_of
from bot.engine.words import listed
from bot.games.thrones import agendas, exports
from bot.games.thrones.agendas import AGENDAS, HOPE, HOUSES, agenda_in_words
from bot.games.thrones.picks import ThronesPicks
from bot.games.thrones.plots import PLOTS, figures_of, is_plot, may_repeat
from bot.games.thrones.suggestion import DeckBuilder

DRAW_MINIMUM = 40
_NO_AGENDA = "none"  # A menu's value cannot be empty.


def has_joy_starter(origin: Origin, picks: Iterable[Card] = ()) -> bool:
    """Some lists deal the Starter as a pack, so that it lies among the picks."""
    names = {card.name for card in (*origin.starter, *picks) if card.type == "Agenda"}
    return origin.game == "agot" and set(AGENDAS) <= {"", *names}


class ThronesRules(DeckRules):
    sections = ("Plot deck", "Draw deck")
    leading = ("Plots",)
    identity_title = "Faction & agenda"
    how_to_export = (
        "**deck-theironthrone.txt**: on theironthrone.net, choose Import, switch on “Import as "
        "draft pool” and paste it. It has your unused cards too.\n\n"
        "**deck-thronesdb.txt**: on ThronesDB, choose Import deck, then paste or upload it."
    )
    factions = HOUSES
    packs = ("ToJ", "Tower of Joy", "Tower of Joy Draft Set")

    def __init__(self, picks: Iterable[Card], origin: Origin, minimum: int = DRAW_MINIMUM) -> None:
        self.starter = {card.title for card in origin.starter}
        held = [*picks, *origin.starter]
        self.agendas = {card.name: card for card in held if card.name in AGENDAS}
        playable = (card for card in held if card.type in exports.DECK_TYPES)
        super().__init__(playable, minimum, ThronesPicks(origin))
        self.minimum = min(minimum, sum(not is_plot(card) for card in self.pool))

    @classmethod
    def for_any_picks(cls, cards: CardList) -> "ThronesRules":
        """For a deck whose player's picks are not known. Only the Starter can run short."""
        rules = cls(cards.cards, cards.origin)
        rules.stock.update(dict.fromkeys((card.title for card in cards.cards), sys.maxsize))
        return rules

    def allows(self, deck: Deck, card: Card) -> bool:
        return agendas.allows(deck, card)

    def playable(self, deck: Deck) -> int:
        """How many of the pool's draw cards the deck's faction and agenda allow."""
        draw = (card for card in self.cards.values() if not is_plot(card))
        return sum(self.stock[card.title] for card in draw if self.allows(deck, card))

    def name(self, deck: Deck) -> str:
        return f"{HOUSES[deck.faction]}, {agenda_in_words(deck)}" if deck.faction else "Deck"

    def figures(self, card: Card) -> Mapping[str, str]:
        return figures_of(card) if is_plot(card) else {}

    def size(self, deck: Deck) -> str:
        draw, plots = self._counts(deck)
        return f"{count_of(draw, 'draw card')} and {count_of(plots, 'plot')}"

    def is_full(self, deck: Deck) -> bool:
        draw, plots = self._counts(deck)
        return bool(deck.faction) and draw >= self.minimum and plots >= PLOTS

    def offending(self, deck: Deck) -> Counter[str]:
        """Of the plots that could be repeated, the first keeps its second copy."""
        excess = super().offending(deck)
        plots = self._repeated_plots(Counter(deck.cards) - excess)
        twice = next((title for title in plots if may_repeat(self.cards[title])), None)
        return excess + Counter({title: n - 1 - (title == twice) for title, n in plots.items()})

    def problems(self, deck: Deck) -> list[str]:
        return [
            *self._size_problems(deck),
            *self._plot_problems(deck),
            *self.shortages(deck),
            *self._faction_problems(deck),
        ]

    def under(self, deck: Deck, **choice: str) -> Deck:
        """The agenda names whatever keeps most of the cards legal."""
        changed = super().under(deck, **choice)

        def merit(each: Deck) -> tuple[int, int, int]:
            kept = sum(n for title, n in each.cards.items() if self.allows(each, self.cards[title]))
            return kept, len(set(each.named) & set(deck.named)), self.playable(each)

        return max(agendas.namings(changed, self.pool), key=merit, default=changed)

    def identity(self, deck: Deck) -> Identity:
        choices = [
            Choice("faction", "Choose a faction…", [self._house(deck, each) for each in HOUSES]),
            Choice("agenda", "Choose an agenda…", [self._agenda(deck, each) for each in AGENDAS]),
        ]
        if (agenda := AGENDAS[deck.agenda]).names:
            # What is named comes first, so that the menu shows it.
            names = sorted(agendas.nameable(deck, self.pool), key=lambda n: n not in deck.named)
            prompt = f"Name {count_of(agenda.names, agenda.noun)}…"
            options = [self._naming(deck, name) for name in names]
            choices.append(Choice("name", prompt, options, agenda.names, "Traits"))
        advice = (
            f"These choices allow {self.playable(deck)} of your draw cards, and a deck needs "
            f"{self.minimum}. Changing them keeps your cards; Refill deck chooses the cards anew."
        )
        card = self.agendas.get(deck.agenda)
        notes = [(card.name, card.text.removesuffix("\nDraft format only."))] if card else []
        return Identity(choices, advice, notes)

    def choose(self, deck: Deck, part: Part, values: Sequence[str]) -> Deck | None:
        if part != "name":
            return self.under(deck, **{part: "" if values[0] == _NO_AGENDA else values[0]})
        namings = agendas.namings(deck, self.pool)
        return next((each for each in namings if set(each.named) == set(values)), None)

    def suggest(self) -> Deck:
        return DeckBuilder(self.pool, self.minimum, self.model.strength).best()

    def refill(self, deck: Deck) -> Deck:
        return DeckBuilder(self.pool, self.minimum, self.model.strength).fill(deck)

    def files(self, deck: Deck) -> list[TextFile]:
        used, unused = self.split(deck)
        spare = [card for name, card in self.agendas.items() if name != deck.agenda]
        house, agenda = HOUSES[deck.faction], self.agendas.get(deck.agenda)
        name = f"{deck.faction} with {agenda_in_words(deck)}"
        return [
            TextFile(
                "deck-theironthrone.txt", exports.draft_pool(house, agenda, used, spare + unused)
            ),
            TextFile("deck-thronesdb.txt", exports.thronesdb(name, house, agenda, used)),
        ]

    def _house(self, deck: Deck, house: str) -> Alternative:
        drafted = count_of(sum(card.faction == house for card in self.pool), "card")
        return f"Faction: {HOUSES[house]}", house, f"{drafted} drafted", house == deck.faction

    def _agenda(self, deck: Deck, name: str) -> Alternative:
        playable = self.playable(deck if name == deck.agenda else self.under(deck, agenda=name))
        facts = f"{playable} draw cards allowed · {AGENDAS[name].adds}"
        label = f"Agenda: {name}" if name else "No agenda"
        return label, name or _NO_AGENDA, facts, name == deck.agenda

    def _naming(self, deck: Deck, name: str) -> Alternative:
        named = deck.model_copy(update={"named": (name,)})
        gain = self.playable(named) - self.playable(Deck(faction=deck.faction))
        return f"Naming: {name}", name, f"Adds {count_of(gain, 'draw card')}", name in deck.named

    def _counts(self, deck: Deck) -> tuple[int, int]:
        plots = sum(n for title, n in deck.cards.items() if is_plot(self.cards[title]))
        return sum(deck.cards.values()) - plots, plots

    def _size_problems(self, deck: Deck) -> list[str]:
        draw, plots = self._counts(deck)
        problems = []
        if deck.faction and (most := self.playable(deck)) < self.minimum:
            problems.append(self._out_of_reach(deck, most))
        elif draw < self.minimum:
            problems.append(
                f"The deck has {count_of(draw, 'draw card')} and needs at least {self.minimum}: "
                f"add {self.minimum - draw}."
            )
        if plots != PLOTS:
            fix = f"add {PLOTS - plots}" if plots < PLOTS else f"remove {plots - PLOTS}"
            problems.append(
                f"The deck has {count_of(plots, 'plot')} and needs exactly {PLOTS}: {fix}."
            )
        return problems

    def _out_of_reach(self, deck: Deck, most: int) -> str:
        """Names a choice that reaches the minimum. Desperate Hope allows all, but costs most."""
        deepest = max(HOUSES, key=lambda house: sum(card.faction == house for card in self.pool))
        tried = product((deck.faction, deepest), (name for name in AGENDAS if name != HOPE))
        plans = (
            max(agendas.namings(each, self.pool), key=self.playable, default=each)
            for each in (Deck(faction=f, agenda=a) for f, a in (*tried, (deck.faction, HOPE)))
        )
        plan = next(each for each in plans if self.playable(each) >= self.minimum)
        return (
            f"{deck.faction} with {agenda_in_words(deck)} allows only {most} of your draw cards, "
            f"and a deck needs {self.minimum}. {plan.faction} with {agenda_in_words(plan)} allows "
            f"{self.playable(plan)}: choose it under {self.identity_title}."
        )

    def _repeated_plots(self, copies: Mapping[str, int]) -> dict[str, int]:
        return {title: n for title, n in copies.items() if n > 1 and is_plot(self.cards[title])}

    def _plot_problems(self, deck: Deck) -> list[str]:
        repeated, problems = self._repeated_plots(deck.cards), []
        for title, n in repeated.items():
            if not may_repeat(self.cards[title]):
                problems.append(f"{title} appears {n} times, and its plot deck limit is 1.")
            elif n > 2:
                problems.append(f"{title} appears {n} times, and a plot may appear twice at most.")
        if len(repeated) > 1:
            problems.append(f"Only one plot may appear twice, but {listed(repeated)} are repeated.")
        return problems

    def _faction_problems(self, deck: Deck) -> list[str]:
        if not deck.faction:
            return ["The deck has no faction. Add a line such as “House Stark”."]
        agenda, problems = AGENDAS[deck.agenda], []
        if len(set(deck.named)) != agenda.names:
            problems.append(f"{deck.agenda} must name {count_of(agenda.names, agenda.noun)}.")
        barred = [self.cards[t] for t in deck.cards if not self.allows(deck, self.cards[t])]
        if barred:
            cards = listed(f"{card.title} ({card.faction})" for card in barred)
            problems.append(f"{deck.faction} with {agenda_in_words(deck)} cannot use {cards}.")
        return problems
