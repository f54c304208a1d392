"""Whose turn it is."""

from collections.abc import Callable


def snake(turn: int, players: int) -> int:
    """The seat for a turn of 0..n-1, n-1..0, repeated."""
    lap, step = divmod(turn, players)
    return step if lap % 2 == 0 else players - 1 - step


def next_seat(after: int, players: int, playing: Callable[[int], bool]) -> int | None:
    """The nearest seat to the left that is still playing; `after` itself comes last."""
    around = ((after + step) % players for step in range(1, players + 1))
    return next((seat for seat in around if playing(seat)), None)


def direction(round_: int) -> int:
    """The step from seat to seat: left in the first round, and then alternating."""
    return -1 if round_ % 2 else 1
