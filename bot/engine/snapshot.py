"""A game as JSON. Loading never replays moves, so a rule fix cannot rewrite a draft."""

from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from bot.engine.cards import Card, Origin
from bot.engine.format import AnyFormat
from bot.engine.game import AnyGame, Game
from bot.engine.table import Table


class _Dealt(BaseModel):
    """The part that moves rarely change, with each distinct card written once."""

    origin: Origin
    options: dict[str, Any]
    faces: list[Card]
    copies: list[int]


class _Snapshot(BaseModel):
    version: int
    moves: int
    table: Table
    state: dict[str, Any]


def dump_dealt(game: AnyGame) -> str:
    faces: dict[Card, int] = {}
    copies = [faces.setdefault(card, len(faces)) for card in game.table.cards]
    options = game.options.model_dump(mode="json")
    dealt = _Dealt(origin=game.origin, options=options, faces=list(faces), copies=copies)
    return dealt.model_dump_json(exclude_defaults=True)


def dump_snapshot(game: AnyGame) -> str:
    snapshot = _Snapshot.model_construct(
        version=game.format.version,
        moves=game.moves,
        table=game.table,
        state=game.state.model_dump(mode="json"),
    )
    return snapshot.model_dump_json(exclude={"table": {"cards", "said"}})


def load_game(rules: AnyFormat, dealt_json: str, snapshot_json: str) -> AnyGame:
    dealt = _Dealt.model_validate_json(dealt_json)
    saved = _Snapshot.model_validate_json(snapshot_json)
    if saved.version > rules.version:
        raise ValueError(f"this {rules.id} draft was saved by a newer release")
    state = saved.state
    for version in range(saved.version, rules.version):
        state = rules.upgrade(state, version)
    faces = [_shared(card) for card in dealt.faces]
    # An older snapshot, restored by undo, predates any cards that were brought since.
    saved.table.cards = tuple(faces[face] for face in dealt.copies[: len(saved.table.sight)])
    options = rules.options_model.model_validate(dealt.options)
    return Game(
        rules,
        options,
        dealt.origin,
        saved.table,
        rules.state_model.model_validate(state),
        saved.moves,
    )


@lru_cache(maxsize=4096)
def _shared(card: Card) -> Card:
    """Drafts of one list keep one copy of each card in memory between them."""
    return card
