"""The `draftnight` command. It exits 0 on success, 1 on a refusal and 2 on wrong usage."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from bot import __version__
from bot.discovery import modules_with
from bot.engine import Refusal


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("draftnight", description="Run card drafts in Discord.")
    parser.add_argument("--version", action="version", version=f"Draftnight {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add_parser(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    for module in modules_with("register", "bot.cli.subcommands"):
        module.register(add_parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Some consoles cannot show every name.
    arguments = build_parser().parse_args(argv)
    try:
        arguments.handler(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        pass
    return 0
