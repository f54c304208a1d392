"""Starting any format by its own slash command."""

from bot.formats import all_formats
from tests.support.games import OFFLINE_SETS


def start_command(server, format_id):
    """The command that opens a lobby for a format, and the options that it needs offline."""
    source = all_formats()[format_id].default_cards
    options = {"cards": OFFLINE_SETS[source]} if source in OFFLINE_SETS else {}
    if format_id == "methods-game":
        return "methods game", options
    if server.env.bot.tree.get_command(format_id):
        return f"{format_id} start", options
    return "methods start", options | {"method": format_id}


async def start_format(server, format_id, people, **options):
    """Starts the smallest table, with bots in any seats left over, and gives its players."""
    players = server.players(people)
    command, needed = start_command(server, format_id)
    bots = max(0, all_formats()[format_id].players[0] - people)
    await server.start(command, players, bots, **needed | options)
    return players
