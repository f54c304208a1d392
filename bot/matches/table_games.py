"""Drafts that are one game for the whole table: who won, and what that adds to the season."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from math import ceil

from bot.drafts.change import Change
from bot.drafts.draft import Draft
from bot.drafts.interventions import Actor
from bot.drafts.record import PublicRecord, Status, TableResult
from bot.drafts.service import Drafts
from bot.engine import Refusal, count_of, who
from bot.engine.words import listed
from bot.matches.events import Events
from bot.matches.standings import points
from bot.matches.tournament import Score
from bot.storage.matches import Result
from bot.storage.results import ResultStore
from bot.storage.stats import StatsStore

FEWEST_TO_WIN = 2  # Victory points.


def winners(draft: PublicRecord, scores: Sequence[float]) -> list[int]:
    """A score that the bot keeps can share a win. Victory points cannot."""
    leaders = [seat for seat, score in enumerate(scores) if score == max(scores)]
    clear = len(leaders) == 1 and max(scores) >= FEWEST_TO_WIN
    return leaders if clear or not draft.rules.has_victory_points else []


def amount(draft: PublicRecord, score: float) -> str:
    return f"{score:g} VP" if draft.rules.has_victory_points else count_of(int(score), "point")


def scores_of(draft: Draft) -> Sequence[float]:
    """As reported, or else as far as the bot has kept them."""
    if draft.status not in (Status.OPEN, Status.FINISHED):
        draft.require_not_ended()
        raise Refusal(f"{draft.title} has no result yet, because the drafting is not done.")
    if draft.result:
        return draft.result.scores
    if (kept := draft.rules.scores(draft.game)) is None:
        raise Refusal(f"{draft.title} is decided by matches. Its host pairs them: /match start.")
    if len(draft.players) < 2:
        raise Refusal(f"A result needs two people, and {draft.title} has fewer. Bots get none.")
    return kept


def objection(draft: PublicRecord, scores: Sequence[float]) -> str:
    """Why no game can end with these victory points, if none can.

    Each player accounts for one: their predator's for ousting them, or their own for being the
    last left, or the half for surviving. A bot's seat may or may not have been in the game.
    """
    given, seats = sum(map(ceil, scores)), len(draft.seats)
    if given > seats:
        return f"That is {given - seats} too many for a table of {seats}."
    if given < (seats if len(draft.players) == seats else 1):
        return f"{seats - given} more to give out."
    if sum(score % 1 > 0 for score in scores) == 1 and len(draft.players) == seats:
        return "Time is called with two or more left. The last player left gets a whole point."
    return ""


def may_set(draft: PublicRecord, actor: Actor) -> bool:
    """Players have a say in victory points, until two of them agree."""
    undecided = draft.rules.has_victory_points and not draft.final_scores
    return actor.may_run(draft) or (undecided and actor.person.id in draft.players)


def report(change: Change, actor: Actor, scores: Sequence[float]) -> None:
    """It counts once a second player gives the same, or at once from the host or a moderator."""
    draft, old = change.draft, change.draft.result
    kept = scores_of(draft)
    if tuple(scores) == draft.final_scores:
        return  # Someone else confirmed it first.
    require_say(draft, actor)
    if not draft.rules.has_victory_points:
        scores = kept
    elif problem := objection(draft, scores):
        raise Refusal(problem)
    seat, same = draft.seat_of(actor.person.id or 0), old and old.scores == tuple(scores)
    settles = actor.may_run(draft) or (old and same and old.claimant != seat)
    draft.result = TableResult(tuple(scores), None if settles else seat)
    if draft.result == old:
        return
    text = f"{who(0)} reported the result: {_summary(draft, scores)}. "
    text += "Another player confirms it on the board, or with /match result."
    if settles:
        verb = "corrected" if old and old.claimant is None else "confirmed" if same else "recorded"
        text = f"{who(0)} {verb} the result: {_summary(draft, scores)}. "
        text += verdict(draft, scores, [who(at + 1) for at in range(len(scores))])
        if draft.status is Status.OPEN:
            change.end(Status.FINISHED)
            text += " The table is closed."
    change.announce(text, actor.person, *(each.holder for each in draft.seats))


def strike(change: Change, actor: Actor) -> None:
    actor.require_control(change.draft)
    if change.draft.result:
        change.draft.result = None
        change.announce(f"{who(0)} took the result out of the season.", actor.person)


def verdict(draft: PublicRecord, scores: Sequence[float], names: Sequence[str]) -> str:
    if not (won := winners(draft, scores)):
        return f"Nobody wins: that takes the most alone, and at least {FEWEST_TO_WIN} VP."
    return f"{listed(names[seat] for seat in won)} {'share the win' if won[1:] else 'wins'}."


def require_say(draft: Draft, actor: Actor) -> None:
    if may_set(draft, actor):
        return
    if draft.final_scores:
        raise Refusal("The result is already in. The host or a moderator can change it.")
    players = "its players, " * draft.rules.has_victory_points
    raise Refusal(f"Only {players}its host or a moderator can record the result of {draft.title}.")


def _summary(draft: PublicRecord, scores: Sequence[float]) -> str:
    order = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    return ", ".join(f"{who(at + 1)} {amount(draft, scores[at])}" for at in order if scores[at])


def season_results(draft: PublicRecord, season: int) -> Iterator[Result]:
    """The game is worth one match. With no winner, those who led have a draw."""
    scores = draft.final_scores
    won = winners(draft, scores) if scores else []
    for seat, score in enumerate(scores):
        if (person := draft.seats[seat].holder).id is None:
            continue
        leads = score == max(scores)
        record = Score(seat in won, not leads, leads and not won)
        # As between teams, a tie is nobody's first place.
        place = 1 if seat in won else 1 + max(1, sum(other > score for other in scores))
        finish = (place, len(scores), points(record), *record)
        yield Result(person.id, person.name, draft.guild_id, season, *finish, score=score)


@dataclass
class TableGames:
    drafts: Drafts
    events: Events
    seasons: StatsStore
    store: ResultStore

    async def record_changed(self) -> None:
        """Brings the season in step with each table whose result has changed. Safe to repeat."""
        for draft_id in await self.store.unrecorded_tables():
            # No result may change, and no matches may end, between the reading and the writing.
            async with self.events.lock(draft_id):
                await self.store.save_table(draft_id, await self._results(draft_id))

    async def _results(self, draft_id: int) -> list[Result]:
        if await self.store.has_match_results(draft_id):
            return []
        if (draft := await self.drafts.if_readable(draft_id)) is None:
            return []
        seasons = await self.seasons.seasons(draft.guild_id)
        begun = (each for each in seasons if (each.started_at or 0) <= (draft.ended_at or 0))
        return list(season_results(draft, max(each.number for each in begun)))

    async def require_no_matches(self, draft_id: int) -> None:
        if await self.store.has_match_results(draft_id):
            raise Refusal("That draft's matches are its result in the season: /match standings.")

    @asynccontextmanager
    async def edit(self, draft_id: int) -> AsyncIterator[Change]:
        """`Drafts.edit`, for a change of the result."""
        async with self.events.lock(draft_id):
            await self.require_no_matches(draft_id)
            async with self.drafts.edit(draft_id) as change:
                yield change
