"""A game as JSON. Loading never replays moves, so a rule fix cannot rewrite a draft."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, groupby, islice
from operator import sub
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from bot.engine.cards import Card, Origin
from bot.engine.format import AnyFormat, FormatOptions
from bot.engine.game import AnyGame, Game
from bot.engine.table import Table

_TABLE = TypeAdapter(Table)
_SHORTEST_RUN = 16
_FEW_CARDS = 600  # Among fewer, runs save too little to be looked for.
_APART = {"cards", "said", "unreported"}

_Runs = list[int | list[int]]
"""Numbers, in which a long run is written as its first number and its length."""


class _Snapshot(BaseModel):
    version: int
    moves: int
    table: dict[str, Any]
    state: dict[str, Any]


def dump_dealt(game: AnyGame) -> str:
    """The part that moves rarely change, with each distinct card written once."""
    faces: dict[Card, int] = {}
    copies = [faces.setdefault(card, len(faces)) for card in game.table.cards]
    # Card by card: one call for a whole list would block other threads too long.
    written = ",".join(card.model_dump_json(exclude_defaults=True) for card in faces)
    return (
        f'{{"origin":{game.origin.model_dump_json(exclude_defaults=True)},'
        f'"options":{game.options.model_dump_json()},"faces":[{written}],'
        f'"copies":{json.dumps(copies, separators=(",", ":"))}}}'
    )


def dump_snapshot(game: AnyGame) -> str:
    table = game.table
    if len(table.sight) < _FEW_CARDS:
        written = _TABLE.dump_json(table, exclude=_APART, exclude_defaults=True)
    else:
        rest = _TABLE.dump_python(table, exclude=_APART | {"zones", "sight"}, exclude_defaults=True)
        zones = {name: _to_runs(cards, step=1) for name, cards in table.zones.items()}
        written = to_json(rest | {"zones": zones, "sight": _to_runs(table.sight, step=0)})
    return (
        f'{{"version":{game.format.version},"moves":{game.moves},'
        f'"table":{written.decode()},"state":{game.state.model_dump_json()}}}'
    )


def load_game(rules: AnyFormat, dealt_json: str, snapshot_json: str) -> AnyGame:
    # The hook is Python code, so other threads get a turn between cards.
    dealt = json.loads(dealt_json, object_hook=lambda fields: fields)
    faces = [_shared(Card.model_validate(card)) for card in dealt["faces"]]
    cards = tuple(faces[face] for face in dealt["copies"])
    options = rules.options_model.model_validate(dealt["options"])
    return _load(rules, options, Origin.model_validate(dealt["origin"]), cards, snapshot_json)


def load_earlier(game: AnyGame, snapshot_json: str) -> AnyGame:
    """The same draft as one of its snapshots has it."""
    return _load(game.format, game.options, game.origin, game.table.cards, snapshot_json)


def _load(
    rules: AnyFormat, options: FormatOptions, origin: Origin, cards: tuple[Card, ...], text: str
) -> AnyGame:
    saved = _Snapshot.model_validate_json(text)
    if saved.version > rules.version:
        raise ValueError(f"this {rules.id} draft was saved by a newer release")
    state = saved.state
    for version in range(saved.version, rules.version):
        state = rules.upgrade(state, version)
    saved.table |= state.pop("table", {})
    zones = {z: list(_from_runs(runs, step=1)) for z, runs in saved.table.get("zones", {}).items()}
    sight = list(_from_runs(saved.table.get("sight", []), step=0))
    table = _TABLE.validate_python(saved.table | {"zones": zones, "sight": sight})
    # An older snapshot, restored by undo, predates any cards that were brought since.
    table.cards = cards[: len(sight)]
    loaded = rules.state_model.model_validate(state)
    return Game(options, origin, table, loaded, saved.moves, format=rules)


def _to_runs(numbers: Sequence[int], step: int) -> _Runs:
    """So that a whole list, laid out in order, takes no more room than a short one."""
    if len(numbers) < _SHORTEST_RUN:
        return list(numbers)
    runs: _Runs = []
    start = 0
    for _, run in groupby(map(sub, numbers, count(0, step))):
        length = len(list(run))
        long = length >= _SHORTEST_RUN
        runs += [[numbers[start], length]] if long else numbers[start : start + length]
        start += length
    return runs


def _from_runs(runs: _Runs, step: int) -> Iterator[int]:
    for run in runs:
        first, length = run if isinstance(run, list) else (run, 1)
        yield from islice(count(first, step), length)


@lru_cache(maxsize=4096)
def _shared(card: Card) -> Card:
    """Drafts of one list keep one copy of each card in memory between them."""
    return card
