"""One change to a draft, made on a copy and saved whole or not at all."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.drafts import time_left
from bot.drafts.clock import allowance
from bot.drafts.draft import RECORD, Draft
from bot.drafts.focus import Focus
from bot.drafts.record import Notice, Person, Seat, Status, TableResult
from bot.engine import AnyGame, Move, Prompt, Reason
from bot.engine.game import Played
from bot.engine.snapshot import dump_dealt, dump_snapshot
from bot.engine.view import Wish
from bot.engine.wishes import WHOLE_LIST
from bot.storage.drafts import Update
from bot.storage.moves import dump_moves
from bot.times.quiet import NEVER, QuietHours

T = TypeVar("T")

_MANY_MOVES = 100  # Storing more than this is done in a thread.


class Change:
    def __init__(self, before: Draft, now: float) -> None:
        self.before = before
        self.draft = before.copy()
        self.now = now
        self.next_lobby: Change | None = None  # A standing queue's, saved together with this.
        self._moves: list[Played] = []
        self._undone_from: int | None = None

    def play(self, seat: int, move: Move, reason: Reason | None = None) -> None:
        game = self.draft.game
        self.draft.dealt, played = game.play(seat, move, reason)
        self._moves.append(played if reason else replace(played, advice=game.advice(seat, move)))

    def wish(self, seat: int, wanted: Sequence[Wish]) -> None:
        self.draft.dealt, played = self.draft.game.wish(seat, wanted)
        self._moves.append(played)

    def rewind(self, game: AnyGame, first_undone_step: int, kept: Sequence[Played]) -> None:
        """`kept` are the private moves that `game` has had made again."""
        self.draft.dealt, self._undone_from = game, first_undone_step
        self._moves += kept

    def announce(self, text: str, *people: Person) -> None:
        """Tells the table, and adds to the audit. `who(n)` in the text stands for `people[n]`."""
        draft = self.draft
        grid = draft.dealt.view(None).grid if draft.dealt else None
        picks = len(grid.cards) if grid and grid.announced else None
        draft.notices += (Notice(self.now, draft.step, text, people, picks),)

    def end(self, status: Status) -> None:
        draft = self.draft
        draft.status, draft.ended_at = status, self.now
        if status is Status.FINISHED:
            game = draft.game
            builds_decks = game.format.deck_minimum(game.options, game.origin) is not None
            draft.released = not (builds_decks and len(draft.players) > 1)
            scores = None if game.format.has_victory_points else game.format.scores(game)
            if scores and len(draft.players) > 1:
                draft.result = TableResult(tuple(map(float, scores)))

    @property
    def clock_time(self) -> float:
        """While paused, time is counted from the pause: resuming adds the whole break."""
        return self.draft.paused_at or self.now

    def start_clock(self, seat: Seat, prompt: Prompt) -> None:
        clock = self.draft.clock
        seat.quiet = seat.quiet if self.draft.slow else NEVER
        time_left.start(seat, self.clock_time, clock and allowance(clock, prompt.pace))

    def add_time(self, seconds: float) -> None:
        """Gives back the last so many seconds."""
        for seat in self.draft.seats:
            if seat.deadline is not None:
                seat.asked_at += seconds
                stopped = time_left.running_from(seat, self.now - seconds)
                time_left.postpone(seat, stopped, time_left.running_from(seat, self.now))

    def follow_quiet_hours(self, by_user: Mapping[int, QuietHours]) -> None:
        for seat in self.draft.seats:
            quiet = by_user.get(seat.holder.id or 0, NEVER)
            time_left.follow(seat, quiet, self.clock_time)

    async def conclude(self) -> Update:
        """Makes the moves that need no person, updates the seats, and says what to save."""
        draft = self.draft
        if draft.in_play:
            draft.dealt_at = draft.dealt_at if self.before.dealt else self.now
            if not draft.paused:
                await self._let_bots_play()
            self._update_status()
        if draft.dealt is not None and not self._leaves_prompts_alone:
            for at in draft.game.seats:
                self._update_seat(at)
        if draft.status is not Status.LOBBY:
            draft.line, draft.here_at, draft.sides = (), {}, {}
        draft.forget_erased()
        return await self.run(self._to_save)

    async def run(self, work: Callable[[], T]) -> T:
        """Does work that may play a move: in a thread, if this draft's moves are slow."""
        game = self.draft.dealt
        if (game and game.format.is_slow(game)) or len(self._moves) > _MANY_MOVES:
            return await asyncio.to_thread(work)
        return work()

    def _set_autopilots(self) -> None:
        people = [seat for seat in self.draft.seats if seat.holder.id is not None]
        for seat in people:
            seat.autopilot = seat.away.bot if seat.away else seat.autopilot
        if all(seat.autopilot for seat in people):
            # Bots alone would finish the draft before anyone on autopilot could come back.
            back_at = [time_left.running_from(seat, self.now) for seat in people]
            for seat, back in zip(people, back_at, strict=True):
                if back == min(back_at):
                    seat.autopilot, seat.timeouts = False, 0

    async def _let_bots_play(self) -> None:
        self._set_autopilots()
        seats = list(enumerate(self.draft.seats))
        bots = frozenset(at for at, seat in seats if seat.holder.id is None)
        moves = self.draft.game.run(bots, frozenset(at for at, seat in seats if seat.autopilot))

        def play_next() -> bool:  # It returns no game, which a future could keep alive.
            if made := next(moves, None):
                self.draft.dealt = made[0]
                self._moves.append(made[1])
            return bool(made)

        while await self.run(play_next):  # noqa: ASYNC110
            await asyncio.sleep(0)  # A table of bots can play hundreds of moves in one go.

    def _update_status(self) -> None:
        game = self.draft.game
        if not game.over:
            self.draft.status, self.draft.result = Status.RUNNING, None  # As after an undo.
        elif any(game.prompts) and self.draft.players:
            if self.draft.status is not Status.OPEN:
                self.draft.status, self.draft.drafting_moves = Status.OPEN, game.moves
        else:
            self.end(Status.FINISHED)

    @property
    def _leaves_prompts_alone(self) -> bool:
        """As half of all clicks do, which only choose a card or turn a page."""
        draft, before = self.draft, self.before
        running = before.status is draft.status is Status.RUNNING
        holders = [seat.holder for seat in draft.seats] == [seat.holder for seat in before.seats]
        return running and holders and draft.dealt is before.dealt

    def _update_seat(self, at: int) -> None:
        seat, before = self.draft.seats[at], self.before
        old = before.game.prompts[at] if before.in_play else None
        new = self.draft.game.prompts[at] if self.draft.in_play else None
        own = [move for move in self._moves if move.seat == at and move.kind != WHOLE_LIST]
        anew = self._undone_from is not None or (
            before.in_play and seat.holder.id != before.seats[at].holder.id
        )
        if self.draft.status is not Status.RUNNING:
            seat.away, seat.quiet = None, NEVER
        was_due, due = bool(old and old.blocking), bool(new and new.blocking)
        if anew or own or old != new:
            seat.token += 1
            if anew or was_due or new is None:
                seat.focus = Focus()
            else:  # Someone who is browsing out of turn keeps their place as the table moves on.
                seat.focus = seat.focus.unchosen(page=0 if own or due else seat.focus.page)
        if new is None or not due:
            seat.deadline = seat.latest = None
        elif anew or not was_due or any(not move.optional for move in own):
            seat.turn += 1
            self.start_clock(seat, new)

    def _to_save(self) -> Update:
        draft, before = self.draft, self.before
        draft.saved_at = self.now
        update = Update(draft.id, draft.format_id, draft.status, "", undone_from=self._undone_from)
        update.newcomers = draft.people - before.people if before.saved_at else draft.people
        update.runs_on, update.final = before.status is draft.status is Status.RUNNING, draft.ended
        if draft.dealt is not None and (self._moves or draft.dealt is not before.dealt):
            # A private move adds no step, since step numbers are public and would give it away.
            if before.dealt is None or not all(move.private for move in self._moves):
                update.step = draft.step = draft.step + 1
            draft.game.prepare_views()
            update.moves, update.snapshot = dump_moves(self._moves), dump_snapshot(draft.game)
            if before.dealt is None or draft.game.table.cards is not before.game.table.cards:
                update.dealt = dump_dealt(draft.game)
        if len(draft.notices) > len(before.notices):
            *earlier, latest = draft.notices
            draft.notices = (*earlier, replace(latest, step=draft.step))
        update.record = RECORD.dump_json(draft, exclude_defaults=True).decode()
        return update
