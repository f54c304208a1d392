"""The draft log: whole once a draft is finished, and before that only as its reader saw it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot.engine.cards import Card
from bot.engine.game import AnyGame, Played
from bot.engine.sight import EVERYONE, includes
from bot.engine.table import Glimpse
from bot.engine.words import fill

Log = dict[str, Any]


def full_log(game: AnyGame, moves: Sequence[Played], names: Sequence[str]) -> Log:
    def ids(cards: Iterable[Glimpse]) -> list[int | None]:
        return [card for card, _ in cards]

    log = _log(game, [_move(move, ids, move.number) for move in moves], names, ids)
    return log | {"seed": game.table.seed, "cards": [_card(card) for card in game.table.cards]}


def partial_log(
    game: AnyGame, moves: Sequence[Played], names: Sequence[str], reader: int | None
) -> Log:
    """Cards are numbered as the reader met them; null stands for one that they did not see."""
    met: dict[int, int] = {}

    def ids(cards: Iterable[Glimpse]) -> list[int | None]:
        return [
            met.setdefault(card, len(met)) if includes(sight, reader) else None
            for card, sight in cards
        ]

    entries = []
    for move in moves:
        if move.seat == reader:
            entries.append(_move(move, ids, move.number))
        elif not move.optional or any(event.audience == EVERYONE for event in move.said):
            entries.append(_move(move, ids, None))
    log = _log(game, entries, names, ids)
    return log | {"seed": None, "cards": [_card(game.table.cards[card]) for card in met]}


def account(game: AnyGame, moves: Sequence[Played], names: Sequence[str]) -> str:
    """A finished draft told in words, with nothing hidden."""
    cards = game.table.cards
    lines = [f"{game.format.name}, {len(names)} players, {game.origin.name}", ""]
    for move in moves:
        for event in move.said:
            text = fill(event.text, names, [cards[card] for card, _ in event.cards])
            reader = event.audience.bit_length() - 1
            lines.append(text if event.audience == EVERYONE else f"  (to {names[reader]}) {text}")
    points = game.format.points(game)
    for seat, name in enumerate(names):
        pool = [cards[card].title for card in game.format.pool(game, seat)]
        score = "" if points is None else f", {points[seat]} points"
        lines += ["", f"{name} ({len(pool)} cards{score}): {'; '.join(pool)}"]
    return "\n".join(lines) + "\n"


_Numbering = Callable[[Iterable[Glimpse]], list[int | None]]


def _log(game: AnyGame, moves: list[Log], names: Sequence[str], ids: _Numbering) -> Log:
    points = game.format.points(game)
    seats = [
        {
            "name": name,
            "pool": ids(game.table.glimpse(game.format.pool(game, seat))),
            "points": None if points is None else points[seat],
        }
        for seat, name in enumerate(names)
    ]
    options = game.options.model_dump(mode="json")
    return {"format": game.format.id, "options": options, "seats": seats, "moves": moves}


def _move(move: Played, ids: _Numbering, number: int | None) -> Log:
    entry = {"seat": move.seat, "kind": move.kind, "from": ids(move.before), "took": ids(move.took)}
    return entry if number is None else entry | {"number": number}


def _card(card: Card) -> Log:
    return card.model_dump(
        include={"name", "subtitle", "cost", "rarity", "foil", "faction", "type"}
    )
