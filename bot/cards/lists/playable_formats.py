"""Which formats a list can serve, so that its owner hears of a shortage before draft night."""

from collections import defaultdict
from contextlib import suppress

from bot.engine import AnyFormat, CardList, Refusal
from bot.formats import all_formats
from bot.formats.methods.common.series import Series


def formats_by_size(cards: CardList) -> dict[str, list[str]]:
    """Such as {"2 to 8 players": ["Rochester"]}, at each format's usual options."""
    names = defaultdict(set)
    for rules in all_formats().values():
        if sizes := _sizes(rules, cards):
            is_method = isinstance(rules, Series)
            names[sizes[0], sizes[-1]].add("the Methods of Drafting" if is_method else rules.name)
    return {
        f"{low} to {high} players" if low < high else f"{low} players": sorted(names[low, high])
        for low, high in sorted(names, key=lambda sizes: -sizes[1])
    }


def obstacles(cards: CardList) -> list[str]:
    """Why the two formats that most lists are made for cannot be played at their usual size."""
    reasons = []
    for rules in (all_formats()["booster"], all_formats()["tower"]):
        try:
            rules.check_table(rules.read_options({}), cards, rules.default_players)
        except Refusal as refusal:
            reasons.append(f"{rules.name}: {refusal}")
    return reasons


def _sizes(rules: AnyFormat, cards: CardList) -> list[int]:
    options, sizes = rules.read_options({}), []
    with suppress(Refusal):  # Too few cards for one table are too few for a larger one.
        for players in rules.seats_for(options):
            rules.check_table(options, cards, players)
            sizes.append(players)
    return sizes
