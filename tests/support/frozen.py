"""A server's database and posted buttons in one file, and both put back into a new server."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import discord

from bot.client import create_bot
from tests.support.discord import as_message
from tests.support.matches import as_the_bot

SAVES = Path(__file__).parents[1] / "saves"


def posted(sent):
    message = as_message(sent)
    return {"content": message.content, "rows": [row.to_dict() for row in message.components]}


async def freeze(server, players, path, **facts):
    """Stops the bot. `facts` are kept beside the database, for the test that opens it."""
    with server.env.time_context():
        await server.app.close()
    with closing(sqlite3.connect(server.settings.database)) as database:
        [(version,)] = database.execute("PRAGMA user_version")
        sql = [*database.iterdump(), f"PRAGMA user_version = {version};"]
    save = {"ids": _ids(server, players), "names": [p.name for p in players], "sql": sql, **facts}
    path.write_bytes(gzip.compress(json.dumps(save, indent=0).encode(), mtime=0))


class Thawed:
    """The bot, started on a frozen database. Only Discord's ids are changed, to this server's."""

    def __init__(self, server, path):
        self.server = server
        self.save = json.loads(gzip.decompress(path.read_bytes()))
        self.players = {}

    async def start(self):
        server = self.server
        with server.env.time_context():
            await server.app.close()
        await server.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
        await server.env.advance_time(600)  # Later than any id or moment in the file.
        self.players = {name: server.player(name, moderator=True) for name in self.save["names"]}
        ids = dict(zip(self.save["ids"], _ids(server, self.players.values()), strict=True))
        sql = re.sub(r"\d{17,}", lambda old: ids.get(old[0], old[0]), "\n".join(self.save["sql"]))
        server.settings.database.unlink()
        with closing(sqlite3.connect(server.settings.database)) as database:
            database.executescript(sql)
        await server.env.restart_bot(create_bot(server.settings))
        await server.env.settle()

    async def repost(self, channel, old):
        """A message with the controls that the old release posted, which the bot has not seen."""
        view = discord.ui.View()
        for at, row in enumerate(old["rows"]):
            for control in row["components"]:
                view.add_item(_item(control, at))
        view.stop()
        async with as_the_bot(self.server):
            target = self.server.env.bot.get_partial_messageable(channel.id)
            await target.send(old["content"], view=view)
        return channel.history()[-1]


def _ids(server, players):
    own = (each for player in players for each in (player.id, player.dm.id))
    return [str(each) for each in (server.guild.id, server.channel.id, *own)]


def _item(control, row):
    if "options" not in control:
        shown = {key: control[key] for key in ("label", "custom_id", "disabled")}
        return discord.ui.Button(style=discord.ButtonStyle(control["style"]), row=row, **shown)
    options = [discord.SelectOption.from_dict(option) for option in control["options"]]
    shown = {key: control[key] for key in ("custom_id", "min_values", "max_values")}
    return discord.ui.Select(options=options, row=row, **shown)
