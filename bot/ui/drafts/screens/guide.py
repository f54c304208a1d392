"""How to draft, and the rules of each format."""

from typing import Any

from discord import app_commands

from bot.engine.format import FormatInfo
from bot.engine.words import span
from bot.ui.messages.screen import Screen
from bot.ui.messages.text import escape

_HOW_IT_GOES = (
    "**1.** Open a lobby with one of the commands below. Others press **Join**, or you add bots.\n"
    "**2.** Press **Start**. The board stays in the channel, and your cards come by DM.\n"
    "**3.** Choose a card to read it, then press the green button to make your move.\n"
    "**4.** Afterwards, `/deck build` makes your deck, to `/deck show` or `/deck export`.\n"
    "**Read all**, under your cards, shows the full text of everything on offer. `/draft prefs` "
    "can make that your usual view, or turn on **one-tap** picks, which skip the green button.\n"
    "For slow drafts there are quiet hours in `/draft prefs`, `/draft away` and `/draft wishes`.\n"
    "No DMs? Press **My cards** on the board. Lost your place? Use `/draft show`."
)


def help_screen(tree: app_commands.CommandTree) -> Screen:
    starts, others = [], []
    for each in sorted(tree.get_commands(), key=lambda each: each.name):
        children = each.commands if isinstance(each, app_commands.Group) else []
        openers = [child for child in children if child.extras.get("opens_lobby")]
        starts += [f"`/{opener.qualified_name}` {opener.description}" for opener in openers]
        if not openers:
            others.append(f"`/{each.name}` {getattr(each, 'description', '')}")
    lists = ("\n".join(["**Formats**", *starts]), "\n".join(["**Other commands**", *others]))
    return Screen(title="Draftnight", body="\n\n".join([_HOW_IT_GOES, *lists]))


def rules_screen(rules: FormatInfo[Any]) -> Screen:
    body = "\n\n".join(map(escape, (rules.summary, *rules.rules)))
    key = " “House” marks our ruling where the designer's rules are silent." * ("House:" in body)
    return Screen(
        title=f"{escape(rules.name)} · {span(rules.players)} players",
        body=body.replace("House:", "**House:**"),
        footer=rules.credit + key,
    )
