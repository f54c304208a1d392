"""Small card lists, and the Tower of Joy set as a file."""

import json
from functools import cache

from bot.cards.thrones import FACTIONS, read_pack
from bot.engine import Card, CardList
from tests.support.games import builtin, shared_file


def named(prefix, count, copies=1):
    return tuple(Card(name=f"{prefix} {n}") for n in range(count) for _ in range(copies))


def singles(count):
    return CardList(name="Cube", cards=named("Card", count))


@cache
def real_joy():
    return read_pack(shared_file("ToJ.json").read_bytes())


def pack_file(**changes):
    """The practice set in the published format: a valid Tower of Joy file that we may ship."""
    practice, codes = builtin("joy-practice"), {name: code for code, name in FACTIONS.items()}
    cards = [
        {
            "code": f"{int(card.number) + 100:05}",
            "name": card.name,
            "type": card.type.lower(),
            "faction": codes[card.faction],
            "cost": card.cost,
            "text": card.text,
            "rarity": card.rarity,
        }
        for card in dict.fromkeys(practice.cards + practice.starter)
    ]
    return json.dumps({"code": "ToJ", "name": "Served set", "cards": cards} | changes).encode()
