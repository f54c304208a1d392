"""Taking in a player's cards: pasted, uploaded or searched for."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import discord
from discord import ui

from bot.cards.brought import Collection
from bot.cards.names import fold
from bot.drafts import moves
from bot.drafts.change import Change
from bot.drafts.draft import Draft
from bot.engine import Bring, Card, Move, Refusal
from bot.engine.view import faces
from bot.formats.bringing import TakesCards
from bot.ui.app import app_of
from bot.ui.commands import on_private_message
from bot.ui.drafts.bringing.screens import Progress, report_screen, search_screen
from bot.ui.drafts.player_actions import act
from bot.ui.messages.paging import checksum
from bot.ui.messages.replies import patiently
from bot.ui.messages.router import open_modal, submitted
from bot.ui.messages.screen import control_id

T = TypeVar("T")

LARGEST_FILE = 256 * 1024
_LONGEST_QUERY = 50  # It has to fit in a button's id.


def progress_of(draft: Draft, user_id: int) -> Progress:
    """Refuses anyone who has no room for a card now."""
    at = draft.own_seat(user_id)
    if draft.paused:
        raise Refusal(f"{draft.title} is paused. The host goes on with /pod resume.")
    prompt = draft.game.view(at).prompt if not draft.ended else None
    for offer in prompt.offers if prompt else ():
        if isinstance(offer, Bring):
            token = draft.seats[at].token
            return Progress(draft.id, token, faces(offer.cards), offer.room, offer.distinct)
    if prompt and prompt.find("take-back") is not None:
        raise Refusal("You have no room for another card. Press Remove to make some.")
    raise Refusal(f"{draft.title} is not waiting for cards from you.")


async def open_form(interaction: discord.Interaction, draft: Draft) -> None:
    progress = progress_of(draft, interaction.user.id)
    pasted: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="list", style=discord.TextStyle.paragraph, required=False, max_length=4000
    )
    query: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="search", required=False, max_length=_LONGEST_QUERY
    )
    upload: ui.FileUpload[ui.Modal] = ui.FileUpload(custom_id="file", required=False, min_values=0)
    await open_modal(
        interaction,
        f"Add up to {progress.room}",
        control_id("bring", "form", draft.id),
        ui.Label(text="Paste a list", description="A name a line, or a deck", component=pasted),
        ui.Label(text="Or upload it", component=upload),
        ui.Label(
            text="Or search",
            description="By name, or by clan, faction, cost and so on",
            component=query,
        ),
    )


async def answer_form(interaction: discord.Interaction, draft_id: int) -> None:
    drafts, answers = app_of(interaction.client).drafts, submitted(interaction)
    text, query = ((answers.get(key) or "").strip() for key in ("list", "search"))
    file = next(iter(answers.get("file") or ()), None)
    if not (text or file or query):
        raise Refusal("The form was empty. Paste a list, upload one, or type a search.")
    if text or file:
        await bring_list(interaction, await drafts.get(draft_id), text, file)
    if query:
        await show_search(interaction, await drafts.get(draft_id), query)


async def bring_list(
    interaction: discord.Interaction, draft: Draft, text: str, file: discord.Attachment | None
) -> None:
    """Adds the good lines, and then says what was wrong with the rest."""
    progress = progress_of(draft, interaction.user.id)
    if file and text:
        raise Refusal("That is both a typed list and a file. Send one, and then the other.")
    if file and file.size > LARGEST_FILE:
        raise Refusal(f"That file is over {LARGEST_FILE // 1024} KB. Send just the cards to add.")
    raw = await _patiently(interaction, file.read()) if file else text.encode()
    name = file.filename if file else ""
    brought = await _ask_collection(interaction, draft, lambda cards: cards.read(raw, name))
    if not (brought.cards or brought.remarks or brought.left_out):
        raise Refusal("I found no card in that list. Write one name on each line.")
    await asyncio.to_thread(brought.fit, progress.held, progress.room, distinct=progress.distinct)
    after = await _add(interaction, progress, brought.cards) if brought.cards else progress
    if after and (brought.remarks or brought.left_out):
        report = await asyncio.to_thread(report_screen, after, brought)
        await app_of(interaction.client).sender.show(interaction, report)


async def show_search(
    interaction: discord.Interaction, draft: Draft, query: str, page: int = 0
) -> None:
    progress = progress_of(draft, interaction.user.id)
    words = fold(query).replace(":", " ")[:_LONGEST_QUERY]
    screen = await _ask_collection(
        interaction, draft, lambda cards: search_screen(progress, words, cards.find(words), page)
    )
    await app_of(interaction.client).sender.show(
        interaction, screen, replace=on_private_message(interaction)
    )


async def bring_chosen(
    interaction: discord.Interaction, draft: Draft, token: int, keys: Sequence[str]
) -> None:
    def look_up(collection: Collection) -> list[Card]:
        return [card for title, card in collection.allowed.items() if checksum(title) in keys]

    cards = await _ask_collection(interaction, draft, look_up)
    if len(cards) < len(keys):
        raise Refusal(f"{draft.cards_name} has changed since you searched it. Search again.")
    await act(interaction, draft.id, _play, token, cards)


async def collection_of(interaction: discord.Interaction, draft: Draft) -> Collection:
    if not isinstance(draft.rules, TakesCards):
        raise Refusal(f"Nobody brings cards to {draft.title}.")
    source = await app_of(interaction.client).library.get(draft.guild_id, draft.cards)
    return Collection(source, draft.rules.objection)


async def _ask_collection(
    interaction: discord.Interaction, draft: Draft, question: Callable[[Collection], T]
) -> T:
    async def ask() -> T:
        return await asyncio.to_thread(question, await collection_of(interaction, draft))

    return await _patiently(interaction, ask())


async def _patiently(interaction: discord.Interaction, work: Awaitable[T]) -> T:
    return await patiently(interaction, work, private=interaction.guild_id is not None)


async def _add(
    interaction: discord.Interaction, before: Progress, cards: Sequence[Card]
) -> Progress | None:
    """Answers with the private view. None if the move was refused, which that view then says."""
    made: list[Change] = []

    def play(change: Change, user_id: int) -> None:
        _play(change, user_id, before.token, cards)
        made.append(change)

    await act(interaction, before.draft_id, play)
    if not made:
        return None
    draft = made[0].draft
    token = draft.seats[draft.own_seat(interaction.user.id)].token
    return replace(before, token=token, held=[*before.held, *cards], room=before.room - len(cards))


def _play(change: Change, user_id: int, token: int, cards: Sequence[Card]) -> None:
    _, prompt = moves.current_prompt(change.draft, user_id, token)
    if (offer := prompt.find("bring")) is None:
        raise moves.Stale
    moves.play(change, user_id, token, Move(offer, brought=tuple(cards)))
