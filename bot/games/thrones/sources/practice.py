"""An invented set shaped like Tower of Joy, for demos and for practice without the download."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from bot.engine import Card, CardList
from bot.games.thrones.agendas import HOUSES
from bot.games.thrones.sources.pack_files import JOY_CODE, joy_set

NAME = "Tower of Joy practice set (invented cards)"

_MARK = "Practice card: not a real one."
_AGENDAS = {
    "Sealing the Pact": "Name a second faction. Your deck may use its cards.",
    "Unknown and Unknowable": "Name two more factions. Your deck may use their cards.",
    "Pass Beneath the Shadow": "Your deck may use any card that has printed shadow.",
    "Seeking Fortunes": "Your deck may use any location, and any card that has printed bestow.",
    "Join Forces": "Name a trait. Your deck may use any card that has it printed.",
    "Desperate Hope": "Your deck may use every card.",
}
# Types by rarity, in the real set's numbers.
_SHAPE = {
    "rare": {"Character": 48, "Location": 11, "Attachment": 5, "Plot": 16},
    "uncommon": {"Character": 53, "Location": 9, "Attachment": 9, "Event": 9, "Plot": 20},
    "common": {"Character": 56, "Location": 8, "Attachment": 4, "Event": 12},
    "hidden": {"Character": 1},
}
_STARTER = {"Character": 2, "Location": 2, "Plot": 10}
_ADJECTIVES = (
    "Amber Ashen Bold Crooked Dawn Dusk Exiled Frozen Gilded Grim Hollow Iron Last Lowland "
    "Midnight Pale Restless Salt Scarlet Silent Thorn Wary Winter"
)
_NOUNS = {
    "Character": "Archer Captain Envoy Healer Knight Outrider Smuggler Steward",
    "Location": "Bridge Harbour Keep",
    "Attachment": "Banner Blade",
    "Event": "Ambush Bargain",
    "Plot": "Council Harvest Siege",
}
_TRAITS = ("Ally", "Army", "Knight", "Lord", "Mercenary", "Raider", "Spy", "Steward")
_ABILITIES = (
    "After you win a challenge, gain 1 gold.",
    "After you lose a challenge, draw 1 card.",
    "Choose a character. It gets +2 STR this phase.",
    "Stand a character with cost 3 or less.",
    "Look at the top 3 cards of your deck.",
    "An opponent discards 1 card at random.",
)
_COSTS = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7)
_HOUSES = tuple(HOUSES)


@cache
def practice_set() -> CardList:
    random = Random(NAME)
    names = {kind: _names(nouns, random) for kind, nouns in _NOUNS.items()}
    cards: list[Card] = []
    for rarity, counts in (_SHAPE | {"starter": _STARTER}).items():
        for kind, count in counts.items():
            cards += [_invent(next(names[kind]), kind, rarity, at, random) for at in range(count)]
    cards += [
        Card(
            name=name,
            type="Agenda",
            faction="Neutral",
            text=text,
            rarity="starter",
            details={"limit": "1", "keywords": ""},
        )
        for name, text in _AGENDAS.items()
    ]
    numbered = [
        card.model_copy(update={"set_code": JOY_CODE, "number": str(number)})
        for number, card in enumerate(cards, 1)
    ]
    return joy_set(NAME, numbered)


def _names(nouns: str, random: Random) -> Iterator[str]:
    names = [" ".join(words) for words in product(_ADJECTIVES.split(), nouns.split())]
    return iter(random.sample(names, len(names)))


def _invent(name: str, kind: str, rarity: str, position: int, random: Random) -> Card:
    plot, starter = kind == "Plot", rarity == "starter"
    # Factions take turns, so that each is as deep as the others. Most plots are neutral.
    turn = position % (len(_HOUSES) * 3 if plot else len(_HOUSES) + 2)
    housed = turn < len(_HOUSES) and rarity != "hidden" and not starter
    cost = random.choice(_COSTS) // (1 if kind == "Character" and not starter else 3)
    keyword = "" if plot or starter else random.choices(("", "shadow", "bestow"), (15, 3, 2))[0]
    limit = (1 if starter else random.choice((1, 1, 2))) if plot else 40
    printed = [f"{keyword.title()} ({random.randint(1, 3)})."] if keyword else []
    return Card(
        name=name,
        cost=None if plot else cost,
        type=kind,
        faction=_HOUSES[turn] if housed else "Neutral",
        traits=tuple(sorted(random.sample(_TRAITS, 2 if kind == "Character" else 1))),
        stats=_stats(kind, cost, limit, random),
        text="\n".join([*printed, random.choice(_ABILITIES), _MARK]),
        rarity=rarity,
        landscape=plot,
        details={"limit": str(limit), "keywords": keyword},
    )


def _stats(kind: str, cost: int, limit: int, random: Random) -> str:
    if kind == "Character":
        icons = random.sample(("Military", "Intrigue", "Power"), random.randint(1, 2))
        return " · ".join([f"STR {max(1, cost - random.randint(0, 1))}", *icons])
    if kind == "Plot":
        values = f"Income {random.randint(3, 7)} · Initiative {random.randint(0, 9)}"
        return f"{values} · Claim 1 · Reserve 6{' · Limit 1' * (limit == 1)}"
    return ""
