"""The benchmarks' people must not get stuck where a person would not."""

from types import SimpleNamespace

import pytest

from benchmarks.wire.players import Habits, Pod
from benchmarks.wire.server import Discord


@pytest.mark.parametrize("above", ["", "**Notice:** A moderator undid a move.\n\n"])
def test_they_go_back_from_a_card_that_is_out_of_reach(above):
    back = {"custom_id": "draft:back:7:18"}
    menu = {"custom_id": "draft:choose:7:18:0", "options": [{"value": "15"}], "max_values": 1}
    message = SimpleNamespace(
        embeds=[{"description": f"{above}🔒 That costs 5, and your Buy Pool has 2."}],
        controls=[menu, back],
        control={"draft:back:": back}.get,
    )
    discord = Discord()
    pod = Pod(discord, discord.add_channel(discord.add_guild()), 1, Habits())
    assert pod._decide(message) == (back, [])
