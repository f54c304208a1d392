"""The options of /night create and /night edit: their help, their completions and their reading."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

import discord
from discord import Interaction, app_commands

from bot.drafts.clock import read_clock
from bot.engine import Refusal
from bot.formats import all_formats, format_named
from bot.nights.night import Night
from bot.nights.pods import Awkward
from bot.nights.schedule import Schedule, day_of, time_of
from bot.nights.times import read_when, read_zone, zones_like
from bot.ui.app import app_of
from bot.ui.commands import Choices, choices
from bot.ui.nights.organiser import AWKWARD_CHOICES
from bot.ui.starting import CARDS_HELP, CLOCK_HELP, cards_choices, clock_choices

HELP = {
    "when": "A day and a time, such as fri 7pm, 19:30 or 14 March 18:00",
    "format": "What to draft",
    "weekly": "Repeat every week (default: on)",
    "name": "What to call it",
    "time_zone": "A city's time zone, such as Europe/London (default: the one in /setup)",
    "channel": "Where sign-up and the pods go (default: here)",
    "cards": CARDS_HELP,
    "options": "The format's options, such as packs=3 size=15",
    "clock": CLOCK_HELP,
    "cap": "How many can play, before a waiting list (0: no cap)",
    "pod_size": "The most players in a pod (default: the format's usual table)",
    "short_pod": "What to do if a pod would be too small to play (default: make a pod bigger)",
    "ping": "A role to ping when sign-up opens",
    "sign_up_opens": "How long before the start sign-up opens, such as 12h (default: 3d)",
    "ready_check": "Minutes of ready check before the start, or 0 for none (default: 15)",
}
EDIT_HELP = {option: text.partition(" (default")[0] for option, text in HELP.items()}

_OPTION = re.compile(r"([\w-]+)\s*[=:]\s*([^\s,;=:]+)")


@dataclass(frozen=True)
class Form:
    """None leaves a setting as it is."""

    name: str | None
    cards: str | None
    options: str | None
    clock: str | None
    cap: int | None
    pod_size: int | None
    short_pod: str | None
    ping: discord.Role | None
    sign_up_opens: str | None
    ready_check: int | None

    def apply(self, night: Night) -> None:
        if self.name:
            night.name = " ".join(self.name.split())
        if self.options:
            night.options = _read_options(self.options, night.options)
        if self.clock:
            night.clock = read_clock(self.clock)
        if self.cap is not None:
            night.cap = self.cap or None
        if self.ping:
            if self.ping.is_default():
                raise Refusal("I never ping everyone. Choose a role for those who draft.")
            night.role_id = self.ping.id
        if self.sign_up_opens:
            night.sign_up_seconds = _read_lead(self.sign_up_opens)
        if self.ready_check is not None:
            night.check_seconds = self.ready_check * 60
        night.cards = self.cards or night.cards
        night.pod_size = self.pod_size or night.pod_size
        night.awkward = Awkward(self.short_pod or night.awkward)


def changed_schedule(
    schedule: Schedule,
    usual: datetime,
    when: str | None,
    time_zone: str | None,
    weekly: bool | None,
    now: float,
) -> Schedule:
    """A time alone keeps the day, and a zone alone keeps the time on the wall clock."""
    zone = read_zone(time_zone) if time_zone else schedule.zone
    first = read_when(when, zone, now, usual.date()) if when else usual
    return replace(
        schedule, first=first, zone=zone, weekly=schedule.weekly if weekly is None else weekly
    )


def _read_options(text: str, before: dict[str, object]) -> dict[str, object]:
    if text.strip().casefold() in ("default", "none"):
        return {}
    if _OPTION.sub("", text).strip(" ,;"):
        raise Refusal(f"I cannot read the options “{text}”. Write them as packs=3 size=15.")
    given = {key.replace("-", "_"): value for key, value in _OPTION.findall(text.casefold())}
    return {key: value for key, value in (before | given).items() if value != "default"}


def _read_lead(text: str) -> int:
    try:
        seconds = read_clock(text)
    except Refusal:
        seconds = None
    if seconds is None or seconds < 600:
        raise Refusal("Sign-up opens from 10m to 14d before the start. Try 12h or 3d.")
    return seconds


async def zone_choices(interaction: Interaction, typed: str) -> Choices:
    return choices((zone.replace("_", " "), zone) for zone in zones_like(typed))


async def _format_choices(interaction: Interaction, typed: str) -> Choices:
    by_table = sorted(all_formats().values(), key=lambda rules: -rules.players[-1])
    return choices(((rules.name, rules.id) for rules in by_table), typed)


async def when_choices(interaction: Interaction, typed: str) -> Choices:
    """Shows how the text is understood, while it is being typed."""
    app = app_of(interaction.client)
    zone = (await app.profiles.server(interaction.guild_id or 0)).time_zone
    try:
        zone = read_zone(interaction.namespace.time_zone or zone)
        local = read_when(typed, zone, app.drafts.now())
    except Refusal:
        return []
    return choices([(f"{day_of(local)} at {time_of(local)}, {zone} time", f"{local:%F %H:%M}")])


async def _options_choices(interaction: Interaction, typed: str) -> Choices:
    """Offers to add each of the format's options to those already typed."""
    try:
        fields = format_named(interaction.namespace.format or "").options_model.model_fields
    except Refusal:
        return []
    *whole, last = typed.split(" ")
    if "=" in last:
        return []
    lines = {key: " ".join([*whole, f"{key}="]) for key in fields if key.startswith(last)}
    return choices((f"{line} ({fields[key].description})", line) for key, line in lines.items())


completing = app_commands.autocomplete(
    format=_format_choices,
    time_zone=zone_choices,
    cards=cards_choices,
    options=_options_choices,
    clock=clock_choices,
)
offering_short_pod = app_commands.choices(
    short_pod=[
        app_commands.Choice(name=text.capitalize(), value=way.value)
        for way, text in AWKWARD_CHOICES.items()
    ]
)
