"""Decks in XML: OCTGN's .o8d, Cockatrice's .cod and Magic Online's .dek."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from bot.cards.lists.reading import MAX_DEPTH, MAX_LINES, TOO_DEEP, TOO_LONG, Reading, Tally, quote
from bot.cards.lists.values import is_yes, read_count, tidy, whole_number
from bot.engine import Card, Refusal
from bot.games import game_marked

_NOT_DRAFTED = {"faction", "sideboard", "story deck"}
_LONGEST_TAG = 2000
_HAS_ATTRIBUTES = re.compile(r"[^>!=]*+=")
_ICONS = re.compile(r"^(?:[*_\[\]{}<>] ?)+")  # Call of Cthulhu's names begin with font glyphs.


class _Entry(NamedTuple):
    card: Card
    copies: str
    section: str
    drafted: bool


def read_xml(text: str) -> Reading:
    deck = _parse(text)
    if deck.tag == "cockatrice_deck":
        entries, kind, game = _cockatrice(deck), "a Cockatrice deck", ""
    elif deck.tag == "Deck":
        entries, kind, game = _magic_online(deck), "a Magic Online deck", game_marked("MTGO")
    elif deck.tag == "deck":
        entries, kind = _octgn(deck), "an OCTGN deck"
        game = game_marked(f"OCTGN {deck.get('game', '').lower()}")
    else:
        raise Refusal(
            "That XML file is not a deck from OCTGN, Cockatrice or Magic Online. "
            "Export the list as text or CSV."
        )
    tally = Tally("Card")
    for position, (card, copies, section, drafted) in enumerate(entries, 1):
        if not drafted:
            tally.leave_out(section, whole_number(copies.strip()) or 1)
        elif not card.name:
            raise tally.refusal(position, f"it has no name, in the section {quote(section)}.")
        else:
            tally.add(card, read_count(copies, card.name, position, tally), position)
    return tally.reading(kind, game)


def _octgn(deck: Element) -> Iterator[_Entry]:
    for section in deck.findall("section"):
        title = tidy(section.get("name", ""))
        drafted = not is_yes(section.get("shared", "")) and title.casefold() not in _NOT_DRAFTED
        for entry in section.findall("card"):
            card = Card(name=_ICONS.sub("", tidy(entry.text or "")))
            yield _Entry(card, entry.get("qty", "1"), title, drafted)


def _cockatrice(deck: Element) -> Iterator[_Entry]:
    for zone in deck.findall("zone"):
        title = tidy(zone.get("name", ""))
        for entry in zone.findall("card"):
            keys = ("name", "setShortName", "collectorNumber")
            name, set_code, number = (tidy(entry.get(key, "")) for key in keys)
            card = Card(name=name, set_code=set_code, number=number)
            yield _Entry(card, entry.get("number", "1"), title, title.casefold() == "main")


def _magic_online(deck: Element) -> Iterator[_Entry]:
    for entry in deck.findall("Cards"):
        card, aside = Card(name=tidy(entry.get("Name", ""))), is_yes(entry.get("Sideboard", ""))
        yield _Entry(card, entry.get("Quantity", "1"), "Sideboard" if aside else "Deck", not aside)


def _parse(text: str) -> Element:
    if text.count("<") > 3 * MAX_LINES:
        raise Refusal(TOO_LONG)
    # The parser repeats a default or a namespace for every element, and rereads a long tag.
    tags = (tag for tag in text.split("<") if len(tag) > _LONGEST_TAG)
    if "<!ATTLIST" in text or any(map(_HAS_ATTRIBUTES.match, tags)):
        raise Refusal("That XML file has a very long tag or defines attributes, as no deck does.")
    depth, elements = 0, []
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), ("start", "end")):
            depth += 1 if event == "start" else -1
            if event == "start":
                elements.append(element)
            if depth > MAX_DEPTH:
                raise Refusal(TOO_DEEP)
            if len(elements) > MAX_LINES:
                raise Refusal(TOO_LONG)
    except ParseError as error:
        raise Refusal(f"That XML file is broken: {error}.") from None
    except DefusedXmlException:
        raise Refusal("That XML file defines entities, which no deck does.") from None
    root: Element = elements[0]
    return root
