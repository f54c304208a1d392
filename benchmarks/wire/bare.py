"""The least that discord.py needs for a durable pick: commit one row, and answer with a view.

A menu's value tells it which view to answer the next button with.
"""

import asyncio
import json
import os
from pathlib import Path
from typing import Any

import aiosqlite
import discord
import yarl


class Bare(discord.Client):
    database: aiosqlite.Connection
    screen: dict[str, Any]

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if "values" in data:
            self.screen = json.loads(data["values"][0])
            await interaction.response.edit_message(content=interaction.id)
            return
        row = (interaction.user.id, data["custom_id"])
        await self.database.execute("INSERT INTO picks VALUES (?, ?)", row)
        await self.database.commit()
        embeds = [discord.Embed.from_dict(each) for each in self.screen["embeds"]]
        await interaction.response.edit_message(
            content=self.screen["content"], embeds=embeds, view=_view(self.screen["components"])
        )


def _view(rows: list[dict[str, Any]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for at, row in enumerate(rows):
        for each in row["components"]:
            common = {"custom_id": each["custom_id"], "disabled": each["disabled"], "row": at}
            if "options" in each:
                options = [discord.SelectOption(**option) for option in each["options"]]
                hint = each["placeholder"]
                view.add_item(discord.ui.Select(placeholder=hint, options=options, **common))
            else:
                style = discord.ButtonStyle(each["style"])
                view.add_item(discord.ui.Button(label=each["label"], style=style, **common))
    view.stop()
    return view


async def main() -> None:
    discord.http.Route.BASE = os.environ["DRAFTNIGHT_API_URL"]
    gateway = yarl.URL(os.environ["DRAFTNIGHT_GATEWAY_URL"])
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
    client = Bare(intents=discord.Intents(guilds=True), max_messages=None)
    async with aiosqlite.connect(Path("bare.sqlite3")) as client.database, client:
        await client.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "CREATE TABLE picks (user_id INTEGER, control TEXT);"
        )
        await client.start(os.environ["DRAFTNIGHT_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
