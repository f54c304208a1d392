"""Scoring the collections, and showing how they scored."""

from collections.abc import Sequence

from bot.engine import Area, Table, count_of, pool_of, who
from bot.engine.words import listed
from bot.formats.methods.common.scoring import ScoredSet, best_split, points_of
from bot.formats.methods.common.series import SeriesState


def score_collections(table: Table, state: SeriesState) -> None:
    """Turns every collection face up, and adds its best split to its owner's points."""
    state.splits = []
    for seat in range(table.seats):
        held = table[pool_of(seat)]
        table.show(held)
        split = best_split(tuple(table.cards[card] for card in held))
        state.splits.append(split)
        state.points[seat] += points_of(split)
        table.say(f"{who(seat)} scored {_breakdown(split)}.")


def verdict(points: Sequence[int]) -> str:
    winners = [who(seat) for seat, total in enumerate(points) if total == max(points)]
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{listed(winners)} {verb} with {count_of(max(points), 'point')}"


def split_areas(table: Table, state: SeriesState, viewer: int | None) -> list[Area]:
    """The board has one area for each player; a player's own view has one for each set."""
    if viewer is not None:
        sets, loose = _arranged(table, state, viewer)
        areas = [Area(s.name, cards, note=count_of(s.points, "point")) for s, cards in sets]
        return areas + [Area("In no set", loose)] * bool(loose)
    areas = []
    for seat, split in enumerate(state.splits):
        sets, loose = _arranged(table, state, seat)
        captions = [f"Set {n}" for n, (_, cards) in enumerate(sets, 1) for _ in cards]
        captions += [""] * len(loose)
        cards = [card for _, cards in sets for card in cards] + loose
        worths = " + ".join(str(each.points) for each in split)
        note = f"{worths} points" if split else "no set"
        areas.append(Area(f"{who(seat)}'s cards", cards, captions=captions, note=note))
    return areas


def _arranged(
    table: Table, state: SeriesState, seat: int
) -> tuple[list[tuple[ScoredSet, list[int]]], list[int]]:
    held = table[pool_of(seat)]
    sets = [(each, [held[at] for at in each.positions]) for each in state.splits[seat]]
    return sets, [card for card in held if not any(card in cards for _, cards in sets)]


def _breakdown(split: Sequence[ScoredSet]) -> str:
    parts = ", ".join(f"{each.name} ({each.points})" for each in split)
    return f"{count_of(points_of(split), 'point')}: {parts}" if split else "nothing: no set"
