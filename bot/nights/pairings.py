"""Who plays whom in the next round."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, combinations
from random import Random

from bot.nights.standings import standings
from bot.nights.tournament import System, Tournament

Pair = tuple[int, int | None]  # A seat, and its opponent or None for a bye.

_BYE = -1
# Each cost outweighs any sum of those after it.
_SECOND_BYE, _REMATCH, _HIGH_BYE, _POINTS_APART = 10**20, 10**16, 10**9, 10**4
_NOISE = [_POINTS_APART * 2**power for power in range(1, 30)]

_Edge = tuple[int, int]  # In ascending order, so a bye comes first.


def most_rounds(players: int) -> int:
    """After this many, everyone has met everyone."""
    return players - 1 + players % 2


def usual_rounds(players: int) -> int:
    """Three, or more where it takes more to leave one player unbeaten."""
    return min(most_rounds(players), max(3, (players - 1).bit_length()))


def next_pairs(tournament: Tournament) -> list[Pair]:
    """Empty when no further round can be played."""
    if len(tournament.active) < 2 or len(tournament.rounds) >= tournament.length:
        return []
    edges = _swiss(tournament) if tournament.system is System.SWISS else _circle(tournament)
    edges.sort(key=lambda edge: _BYE in edge)
    return [(high, None) if low == _BYE else (low, high) for low, high in edges]


def _circle(tournament: Tournament) -> list[_Edge]:
    """One player stays put and the rest turn. Those who dropped keep their place, and forfeit."""
    fixed, *ring = [_BYE] * (len(tournament.seats) % 2) + tournament.seats
    turn = len(tournament.rounds)
    ring = [fixed, *ring[turn:], *ring[:turn]]
    edges = (_edge(ring[at], ring[-1 - at]) for at in range(len(ring) // 2))
    return [edge for edge in edges if set(edge) & set(tournament.active)]


def _swiss(tournament: Tournament) -> list[_Edge]:
    field = sorted([_BYE] * (len(tournament.active) % 2) + tournament.active)
    met = Counter(
        _edge(each.first, _BYE if each.second is None else each.second)
        for each in tournament.matches
    )
    points = {each.seat: each.points for each in standings(tournament)}
    random = Random(f"{tournament.draft_id}:{len(tournament.rounds)}")
    seats = tournament.seats

    def unfairness(low: int, high: int) -> int:
        if low == _BYE:
            return _HIGH_BYE * points[high] + random.randrange(_POINTS_APART // 10)
        # Neighbours know most about each other's picks, so equals meet across the table.
        nearness = abs(len(seats) - 2 * (seats.index(high) - seats.index(low)))
        return _POINTS_APART * (points[low] - points[high]) ** 2 + nearness

    costs = {edge: unfairness(*edge) for edge in combinations(field, 2)}
    edges = _cheapest(field, met, costs)
    if any(met[edge] for edge in edges if _BYE in edge):
        return []  # Everyone left has had a bye, and nobody gets two.
    if not any(met[edge] for edge in edges):
        # In a long event the fairest round can force a rematch later, so ever less fair ones
        # are tried until one leaves a way through.
        later = min(tournament.length, len(field) - 1) - len(tournament.rounds) - 1
        others = (
            _cheapest(field, met, {e: cost + random.randrange(noise) for e, cost in costs.items()})
            for noise in _NOISE
        )
        safe = (e for e in chain([edges], others) if _can_go_on(field, met + Counter(e), later))
        edges = next(safe, edges)
    return sorted(edges, key=lambda edge: (-sum(points.get(seat, 0) for seat in edge), edge))


def _cheapest(field: list[int], met: Counter[_Edge], costs: Mapping[_Edge, int]) -> list[_Edge]:
    import networkx  # Large, and not needed until the first Swiss round.

    graph: networkx.Graph[int] = networkx.Graph()
    for edge in combinations(field, 2):
        repeat = _SECOND_BYE if _BYE in edge else _REMATCH
        graph.add_edge(*edge, weight=repeat * met[edge] + costs.get(edge, 0))
    return [_edge(*pair) for pair in networkx.min_weight_matching(graph)]


def _can_go_on(field: list[int], met: Counter[_Edge], rounds: int) -> bool:
    """Whether it finds so many more rounds without a repeat."""
    for _ in range(rounds):
        edges = _cheapest(field, met, {})
        if any(met[edge] for edge in edges):
            return False
        met = met + Counter(edges)
    return True


def _edge(one: int, other: int) -> _Edge:
    return min(one, other), max(one, other)
