"""Bringing cards to a draft through its form."""

from tests.support.discord import as_message, labels


async def add(player, sent, **answers):
    """Presses the message's Add button, and submits the form: `list`, `file` or `search`."""
    label = next(label for label in labels(sent) if label.startswith("Add "))
    form = await player.click(sent, label)
    return await player._actor(as_message(sent)).submit_modal(form, answers)


async def held(server, seat):
    table = (await server.draft()).game.table
    return [table.cards[card].title for card in table[f"brought.{seat}"]]
