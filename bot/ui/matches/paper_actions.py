"""What /paper and its buttons do. Each function answers, and its caller has checked the rights."""

import re
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import Interaction

from bot.drafts.record import Person
from bot.engine import Refusal, who
from bot.engine.words import listed
from bot.matches import paper as papers
from bot.matches.paper import Paper, guest
from bot.matches.planning import Structure, plan
from bot.ui.app import app_of
from bot.ui.drafts.finding import find_named, likeliest
from bot.ui.drafts.seat_option import find_seat, seats_of
from bot.ui.matches import actions, finding, paper_screens
from bot.ui.messages.autocomplete import Choices, choices
from bot.ui.messages.channels import require_board_permissions, where
from bot.ui.messages.replies import patiently, say
from bot.ui.messages.router import open_modal
from bot.ui.messages.screen import Screen
from bot.ui.messages.text import escape, fit
from bot.ui.rights import actor_of, person_of

_END_THEM = " /match end ends them early."


async def hosted(interaction: Interaction, named: str | None) -> Paper:
    """The paper event that an option names, or else the newest here that the caller may run."""
    app, actor = app_of(interaction.client), await actor_of(interaction)
    if named:
        event_id = (await find_named(interaction, named, app.events.get)).id
    else:
        near = await app.events.recent_papers(interaction.guild_id, interaction.user.id)
        over = await app.matches.store.over_by_draft([paper.id for paper in near])
        event_id = likeliest(
            [paper for paper in near if actor.may_run(paper)],
            (
                lambda each: not over.get(each.id),
                lambda each: each.channel_id == interaction.channel_id,
            ),
            lambda each: not over.get(each.id),
            "There is no paper event here for you to run. /paper start opens one.",
        ).id
    return await controlled(interaction, event_id)


async def controlled(interaction: Interaction, event_id: int) -> Paper:
    return papers.require_paper(await finding.controlled(interaction, event_id))


async def event_choices(interaction: Interaction, typed: str) -> Choices:
    events = app_of(interaction.client).events
    near = await events.recent_papers(interaction.guild_id, interaction.user.id)
    return choices(((paper.title, str(paper.id)) for paper in near), typed)


async def player_choices(interaction: Interaction, typed: str) -> Choices:
    return seats_of(await hosted(interaction, interaction.namespace.draft), typed)


async def guest_choices(interaction: Interaction, typed: str) -> Choices:
    if not (await actor_of(interaction)).moderator:
        return []
    names = await app_of(interaction.client).events.papers.guests(where(interaction)[0])
    return choices(((name, name) for name in names), typed)


async def start(interaction: Interaction, paper: Paper) -> None:
    await require_board_permissions(interaction)
    await app_of(interaction.client).events.open_paper(paper)
    await say(
        interaction,
        f"{paper.title} is open for sign-up. Press Join if you play too, "
        "and Seat the pods when everyone is in.",
    )


async def join(interaction: Interaction, event_id: int) -> None:
    async with app_of(interaction.client).events.edit_paper(event_id) as (paper, tournament):
        if paper.pods:
            raise Refusal("The pods are seated. Ask the host to add you with /paper add.")
        papers.add(paper, tournament, [person_of(interaction.user)])
    await say(interaction, f"You are in {paper.title}. The seating chart will be posted here.")


async def leave(interaction: Interaction, event_id: int) -> None:
    async with app_of(interaction.client).events.edit_paper(event_id) as (paper, tournament):
        papers.remove(paper, tournament, paper.own_seat(interaction.user.id))
    await say(interaction, f"You have left {paper.title}.")


async def show_seat(interaction: Interaction, event_id: int) -> None:
    paper, seat = await finding.own_seat(interaction, event_id)
    if not (isinstance(paper, Paper) and paper.pods):
        raise Refusal("The pods have not been seated yet.")
    screen = Screen(paper_screens.seat_text(paper, seat))
    await app_of(interaction.client).sender.show(interaction, screen)


async def ask_guests(interaction: Interaction, paper: Paper) -> None:
    names: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="names", style=discord.TextStyle.paragraph, max_length=4000
    )
    label = discord.ui.Label[discord.ui.Modal](
        text="Their names, one on each line",
        description="For people with no Discord account. You report their results.",
        component=names,
    )
    await open_modal(interaction, "Add guests", paper_screens.route("named", paper.id), label)


def guests_named(guild_id: int, typed: str) -> list[Person]:
    """One on each line, or on a single line, between commas."""
    parts = typed.strip().splitlines()
    parts = re.split("[,;]", parts[0]) if len(parts) == 1 else parts
    return [guest(guild_id, part) for part in parts if part.strip()]


async def add(interaction: Interaction, event_id: int, people: Sequence[Person]) -> None:
    if not people:
        raise Refusal("Name a player from this server, or a guest.")
    app = app_of(interaction.client)
    async with app.events.edit_paper(event_id) as (paper, tournament):
        papers.add(paper, tournament, people)

    def placed(seat: int) -> str:
        place = " (pod {}, seat {})".format(*paper.place_of(seat)) if paper.pods else ""
        return escape(paper.names[seat]) + place

    added = fit(map(placed, range(len(paper.seats))[-len(people) :]), 1800, ", ")
    late = " They play from the next round, with no points so far." * bool(tournament)
    await app.sender.show(interaction, Screen(f"Added to {escape(paper.title)}: {added}.{late}"))


async def remove(interaction: Interaction, event_id: int, player: str) -> None:
    async with app_of(interaction.client).events.edit_paper(event_id) as (paper, tournament):
        seat = find_seat(paper, player)
        name = paper.names[seat]
        papers.remove(paper, tournament, seat)
    await say(interaction, f"{name} is no longer in {paper.title}.")


async def seat_pods(interaction: Interaction, event_id: int, draws: int, size: int) -> None:
    async with app_of(interaction.client).events.edit_paper(event_id) as (paper, tournament):
        if paper.draws != draws:
            raise Refusal("The pods have just been seated. Their chart is in the channel.")
        paper.pod_size = size or paper.pod_size
        papers.draw_pods(paper, tournament)
    sizes = listed(str(len(pod)) for pod in paper.pods)
    text = f"Done. The pods seat {sizes}. Pair the matches when the decks are built."
    await actions.show(interaction, Screen(text))


async def pair(interaction: Interaction, event_id: int, scope: str) -> None:
    async with app_of(interaction.client).events.edit_paper(event_id) as (paper, tournament):
        papers.require_unpaired(paper, tournament)
        options = paper.options.model_copy(update={"matches": scope})
        plan(paper, *papers.to_be_paired(replace(paper, options=options), Structure()))
        paper.options = options  # Only a choice that can be paired is kept.
    await actions.pair(interaction, paper, Structure())


async def move_here(interaction: Interaction, event_id: int) -> None:
    await require_board_permissions(interaction)
    async with app_of(interaction.client).events.edit_paper(event_id) as (paper, _):
        paper.require_open()
        paper.channel_id = where(interaction)[1]
    await actions.announce(interaction, paper, f"{who(0)} had the event posted here.")


async def ask_cancel(interaction: Interaction, paper: Paper) -> None:
    app = app_of(interaction.client)
    papers.require_unpaired(paper, await app.matches.find(paper.id), _END_THEM)
    await app.sender.show(interaction, paper_screens.cancel_question(paper))


async def cancel(interaction: Interaction, event_id: int) -> None:
    async with app_of(interaction.client).events.edit_paper(event_id) as (paper, tournament):
        papers.require_unpaired(paper, tournament, _END_THEM)
        paper.cancelled = True
    await actions.announce(interaction, paper, f"{who(0)} cancelled the event.")


async def known_guest(interaction: Interaction, name: str) -> Person:
    person = guest(where(interaction)[0], name)
    if not await app_of(interaction.client).erasure.store.drafts_naming(person.id or 0):
        raise Refusal(f"I keep nothing about a guest called {person.name} in this server.")
    return person


async def forget(interaction: Interaction, guest_id: int) -> None:
    app, (guild_id, _) = app_of(interaction.client), where(interaction)
    if guest_id not in (
        guest(guild_id, name).id for name in await app.events.papers.guests(guild_id)
    ):
        raise Refusal("I keep nothing about that guest in this server.")
    await patiently(interaction, app.erasure.erase_person(guest_id))
    await say(interaction, "The guest is erased.", replace=True)


async def listings(interaction: Interaction) -> dict[int, str]:
    """By event, a line for each of the caller's, or of this channel's, that has no matches yet."""
    app, user_id = app_of(interaction.client), interaction.user.id
    near = await app.events.recent_papers(interaction.guild_id, user_id)
    near = [e for e in near if user_id in e.people or e.channel_id == interaction.channel_id]
    paired = await app.matches.store.over_by_draft([paper.id for paper in near])
    return {each.id: paper_screens.listing(each, user_id) for each in near if each.id not in paired}
