"""The rules of each format. A module here offers its format as `FORMAT`. Pure: no I/O."""

from collections.abc import Mapping
from functools import cache

from bot.discovery import modules_with
from bot.engine import AnyFormat, Refusal


@cache
def all_formats() -> Mapping[str, AnyFormat]:
    return {module.FORMAT.id: module.FORMAT for module in modules_with("FORMAT", __name__)}


def format_named(name: str) -> AnyFormat:
    """The format with this id or this name."""
    for rules in all_formats().values():
        if name.strip().casefold() in (rules.id, rules.name.casefold()):
            return rules
    raise Refusal(f"There is no format called {name}. Choose from: {', '.join(all_formats())}.")
