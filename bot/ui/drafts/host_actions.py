"""Intervening in a draft. Rights are checked here, on every command and button."""

import inspect
from collections.abc import Callable

import discord

from bot.drafts.change import Change
from bot.drafts.draft import Draft, Person
from bot.drafts.interventions import EndsDraft
from bot.drafts.record import DraftView, Event
from bot.engine import Refusal
from bot.ui.app import app_of
from bot.ui.commands import on_private_message
from bot.ui.drafts.player_actions import Arguments
from bot.ui.drafts.screens.panel import last_person_screen, leading_back, panel_screen
from bot.ui.messages.replies import patiently, say
from bot.ui.messages.screen import Screen
from bot.ui.rights import actor_of, person_of

Action = Callable[[Change, Person], object]


async def controlled(interaction: discord.Interaction, draft_id: int) -> Draft:
    """The draft that a button belongs to, if the clicker hosts or moderates it."""
    draft = await app_of(interaction.client).drafts.get(draft_id)
    (await actor_of(interaction)).require_control(draft)
    return draft


async def chosen_substitute(interaction: discord.Interaction, draft: Draft, user_id: int) -> Person:
    assert interaction.guild is not None
    try:
        member = await patiently(interaction, interaction.guild.fetch_member(user_id))
    except discord.NotFound:
        raise Refusal("That person is not in this server.") from None
    return substitute_in(draft, member)


def substitute_in(draft: Event, member: discord.Member) -> Person:
    """Refuses someone who could not take a seat."""
    if member.bot:
        raise Refusal("That is another app. Leave the substitute out to seat one of my bots.")
    channel = member.guild.get_channel_or_thread(draft.channel_id)
    if channel and not channel.permissions_for(member).view_channel:
        raise Refusal(f"{member.display_name} cannot see #{channel.name}, where I would call them.")
    return person_of(member)


async def require_possible(interaction: discord.Interaction, draft: Draft, action: Action) -> None:
    """Tries the action on a copy, so that nobody is asked to confirm what will be refused."""
    change = Change(draft, app_of(interaction.client).drafts.now())
    await change.run(lambda: action(change, person_of(interaction.user)))


async def ask(interaction: discord.Interaction, draft_id: int, question: Screen) -> None:
    """On the panel, a question takes its place, so that no stale panel is left behind."""
    if replacing := on_private_message(interaction):
        question = leading_back(question, draft_id)
    await app_of(interaction.client).sender.show(interaction, question, replace=replacing)


def at_seat(
    find: Callable[[DraftView, str], int],
    named: str,
    action: Callable[[Change, Person, int, *Arguments], None],
    *arguments: *Arguments,
) -> Action:
    """Finds the seat under the draft's lock, since seats may change hands until then."""
    return lambda change, by: action(change, by, find(change.draft.view(), named), *arguments)


async def intervene(interaction: discord.Interaction, draft_id: int, action: Action) -> None:
    """Saves the action and answers with what was announced: on the panel, if a button asked."""
    app, actor = app_of(interaction.client), await actor_of(interaction)

    async def carry_out() -> Change:
        async with app.lobbies.edit(draft_id) as change:
            actor.require_control(change.draft)
            outcome = await change.run(lambda: action(change, actor.person))
            if inspect.isawaitable(outcome):
                await outcome
        return change

    try:
        change = await patiently(interaction, carry_out())
    except EndsDraft as ending:
        await ask(interaction, draft_id, last_person_screen(ending.draft.view(), ending.at))
        return
    draft = change.draft  # It may have started as a result, and announced that too.
    done = f"Done. In {draft.title}, {draft.notices[len(change.before.notices)].read()}"
    if interaction.message and not draft.ended:
        await app.sender.show(interaction, panel_screen(draft.view(), done), replace=True)
    else:
        await say(interaction, done, replace=True)
