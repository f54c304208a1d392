"""How long a pack takes to reach a player, judged only by clicks and messages."""

import re
from collections.abc import Iterator
from functools import partial

from benchmarks.wire.players import Pod, accepted, is_move, is_turn
from benchmarks.wire.world import Interaction, Message
from bot.formats.turns import direction

Turn = tuple[int, int, int]  # A seat, a pack and a pick. Packs and picks count from 1.

_HEADLINE = re.compile(r"Pack (\d+) of \d+, pick (\d+)")
_PACKS, _PICKS = 4, 14  # The fifteenth card needs no click.


class PackTimes:
    """A pack is due from the click that frees it: the later of the player's and the passer's."""

    def __init__(self, pod: Pod) -> None:
        self._pod = pod
        self._shown: dict[Turn, float] = {}
        self._picks: dict[Turn, list[Interaction]] = {}
        for seat, user in enumerate(pod.users):
            user.dm.watchers.append(partial(self._see, seat))

    def note(self, click: Interaction) -> None:
        """While a click waits to be sent, the answer to an earlier one may change its message."""
        if is_move(click) and click.clicked and is_turn(click.clicked):
            turn = _turn(self._pod.users.index(click.user), click.clicked)
            self._picks.setdefault(turn, []).append(click)

    def waits(self, since: float, until: float) -> Iterator[float]:
        """For packs that fell due in that time. One that has not come counts as far as now."""
        seats = range(len(self._pod.users))
        for seat, pack, pick in self._picks:
            if pick < _PICKS:
                passer = (seat - direction(pack - 1)) % len(seats)
                causes, following = [seat, passer], (seat, pack, pick + 1)
            elif pack < _PACKS:
                causes, following = list(seats), (seat, pack + 1, 1)
            else:
                continue
            due = max(self._picked_at((each, pack, pick)) for each in causes)
            if since <= due < until:
                yield self._shown.get(following, self._pod.discord.now()) - due

    def _picked_at(self, turn: Turn) -> float:
        clicks = self._picks.get(turn)
        if not clicks:
            return float("inf")
        # If none was answered in time, the first is the one that the bot got to first.
        return next(filter(accepted, clicks), clicks[0]).sent_at

    def _see(self, seat: int, message: Message) -> None:
        if is_turn(message) and message.embeds:
            self._shown.setdefault(_turn(seat, message), self._pod.discord.now())


def _turn(seat: int, message: Message) -> Turn:
    headline = _HEADLINE.search(message.embeds[0]["title"])
    assert headline, f"{message.embeds[0]['title']} does not say which pick it is"
    return seat, int(headline[1]), int(headline[2])
