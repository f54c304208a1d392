import json

import pytest

from bot.engine.snapshot import dump_dealt, dump_snapshot, load_game
from tests.support.games import deal


def later_release(rules, version):
    """Version 2 renames a field, and version 3 names it back."""

    class Later(type(rules)):
        def upgrade(self, state, version):
            old, new = ("turn", "mover") if version == 1 else ("mover", "turn")
            return {new if key == old else key: value for key, value in state.items()}

    Later.version = version
    return Later()


def test_a_state_is_upgraded_through_each_version_since_it_was_saved():
    game = deal("winston", 2)
    saved = json.loads(dump_snapshot(game))
    saved["state"] |= {"turn": 1}
    from_first = json.dumps(saved)
    saved["state"]["mover"], saved["version"] = saved["state"].pop("turn"), 2
    for snapshot in (from_first, json.dumps(saved)):
        loaded = load_game(later_release(game.format, 3), dump_dealt(game), snapshot)
        assert loaded.state.turn == 1
        assert json.loads(dump_snapshot(loaded))["version"] == 3


def test_a_state_from_a_newer_release_is_not_guessed_at():
    game = deal("winston", 2)
    saved = json.dumps(json.loads(dump_snapshot(game)) | {"version": 2})
    with pytest.raises(ValueError, match="newer release"):
        load_game(game.format, dump_dealt(game), saved)
