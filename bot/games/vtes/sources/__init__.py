"""The crypt cards as a set, and VTES decks and names as card lists."""

import re
from dataclasses import replace

from bot.cards.lists.facts import with_facts
from bot.cards.lists.reading import NOT_CARDS, Reading, Tally, check_length, quote, some
from bot.cards.lists.values import tidy
from bot.cards.sources import Sources, WrittenDeck, packaged_set
from bot.engine import Card, CardList
from bot.games.vtes.sources import catalogue
from bot.games.vtes.sources.deck_text import looks_like_vtes, read_deck

_NAME = "VTES crypt cards"
_SIGN = re.compile(
    r"[ \t\"]*+(?:(?:crypt|library) ?(?:[(\[]\d|:|[,;\t ]*+$)|https://vdb\.im/)", re.IGNORECASE
)
_CLAN_AND_GROUP = re.compile(r"[a-z]:G?\d$", re.IGNORECASE)


def _read_text(text: str) -> Reading | None:
    """A vampire's line has columns that only the catalogue can part."""
    lines = filter(None, text.split("\n"))
    signs = (_SIGN.match(line) or _CLAN_AND_GROUP.search(line.rstrip()[-4:]) for line in lines)
    if not (any(signs) and looks_like_vtes(text)):
        return None
    check_length(text)
    deck, tally = read_deck(text), Tally()
    for entry in deck.entries:
        tally.add(entry.card, entry.count, entry.line)
    for problem in deck.problems:
        tally.add(Card(name=problem.text), problem.count, problem.line)
    start = deck.entries[0].line if deck.entries else 0  # Above it is a report's preamble.
    for number, line in enumerate(text.split("\n")[start:], start + 1):
        if line.lstrip().startswith("--") and line.strip("- \t"):
            tally.remark(NOT_CARDS, number, tidy(line))
    for guess in deck.guesses:
        tally.remark("Read as the oldest version", guess.line, guess.text)
    return replace(tally.reading("a VTES deck", "vtes"), complete=True)


def _recognise(reading: Reading, _crypt: CardList) -> Reading | None:
    """VTES has its own ways to write a name, which its deck reader knows."""
    different = reading.different
    text = "\n".join(f"1x {card.title}" for card in different)
    if not looks_like_vtes(text):
        return None
    deck = read_deck(text)
    if deck.guesses:
        names = some(quote(guess.text) for guess in deck.guesses)
        reading = reading.warned(f"Read as the oldest version: {names}.")
    return with_facts(reading, {different[e.line - 1]: e.card for e in deck.entries}, "vtes")


def _read_brought(text: str) -> WrittenDeck:
    deck = read_deck(text)
    return WrittenDeck(deck.cards, deck.problems, deck.guesses)


def _crypt() -> CardList:
    return CardList(name=_NAME, game="vtes", cards=catalogue.catalogue().crypt)


SOURCES = Sources(
    "vtes",
    [packaged_set("vtes", _NAME, _crypt)],
    catalogue="vtes",
    recognise=_recognise,
    read_text=_read_text,
    read_brought=_read_brought,
)
