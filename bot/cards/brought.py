"""Finding, in a draft's list, the cards that a player wants to bring to it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

from propcache import cached_property

from bot.cards.lists import read_list
from bot.cards.lists.decoding import decode_text
from bot.cards.lists.reading import check_length
from bot.cards.names import NAMES_WITH_SUGGESTIONS, closest, did_you_mean, fold
from bot.cards.sources import WrittenDeck, all_sources
from bot.engine import Card, CardList

_MOST_COMPARED = 40_000  # Pairs of names, so a long list gets fewer suggestions.
_MOST_SUGGESTED = 25  # As many as a menu holds.
_MOST_COPIES = 200  # Of one card: more than any format has room for.


@dataclass
class Brought:
    """What a player's list came to. Whatever it held that is not in `cards` is accounted for."""

    cards: list[Card] = field(default_factory=list)  # One entry per copy.
    remarks: list[str] = field(default_factory=list)  # Sentences about single lines.
    left_out: dict[str, list[Card]] = field(default_factory=lambda: defaultdict(list))  # By reason.
    suggestions: list[Card] = field(default_factory=list)

    def fit(self, held: Sequence[Card], room: int, *, distinct: bool) -> None:
        """Keeps the first cards that can join those already held."""
        wanted, self.cards, titles = self.cards, [], {card.title for card in held}
        for card in wanted:
            if distinct and card.title in titles:
                self.left_out["Repeats: yours must all differ"].append(card)
            elif len(self.cards) == room:
                self.left_out[f"No room past {len(held) + room}"].append(card)
            else:
                self.cards.append(card)
            titles.add(card.title)
        unique = dict.fromkeys(self.suggestions)
        self.suggestions = [card for card in unique if not (distinct and card.title in titles)]


@dataclass(frozen=True)
class Collection:
    """A draft's list, and its format's objection to each card. Slow: use it off the event loop."""

    source: CardList
    objection: Callable[[Card], str]

    @cached_property
    def allowed(self) -> dict[str, Card]:
        """By title."""
        return {card.title: card for card in self.source.cards if not self.objection(card)}

    def find(self, query: str) -> list[Card]:
        """Cards by whole words, printed facts included ("brujah pot"), then by parts or typos."""
        words = fold(query).split()
        whole = [card for card in self.allowed.values() if _words_on(card).issuperset(words)]
        whole.sort(key=lambda card: not set(fold(card.title).split()).issuperset(words))
        parts = [card for title, card in self.allowed.items() if fold(query) in fold(title)]
        return list(dict.fromkeys(whole + parts)) or self._near(query, _MOST_SUGGESTED)

    def read(self, raw: bytes, filename: str = "") -> Brought:
        if (sources := all_sources().get(self.source.game)) and sources.read_brought:
            check_length(text := decode_text(raw))
            return self._from_deck(sources.read_brought(text))
        reading = read_list(raw, filename)
        brought = Brought(remarks=list(reading.warnings))
        for written, count in Counter(reading.cards).items():
            self._resolve(brought, written, count)
        return brought

    def _from_deck(self, deck: WrittenDeck) -> Brought:
        brought = Brought()
        for at, problem in enumerate(deck.problems):
            near = [card for card in problem.suggestions if card.title in self.allowed]
            if not near and at < self._suggestions:
                near = self._near(problem.text, 3)
            brought.remarks.append(str(replace(problem, suggestions=tuple(near))))
            brought.suggestions += near
        brought.remarks += map(str, deck.guesses)
        for card, count in deck.cards.items():
            self._admit(brought, card, count)
        return brought

    def _resolve(self, brought: Brought, written: Card, count: int) -> None:
        name = fold(written.title if (fold(written.title), "") in self._index else written.name)
        named = self._index.get((name, ""), {})
        printed = self._index.get((name, fold(written.set_code))) if written.set_code else None
        exact = {written.title: named[written.title]} if written.title in named else None
        found = list(islice((printed or exact or named).values(), _MOST_SUGGESTED))
        if len(found) == 1:
            self._admit(brought, found[0], count)
            return
        if found:
            cause = f"“{written.title}” could be more than one card."
        else:
            cause = f"{self.source.name} has no card called “{written.title}”."
            patient = len(brought.remarks) < self._suggestions
            found = self._near(written.title, 3) if patient else []
        near = [card for card in found if card.title in self.allowed]
        if len(brought.remarks) < NAMES_WITH_SUGGESTIONS:
            cause += did_you_mean(card.title for card in near)
            brought.suggestions += near
        brought.remarks.append(cause)

    def _admit(self, brought: Brought, card: Card, count: int) -> None:
        copies = min(count, _MOST_COPIES)
        if card.title in self.allowed:
            brought.cards += [self.allowed[card.title]] * copies
        else:
            reason = self.objection(card) or f"Not in {self.source.name}"
            brought.left_out[reason] += [card] * copies

    @cached_property
    def _index(self) -> dict[tuple[str, str], dict[str, Card]]:
        """Each folded title or name, with its set or "", and the cards that they fit by title."""
        index: dict[tuple[str, str], dict[str, Card]] = defaultdict(dict)
        for title, card in {card.title: card for card in self.source.cards}.items():
            for key in product({fold(card.name), fold(title)}, {"", fold(card.set_code)}):
                index[key][title] = card
        return index

    @property
    def _suggestions(self) -> int:
        """For how many unknown names to look for near ones."""
        return min(NAMES_WITH_SUGGESTIONS, 1 + _MOST_COMPARED // (1 + len(self.allowed)))

    def _near(self, name: str, most: int) -> list[Card]:
        return closest(name, list(self.allowed.values()), most)


def _words_on(card: Card) -> set[str]:
    facts = (card.title, card.faction, card.type, card.stats, str(card.cost), *card.traits)
    return {word for fact in facts for word in fold(fact).split()}
