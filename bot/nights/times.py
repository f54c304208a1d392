"""Times and time zones, as people type them."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import chain
from zoneinfo import available_timezones

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.engine import Refusal
from bot.nights.schedule import WEEK, day_of, time_of, wall_clock

_EXAMPLES = "Try fri 7pm, 19:30, tomorrow 8pm or 14 March 18:00."
_FURTHEST = timedelta(days=366)
# Some of these are IANA names too, but of zones that ignore daylight saving.
_ABBREVIATIONS = {
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cst", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Europe/London": ("uk", "gmt", "bst"),
    "Europe/Berlin": ("cet", "cest"),
    "Australia/Sydney": ("aest", "aedt"),
}
_DAY_WORD = r"(?:mon|tue|wed|thu|fri|sat|sun|to|night|evening)[a-z]*"
_TIMES = (
    re.compile(r"\b(?P<hour>\d\d?)(?:[:.]?(?P<minute>\d\d))? ?(?P<half>[ap])\.?m\b\.?"),
    re.compile(r"\b(?P<hour>\d\d?)(?::|h(?=\d|\b))(?P<minute>\d\d)?(?::00)?h?\b"),
    re.compile(r"(?:^| )(?P<hour>\d\d?)\.(?P<minute>\d\d)(?= |$)"),
    # A bare number could be part of a date, so it is a time only after "at" or a day's name.
    re.compile(rf"(?:^|\b(?:at|{_DAY_WORD})\b,? )(?P<hour>\d\d?)(?P<minute>\d\d)?$"),
)
_ZONE_WORD = re.compile(rf"\b(utc|{'|'.join(chain(*_ABBREVIATIONS.values()))})\b")
_FILLER = re.compile(r"\b(at|on|every|each|this|next|the|of|night|evening)\b|[,@]")
_WEEKDAYS = ("mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays")


@cache
def _zones() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(n for n in places if not n.startswith(("Etc/", "SystemV/")))]


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def zones_like(typed: str) -> list[str]:
    """With nothing typed, the usual ones."""
    wanted = _plain(typed)
    usual = [zone for zone, short in _ABBREVIATIONS.items() if not wanted or wanted in short]
    return usual or [zone for zone in _zones() if wanted in _plain(zone)]


def read_zone(text: str) -> str:
    """An IANA name, from itself in any case or from its city."""
    wanted = _plain(text)
    for zone in _zones():
        if wanted in (_plain(zone), _plain(zone.rpartition("/")[2])):
            return zone
    guess = next(iter(zones_like(text)), "Europe/London")
    raise Refusal(
        f"I need a time zone by its city, so that I can follow daylight saving, and “{text}” is "
        f"not one that I know. Type a large city near you and choose from the list, as in {guess}."
    )


def read_when(text: str, zone: str, now: float, usual_day: date | None = None) -> datetime:
    """The next wall-clock time that the text can mean, on `usual_day` if that fits."""
    typed = " ".join(text.casefold().split())
    typed = re.sub(r"\b(noon|midday)\b", "12pm", typed)
    typed = re.sub(r"(?<=\d)t(?=\d)", " ", typed).replace("midnight", "24:00")
    if _ZONE_WORD.search(typed):
        raise Refusal("Leave the zone out of the time, and give its city in the time_zone option.")
    hours, rest = _take_time(typed, text)
    current = wall_clock(now, zone)
    try:
        days = _possible_days(" ".join(_FILLER.sub(" ", rest).split()), current.date(), usual_day)
        starts = [datetime.combine(day, time()) + hours for day in days]
    except (ValueError, OverflowError):
        raise Refusal(f"I cannot read the day in “{text}”. {_EXAMPLES}") from None
    if "next" in rest and len(starts) > 1 and starts[0].date() == current.date():
        del starts[0]
    start = next((each for each in starts if each > current), None)
    if start is None:
        raise Refusal(
            f"“{text}” has passed: in {zone} it is {day_of(current)}, {time_of(current)}."
        )
    if start - current > _FURTHEST:
        raise Refusal(f"“{text}” is more than a year away. Choose an earlier date.")
    return start


def _take_time(typed: str, text: str) -> tuple[timedelta, str]:
    """The time since midnight, and the rest of the text."""
    found = next(filter(None, (pattern.search(typed) for pattern in _TIMES)), None)
    if found is None:
        raise Refusal(f"I cannot find a time of day in “{text}”. {_EXAMPLES}")
    shown = typed[found.start("hour") : found.end()]
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    half = found.groupdict().get("half")
    if minute > 59 or (not 1 <= hour <= 12 if half else (hour, minute) > (24, 0)):
        raise Refusal(f"“{shown}” is not a time of day. {_EXAMPLES}")
    if not half and 1 <= hour < 12 and not found["hour"].startswith("0"):
        if re.search(r"night|evening", typed):
            half = "p"
        elif hour < 10 or not found["minute"]:
            raise Refusal(f"Is “{shown}” morning or evening? Add am or pm.")
    if half:
        hour = hour % 12 + 12 * (half == "p")
    return timedelta(
        hours=hour, minutes=minute
    ), f"{typed[: found.start('hour')]} {typed[found.end() :]}"


def _possible_days(words: str, today: date, usual_day: date | None) -> list[date]:
    """Earliest first. Raises ValueError for words that are no day."""
    tomorrow = today + timedelta(days=1)
    named = {
        "": [usual_day] if usual_day else [today, tomorrow],
        "today": [today],
        "tonight": [today],
        "tomorrow": [tomorrow],
    }
    if words in named:
        return named[words]
    weekday, rest = _take_weekday(words)
    if weekday is not None and not rest:
        if usual_day and usual_day.weekday() == weekday:
            return [usual_day]  # Not the one that has just been played or skipped.
        day = today + relativedelta(weekday=weekday)
        return [day, day + WEEK]
    days = _read_date(rest, today)
    day = next((each for each in days if each >= today), days[0])
    if weekday not in (None, day.weekday()):
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. Which day do you mean?")
    return days


def _take_weekday(words: str) -> tuple[int | None, str]:
    first, _, rest = words.partition(" ")
    short = first.rstrip(".").replace("weds", "wed")
    for number, name in enumerate(_WEEKDAYS):
        if len(short) >= 3 and name.startswith(short):
            return number, rest
    return None, words


def _read_date(words: str, today: date) -> list[date]:
    """This year's and next year's, unless the year is given."""

    words = re.sub(r"(?<=\d)\.(?=\d)", "/", words).rstrip(".")
    day_leads = bool(re.match(r"(1[3-9]|[23]\d)\b", words))

    def read(year: int, month: int, day: int, *, dayfirst: bool = day_leads) -> date:
        default = datetime.combine(date(year, month, day), time())
        parsed = parser.parse(words, default=default, dayfirst=dayfirst, ignoretz=True)
        if parsed.time() != time():
            raise ValueError(words)
        return parsed.date()

    day = read(today.year, 1, 1)
    if day != read(today.year, 3, 3):  # The day or the month was left out.
        raise ValueError(words)
    if not re.match(r"\d{4}", words) and (other := read(today.year, 1, 1, dayfirst=True)) != day:
        raise Refusal(
            f"“{words}” could be {day.day} {day:%B} or {other.day} {other:%B}. Name the month."
        )
    has_year = day == read(today.year + 4, 1, 1)
    return [day] if has_year else [day, day + relativedelta(years=1)]
