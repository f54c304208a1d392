"""What a release offered, every later one offers: commands, options, controls and config keys.

Run with UPDATE_INTERFACES=1 to add what is new to `interfaces.txt` and to rewrite
docs/commands.md. Nothing is ever removed from the record.
"""

import argparse
import inspect
import os
from pathlib import Path

import pytest
from discord import app_commands

from bot.cli import build_parser
from bot.client import create_bot
from bot.formats import all_formats
from bot.settings import Settings

RECORD = Path(__file__).with_name("interfaces.txt")
MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"
UPDATING = bool(os.environ.get("UPDATE_INTERFACES"))


@pytest.fixture
async def bot():
    unconnected = create_bot(Settings(offline=True))
    await unconnected.load_cogs()
    return unconnected


def slash_commands(bot):
    found = [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    return sorted(found, key=lambda command: command.qualified_name)


def terminal_commands(parser):
    """Every parser that runs something."""
    groups = [a for a in parser._actions if isinstance(a, argparse._SubParsersAction)]
    if not groups:
        yield parser
    for group in groups:
        for child in group.choices.values():
            yield from terminal_commands(child)


def interfaces(bot):
    for command in slash_commands(bot):
        name = f"/{command.qualified_name}"
        required = sorted(each.display_name for each in command.parameters if each.required)
        yield f"slash {name} requires {','.join(required) or 'nothing'}"
        for option in command.parameters:
            yield f"slash {name} {option.display_name}:{option.type.name}"
            yield from (f"slash {name} {option.display_name}={c.value}" for c in option.choices)
    for route, (_, signature) in bot.app.router.routes.items():
        parts = list(signature.parameters.values())[1:]
        least = sum(part.default is inspect.Parameter.empty for part in parts)
        for count in range(least, len(parts) + 1):
            yield f"control {':'.join([route, *(p.annotation.__name__ for p in parts[:count])])}"
    for parser in terminal_commands(build_parser()):
        for action in parser._actions:
            yield f"terminal {parser.prog} {(action.option_strings or [action.dest])[-1]}"
    for rules in all_formats().values():
        yield f"format {rules.id}"
        yield from (f"format {rules.id} {option}" for option in rules.options_model.model_fields)
    yield from (f"setting {key}" for key in Settings.model_fields)


def manual(bot):
    lines = [
        "# Commands",
        "",
        "Generated from the command tree by `UPDATE_INTERFACES=1 make test`. "
        "Options in bold are required.",
    ]
    group = None
    for command in slash_commands(bot):
        root = command.root_parent or command
        if root is not group:
            group = root
            lines += ["", f"## /{root.name}", "", "| Command | Does | Options |", "|---|---|---|"]
        options = "<br>".join(
            f"{'**' * each.required}`{each.display_name}`{'**' * each.required}: {each.description}"
            for each in command.parameters
        )
        lines.append(f"| `/{command.qualified_name}` | {command.description} | {options} |")
    lines += ["", "## Command line", "", "```"]
    for parser in terminal_commands(build_parser()):
        lines.append(" ".join(parser.format_usage().replace("[-h]", "").split()[1:]))
    lines += ["```", "", "Exit codes: 0 for success, 1 for refused input, 2 for wrong usage.", ""]
    return "\n".join(lines)


async def test_the_interfaces_only_grow(bot):
    offered, recorded = set(interfaces(bot)), set(RECORD.read_text().splitlines())
    assert recorded - offered == set(), "a released interface is gone"
    if UPDATING:
        RECORD.write_text("".join(f"{line}\n" for line in sorted(offered)))
    else:
        assert offered - recorded == set(), "record these with UPDATE_INTERFACES=1"


async def test_the_manual_lists_the_commands_as_they_are(bot):
    if UPDATING:
        MANUAL.write_text(manual(bot), encoding="utf-8")
    assert MANUAL.read_text(encoding="utf-8") == manual(bot)


async def test_the_commands_fit_discords_limits(bot):
    def size(node):
        texts = (str(node.get(key, "")) for key in ("name", "description", "value"))
        children = [*node.get("options", ()), *node.get("choices", ())]
        assert len(children) <= 25, node["name"]
        assert len(node.get("description", "")) <= 100, node["name"]
        assert node.get("description") != "…", f"{node['name']} has no description"
        return sum(map(len, texts)) + sum(map(size, children))

    declared = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    assert len(declared) <= 100
    assert max(map(size, declared)) <= 8000
