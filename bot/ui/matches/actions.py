"""What /match and its buttons do. Each function answers, and its caller has checked the rights."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from discord import Interaction

from bot.drafts.clock import duration
from bot.drafts.record import Event, Person, PublicRecord
from bot.engine import Refusal, who
from bot.engine.words import fill, listed
from bot.matches import deadlines, reporting
from bot.matches.events import NoSuchEvent
from bot.matches.paper import Paper
from bot.matches.planning import Structure, require_pairable, teams_in
from bot.matches.tournament import Score, Tournament
from bot.ui.app import app_of
from bot.ui.commands import on_private_message
from bot.ui.decks.shared_screens import add_winning_decks
from bot.ui.drafts.finding import within_reach
from bot.ui.drafts.seat_option import find_seat
from bot.ui.matches import host_screens, player_screens, screens, wording
from bot.ui.matches.finding import entrant
from bot.ui.messages.replies import patiently, say
from bot.ui.messages.screen import Screen
from bot.ui.messages.text import escape
from bot.ui.rights import person_of

T = TypeVar("T")


async def show(interaction: Interaction, screen: Screen) -> None:
    """In private: in place of an earlier private answer, but never of a message that stays."""
    await app_of(interaction.client).sender.show(
        interaction, screen, replace=on_private_message(interaction)
    )


async def ask_system(interaction: Interaction, event: Event) -> None:
    require_pairable(event)
    if teams_in(event) or isinstance(event, Paper):
        await pair(interaction, event, Structure())
    else:
        await app_of(interaction.client).sender.show(interaction, host_screens.system_screen(event))


async def pair(interaction: Interaction, event: Event, wanted: Structure) -> None:
    matches = app_of(interaction.client).matches
    tournament = await patiently(interaction, matches.start(event, wanted))
    plan = wording.describe(tournament)
    if tournament.deadline:
        plan += f", with {duration(tournament.deadline)} a round"
    await announce(interaction, event, f"{who(0)} paired the matches: {plan}.")


async def ask_score(interaction: Interaction, event: Event, seat: int, number: int) -> None:
    tournament = await app_of(interaction.client).matches.get(event)
    if number == wording.ANY_ROUND:
        reporting.require_under_way(tournament)
        if not (undecided := tournament.undecided_of(seat)):
            raise Refusal("You have no match left to report. /match standings shows the results.")
        if len(undecided) > 1:
            await show(interaction, player_screens.opponents_screen(event, seat, undecided))
            return
        [(number, _)] = undecided
    reporting.own_match(tournament, seat, number)
    await show(interaction, player_screens.report_screen(event, tournament, seat, number))


async def report(interaction: Interaction, event: Event, number: int, score: Score) -> None:
    seat = event.own_seat(interaction.user.id)
    match, _ = await _edit(interaction, event, lambda t: reporting.report(t, seat, number, score))
    await show(interaction, player_screens.reported_screen(event, match, seat, number))


async def report_typed(
    interaction: Interaction, event: Event, opponent: str | None, score: Score
) -> None:
    """With no opponent named it is a guess, so the answer offers the others."""
    seat = event.own_seat(interaction.user.id)
    tournament = await app_of(interaction.client).matches.get(event)
    number = _round_meant(event, tournament, seat, opponent, score)
    match, tournament = await _edit(
        interaction, event, lambda t: reporting.report(t, seat, number, score)
    )
    others = () if opponent else player_screens.owed_by(tournament, seat)
    await show(interaction, player_screens.reported_screen(event, match, seat, number, others))


async def move_report(interaction: Interaction, event: Event, wrong: int, right: int) -> None:
    seat = event.own_seat(interaction.user.id)
    match, _ = await _edit(
        interaction, event, lambda t: reporting.move_report(t, seat, wrong, right)
    )
    await show(interaction, player_screens.reported_screen(event, match, seat, right))


async def confirm(
    interaction: Interaction, event: Event, seat: int, number: int, score: Score
) -> None:
    match, _ = await _edit(interaction, event, lambda t: reporting.confirm(t, seat, number, score))
    screen = player_screens.reported_screen(event, match, seat, number)
    if event.seats[seat].holder.is_guest:
        screen = Screen(wording.match_line(event, match))
    await show(interaction, screen)


async def dispute(interaction: Interaction, event: Event, seat: int, number: int) -> None:
    match, tournament = await _edit(
        interaction, event, lambda t: reporting.dispute(t, seat, number)
    )
    if event.seats[seat].holder.is_guest:
        await show(interaction, host_screens.result_screen(event, tournament, number, match))
    else:
        await show(interaction, player_screens.report_screen(event, tournament, seat, number))


async def say_ready(interaction: Interaction, event: Event, seat: int) -> None:
    _, tournament = await _edit(interaction, event, lambda t: reporting.say_ready(t, seat))
    waiting = [m for _, m in tournament.undecided_of(seat) if m.score is None]
    opponents = listed(event.names[match.opponent(seat) or 0] for match in waiting)
    await say(interaction, f"I will tell {opponents} that you are ready to play.")


async def correct(
    interaction: Interaction,
    event: Event,
    player: str,
    opponent: str | None,
    number: int | None,
    score: Score,
) -> None:
    tournament = await app_of(interaction.client).matches.get(event)
    seat = entrant(event, tournament, player)
    meant = number or _round_meant(event, tournament, seat, opponent)
    other, _ = await _edit(interaction, event, lambda t: reporting.correct(t, seat, meant, score))
    await announce(interaction, event, _result_set(meant, score), *_holders(event, seat, other))


async def show_open(interaction: Interaction, event: Event, page: int) -> None:
    app = app_of(interaction.client)
    tournament = await app.matches.get(event)
    screen = host_screens.open_matches_screen(event, tournament, page)
    if deadlines.needs_host(tournament, app.drafts.now()) and not page:
        screen = host_screens.overdue_screen(event, tournament)
    await show(interaction, screen)


async def ask_result(interaction: Interaction, event: Event, number: int, seat: int) -> None:
    tournament = await app_of(interaction.client).matches.get(event)
    match = reporting.undecided_match(tournament, seat, number)
    await show(interaction, host_screens.result_screen(event, tournament, number, match))


async def decide(
    interaction: Interaction, event: Event, number: int, seat: int, score: Score
) -> None:
    """Unlike a correction, it never overwrites what the players have agreed meanwhile."""

    def set_result(tournament: Tournament) -> int:
        reporting.undecided_match(tournament, seat, number)
        return reporting.correct(tournament, seat, number, score)

    other, tournament = await _edit(interaction, event, set_result)
    text = _result_set(number, score)
    people = [person_of(interaction.user), *_holders(event, seat, other)]
    if not any(person.is_guest for person in people):  # Reporting for them is no intervention.
        await app_of(interaction.client).events.announce(event, text, *people)
    done = escape(f"Done. {fill(text, [person.name for person in people])}")
    await show(interaction, host_screens.open_matches_screen(event, tournament, 0, done))


async def extend(interaction: Interaction, event: Event) -> None:
    now = app_of(interaction.client).drafts.now()
    _, tournament = await _edit(interaction, event, lambda t: deadlines.extend(t, now))
    more = duration(deadlines.time_to_object(tournament.deadline or 0))
    await announce(interaction, event, f"{who(0)} extended the round by {more}.")


async def settle(interaction: Interaction, event: Event, as_read: str) -> None:
    now = app_of(interaction.client).drafts.now()

    def close(tournament: Tournament) -> list[int]:
        if as_read != host_screens.settlement(tournament) or not deadlines.time_is_up(
            tournament, now
        ):
            raise Refusal(
                "The round has changed since you were shown it, so nothing was settled. "
                "/match standings shows how things stand."
            )
        return deadlines.settle(tournament)

    absent, _ = await _edit(interaction, event, close)
    dropped = f", and dropped {listed(who(n + 1) for n in range(len(absent)))} as absent"
    text = f"{who(0)} settled the open matches{dropped * bool(absent)}."
    await announce(interaction, event, text, *_holders(event, *absent))


async def show_standings(interaction: Interaction, event: Event, page: int | None = None) -> None:
    app = app_of(interaction.client)
    tournament = await app.matches.get(event)
    screen = await asyncio.to_thread(screens.standings_screen, event, tournament, page or 0)
    if tournament.over and isinstance(event, PublicRecord):
        draft = await app.drafts.get(event.id)
        add_winning_decks(screen, draft.view(), await app.deck_sharing.winners(draft))
    await app.sender.show(
        interaction, screen, replace=page is not None and on_private_message(interaction)
    )


async def ask_drop(interaction: Interaction, event: Event, seat: int) -> None:
    app = app_of(interaction.client)
    reporting.require_droppable(await app.matches.get(event), seat)
    await app.sender.show(interaction, player_screens.drop_question(event, seat))


async def drop(interaction: Interaction, event: Event, seat: int) -> None:
    await _edit(interaction, event, lambda tournament: reporting.drop(tournament, seat))
    whom = "" if event.seat_of(interaction.user.id) == seat else f" {who(1)}"
    text = f"{who(0)} dropped{whom} from the matches."
    await announce(interaction, event, text, *_holders(event, seat))


async def replace(interaction: Interaction, event: Event, player: str, substitute: Person) -> None:
    seat, invited = find_seat(event, player), substitute.id != interaction.user.id
    matches = app_of(interaction.client).matches
    await patiently(interaction, matches.replace(event, seat, substitute, invited=invited))
    text = f"{who(0)} gave the seat of {who(1)} to {who(2)}, who plays its matches from now on."
    await announce(interaction, event, text, *_holders(event, seat), substitute)


async def end(interaction: Interaction, event: Event) -> None:
    await _edit(interaction, event, reporting.end)
    await announce(interaction, event, f"{who(0)} ended the matches early.")


async def duties(interaction: Interaction) -> dict[int, str]:
    """By event, a line for each in which the caller is still playing matches."""
    app, user_id, lines = app_of(interaction.client), interaction.user.id, {}
    for event_id in await app.matches.store.under_way_for(user_id):
        with suppress(NoSuchEvent):
            event = await app.events.get(event_id)
            tournament, seat = await app.matches.get(event), event.seat_of(user_id)
            if seat is not None and seat in tournament.active and within_reach(interaction, event):
                lines[event_id] = player_screens.duty(event, tournament, seat)
    return lines


async def announce(interaction: Interaction, event: Event, text: str, *others: Person) -> None:
    """`who(0)` in the text is the caller, and the others follow."""
    people = [person_of(interaction.user), *others]
    await app_of(interaction.client).events.announce(event, text, *people)
    done = f"Done. {fill(text, [person.name for person in people])}"
    await say(interaction, done, replace=on_private_message(interaction))


async def _edit(
    interaction: Interaction, event: Event, act: Callable[[Tournament], T]
) -> tuple[T, Tournament]:
    """The last result of a round pairs the next, which may take a large field a moment."""

    async def carry_out() -> tuple[T, Tournament]:
        async with app_of(interaction.client).matches.edit(event) as tournament:
            return act(tournament), tournament

    return await patiently(interaction, carry_out())


def _round_meant(
    event: Event,
    tournament: Tournament,
    seat: int,
    opponent: str | None,
    score: Score | None = None,
) -> int:
    if opponent:
        return reporting.round_against(tournament, seat, entrant(event, tournament, opponent))
    return reporting.likeliest_round(tournament, seat, score)


def _result_set(number: int, score: Score) -> str:
    return f"{who(0)} set a result in round {number}: {who(1)} {score} {who(2)}."


def _holders(event: Event, *seats: int) -> list[Person]:
    return [event.seats[seat].holder for seat in seats]
