"""Crypts as Lackey, JOL and VDB read them."""

import re
from collections import Counter

import pytest
from krcg.utils import normalize

from bot.engine import Origin
from bot.games import pool_files
from bot.games.vtes.sources.catalogue import catalogue
from bot.games.vtes.sources.deck_text import read_deck

VTES = Origin(name="VTES", game="vtes")


def test_a_crypt_in_each_form():
    picks = "María del Toro\nTheo Bell (G6)\nTheo Bell (ADV)\nTheo Bell (G6)"
    files = dict(pool_files([entry.card for entry in read_deck(picks).entries], VTES))
    assert next(iter(files)) == "pool.txt"
    assert files["pool.txt"].splitlines()[1:] == [
        "1 Theo Bell (G6)",
        "1 Theo Bell (G2 ADV)",
        "1 Theo Bell (G6)",
        "1 María del Toro",
    ]
    assert (
        files["lackey.txt"] == "Crypt:\n1\tMaria del Toro\n1\tTheo Bell (ADV)\n2\tTheo Bell (G6)\n"
    )
    assert files["jol.txt"] == "1x María del Toro\n1x Theo Bell (ADV)\n2x Theo Bell (G6)\n"
    assert "\n2x Theo Bell  8  aus dom CEL POT PRE  Brujah:6\n" in files["vdb.txt"]
    assert "201363=1;201613=2\n" in files["vdb.txt"]


@pytest.mark.parametrize("name", ["pool.txt", "lackey.txt", "jol.txt", "vdb.txt"])
def test_every_card_survives_the_round_trip(name):
    cards = catalogue().crypt + catalogue().library
    deck = read_deck(dict(pool_files(cards, VTES))[name])
    assert [str(problem) for problem in deck.problems] == []
    assert deck.cards == Counter(cards)


def test_lackey_names_are_the_ascii_that_krcg_makes():
    cards = catalogue().crypt + catalogue().library
    lines = set(dict(pool_files(cards, VTES))["lackey.txt"].lower().splitlines())
    assert lines - {"crypt:"} == {f"1\t{normalize(card.details['vekn_name'])}" for card in cards}


def as_vdb_reads(line):
    """The name and the group that VDB's importer finds in a line."""
    if "ADV" in line:
        name, group = re.match(r"\d+x (.*?)\s\(?ADV", line)[1], "ADV"
    elif " (G" in line:
        name, group = re.match(r"\d+x (.*)\s\(G(.*)\)", line).groups()
    else:
        found = re.match(r"\d+x (.*?)\s+\d+.*:(.*)", line) or re.match(r"\d+x (.*)()", line)
        name, group = found.groups()
    return re.sub(r"\W", "", normalize(name).partition("--")[0]), group


def test_vdb_keeps_every_card():
    cards = catalogue().crypt + catalogue().library
    lines = dict(pool_files(cards, VTES))["vdb.txt"].splitlines()
    names = (re.sub(r" \((G\d|ADV| )+\)$", "", card.details["vekn_name"]) for card in cards)
    groups = ("ADV" if "advanced" in c.details else c.details.get("group", "") for c in cards)
    wanted = zip((re.sub(r"\W", "", normalize(name)) for name in names), groups, strict=True)
    assert {as_vdb_reads(line) for line in lines if line[:1].isdigit()} == set(wanted)
