"""The VTES cards, and decks as each tool writes them."""

import pytest

from bot.games.vtes.sources.catalogue import catalogue
from bot.games.vtes.sources.deck_text import looks_like_vtes, read_deck
from tests.support.games import builtin, shared_file


def counted(cards):
    return {card.title: count for card, count in cards.items()}


def test_the_set_tells_every_crypt_card_apart():
    cards = builtin("vtes").cards
    assert len({card.title for card in cards}) == len(cards) > 1700
    bells = [(c.title, c.faction, c.cost, c.stats) for c in cards if c.name == "Theo Bell"]
    assert bells == [
        ("Theo Bell (G2)", "Brujah", 7, "cel dom pre POT"),
        ("Theo Bell (G2 ADV)", "Brujah", 7, "aus dom CEL POT PRE"),
        ("Theo Bell (G6)", "Brujah", 8, "aus dom CEL POT PRE"),
    ]


@pytest.mark.parametrize("line", ["{title}", "1x {title}", "1\t{vekn_name}", "1x{vekn_name}"])
def test_every_card_reads_back_as_itself(line):
    cards = catalogue().crypt + catalogue().library
    deck = read_deck("\n".join(line.format(title=c.title, **c.details) for c in cards))
    assert [str(problem) for problem in deck.problems] == []
    assert [(entry.card, entry.count) for entry in deck.entries] == [(c, 1) for c in cards]


@pytest.mark.parametrize(
    "text",
    [
        "theo bell g6\nTHEO BELL (G6)\nmaria del toro\n419 Operation\nThe Coven x3",
        "\ufeff1\t419 Operation\r\n3\tCoven, The\r\nCrypt:\r\n"
        "2\tTheo Bell (G6)\r\n1\tMaria del Toro",
        "2xTheo Bell (G6)\r1xMaría del Toro\r\r1x419 Operation\r3xCoven, The",
        "1. Theo Bell [G6]\n2. Theo Bell, group 6\n- María del Toro\n"
        "• 419 Operation\n3 × The Coven",
        "Deck Name: Mine\nDescription: 12 players\nlike it\n\nCrypt (3 cards; Capacity min=7)\n"
        "===\n2x Theo Bell       8  CEL POT PRE aus dom     Brujah:6\n"
        "1x María del Toro  7  DOM OBL POT    prince   Lasombra:6\n\nLibrary (4 cards)\n"
        "Master (3; 1 trifle)\n3x Coven, The -- good\n\nAction/Combat (1)\n1x 419 Operation\n",
    ],
)
def test_each_way_of_writing_a_deck_reads_the_same(text):
    deck = read_deck(text)
    crypt = {"Theo Bell (G6)": 2, "María del Toro": 1}
    assert counted(deck.cards) == crypt | {"419 Operation": 1, "The Coven": 3}
    assert deck.problems == deck.guesses == []
    assert looks_like_vtes(text)


@pytest.mark.parametrize("comma", [", ", ";"])
def test_several_names_on_one_line(comma):
    deck = read_deck(comma.join(["Anson", "Howler", "Lucitta"]) + "\nZbigniew, Hunter of Mekhet")
    assert counted(deck.cards) == {"Anson": 1, "Howler": 1, "Zbigniew, Hunter of Mekhet": 1}
    assert [(p.line, p.suggestions[0].name) for p in deck.problems] == [(1, "Lucita")]


def test_a_vdb_link_is_a_deck():
    deck = read_deck("https://vdb.im/decks/deck?name=Mine#201363=2;100001=4")
    assert counted(deck.cards) == {"Theo Bell (G2 ADV)": 2, ".44 Magnum": 4}


def test_bad_lines_are_named_and_good_ones_kept():
    deck = read_deck("Anson\n\nTheo Bell\n2x Beckket\nAnson (ADV)")
    assert counted(deck.cards) == {"Anson": 1}
    ambiguous, typo, no_such_version = deck.problems
    assert str(ambiguous) == (
        "Line 3: “Theo Bell” could be more than one card. "
        "Did you mean Theo Bell (G2), Theo Bell (G2 ADV) or Theo Bell (G6)?"
    )
    assert (typo.line, typo.count) == (4, 2)
    assert [card.title for card in typo.suggestions] == ["Beckett (G3)", "Beckett (G3 ADV)"]
    assert no_such_version.line == 5


def test_a_deck_tools_unmarked_name_is_the_oldest_version_and_says_so():
    deck = read_deck("1\tTheo Bell")
    assert counted(deck.cards) == {"Theo Bell (G2)": 1}
    assert "Did you mean Theo Bell (G6)?" in str(deck.guesses[0])


@pytest.mark.parametrize(
    "text", ["", "4 Lightning Bolt\n1 Counterspell\n1 Anson", "Name,Cost\nA,1"]
)
def test_other_lists_are_not_taken_for_vtes(text):
    assert not looks_like_vtes(text)


def test_a_tournament_report():
    deck = read_deck(shared_file("vtes-deck.txt").read_text("utf-8"))
    copies = list(deck.cards.values())
    assert (sum(copies[:9]), sum(copies[9:]), len(copies)) == (12, 90, 9 + 27)
    assert deck.problems == []
