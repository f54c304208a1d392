"""Times and time zones, as people type them."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import chain
from zoneinfo import available_timezones

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.engine import Refusal
from bot.times.local import WEEK, day_of, time_of, wall_clock
from bot.times.quiet import MOST_HOURS

_LONGEST_TEXT = 100
_EXAMPLES = "Try fri 7pm, 19:30, tomorrow 8pm or 14 March 18:00."
_FURTHEST = timedelta(days=366)
_DAY = timedelta(days=1)
_DAWN = 6  # An earlier hour belongs to the night before.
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
    re.compile(r"\b(?P<hour>\d\d?)(?::|h(?=\d|\b))(?P<minute>\d\d)?(?::00)?h?(?:\b|(?=z))"),
    re.compile(r"(?:^| )(?P<hour>\d\d?)\.(?P<minute>\d\d)(?= |$)"),
    # A bare number could be part of a date, so it is a time only after "at" or a day's name.
    re.compile(rf"(?:^|\b(?:at|{_DAY_WORD})\b,? )(?P<hour>\d\d?)(?P<minute>\d\d)?$"),
)
_HOUR = r"(\d\d?)(?:[:.h]?(\d\d))? ?(?:([ap])\.?m?\.?|h)?"
_HOURS = re.compile(rf"(?:from |between )?{_HOUR} ?(?:[-−–—]+|to|till|until|and| ) ?{_HOUR}")
_MORNING = "9am"
_ZONE_WORD = re.compile(rf"\b(utc|time|{'|'.join(chain(*_ABBREVIATIONS.values()))})\b")
_OFFSET = re.compile(r"(?:\.\d+)? ?(?:z|[-+−–]\d\d?(?::?\d\d)?)(?: |$)")
_FILLER = re.compile(r"\b(at|on|every|each|this|next|the|of|night|evening)\b|[,@]")
_WEEKDAYS = ("mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays")
_NAMES = parser.parserinfo()


@cache
def _zones() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(n for n in places if not n.startswith(("Etc/", "SystemV/")))]


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def zones_like(typed: str) -> list[str]:
    """With nothing typed, the usual ones."""
    wanted = _plain(typed[:_LONGEST_TEXT])
    usual = [zone for zone, short in _ABBREVIATIONS.items() if not wanted or wanted in short]
    return usual or [zone for zone in _zones() if wanted in _plain(zone)]


def read_zone(text: str) -> str:
    """An IANA name, from itself in any case or from its city."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal("That is too long for a time zone. Give its city, as in Europe/London.")
    wanted = _plain(text)
    for zone in _zones():
        if wanted in (_plain(zone), _plain(zone.rpartition("/")[2])):
            return zone
    guess = next(iter(zones_like(text)), "Europe/London")
    raise Refusal(
        f"I need a time zone by its city, so that I can follow daylight saving, and “{text}” is "
        f"not one that I know. Type a large city near you and choose from the list, as in {guess}."
    )


def read_when(
    text: str, zone: str, now: float, planned: datetime | None = None, usual: datetime | None = None
) -> datetime:
    """The next wall-clock time that the text can mean.

    To change an evening, give when it is `planned`, and a time alone keeps that day. Give a weekly
    night's `usual` time that week, and a weekday is the one nearest to it.
    """
    hours, words, is_next = _split(text, zone)
    current = wall_clock(now, zone)
    try:
        days = _possible_days(words, current.date(), hours, planned, usual)
        starts = [datetime.combine(day, time()) + hours for day in days]
    except (ValueError, OverflowError):
        raise Refusal(f"I cannot read the day in “{text}”. {_EXAMPLES}") from None
    weekday, rest = _take_weekday(words)
    if is_next and weekday is not None and not rest and days[0] <= current.date():
        starts = [starts[0] + WEEK]
    start = next((each for each in starts if each > current), None)
    if start is None:
        raise Refusal(
            f"“{text}” has passed: in {zone} it is {day_of(current)}, {time_of(current)}. "
            "For a later day, give its date."
        )
    if start - current > _FURTHEST:
        raise Refusal(f"“{text}” is more than a year away. Choose an earlier date.")
    return start


def read_day_or_time(text: str, zone: str, now: float) -> datetime:
    """As `read_when`, but a day alone means its morning."""
    typed = _in_digits(text)
    timed = re.search("afternoon|evening|night", typed) or _find_time(typed)
    try:
        return read_when(text if timed else f"{text} {_MORNING}", zone, now)
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(f"{text} {_MORNING}", text)) from None


def read_quiet_hours(text: str) -> tuple[time, time]:
    """Their start and end, from "11pm-7am" or "23:00 to 07:30". For "off", the two are equal."""
    typed = _plain(text[:_LONGEST_TEXT])
    if typed in ("off", "none", "no", "never"):
        return time(), time()
    found = _HOURS.fullmatch(re.sub("noon|midday", "12pm", typed.replace("midnight", "12am")))
    if found is None:
        raise Refusal(f"I cannot read the quiet hours “{text}”. Try 11pm-7am, 23:30-8:00 or off.")
    start, end = _time_of_day(*found.group(1, 2, 3)), _time_of_day(*found.group(4, 5, 6))
    length = (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % _DAY or _DAY
    if length > timedelta(hours=MOST_HOURS):
        raise Refusal(
            f"{time_of(start)} to {time_of(end)} is over {MOST_HOURS} hours, the most that can be "
            "quiet. Give the start first, with am or pm, as in 11pm-7am."
        )
    return start, end


def _time_of_day(hours: str, minutes: str | None, half: str | None) -> time:
    hour, minute = int(hours), int(minutes or 0)
    if not _is_on_a_clock(hour, minute, half):
        raise Refusal(f"{hour}:{minute:02}{f' {half}m' * bool(half)} is not a time of day.")
    return time(hour % 12 + 12 * (half == "p") if half else hour % 24, minute)


def _is_on_a_clock(hour: int, minute: int, half: str | None) -> bool:
    return minute < 60 and (1 <= hour <= 12 if half else (hour, minute) <= (24, 0))


def names_a_day(text: str, zone: str) -> bool:
    return bool(_split(text, zone)[1])


def _split(text: str, zone: str) -> tuple[timedelta, str, bool]:
    """The time since midnight, the words for the day, and whether it says "next"."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal(f"That is too long for a time. {_EXAMPLES}")
    own_zone = "|".join(re.escape(_plain(name)) for name in (zone, zone.rpartition("/")[2]))
    typed = re.sub(rf",? (?:{own_zone}) time\b", "", _in_digits(text))
    found = _find_time(typed)
    if _ZONE_WORD.search(typed) or (found and _OFFSET.match(typed, found.end())):
        raise Refusal(
            f"What time is that in {zone}? Give only the start, with no zone or offset. "
            "For another zone, give its city in the time_zone option."
        )
    if found is None:
        raise Refusal(f"I cannot find a time of day in “{text}”. {_EXAMPLES}")
    rest = f"{typed[: found.start('hour')]} {typed[found.end() :]}"
    return _since_midnight(found), " ".join(_FILLER.sub(" ", rest).split()), "next" in rest


def _in_digits(text: str) -> str:
    typed = re.sub(r"\b(noon|midday)\b", "12pm", _plain(text))
    return re.sub(r"(?<=\d)t(?=\d)", " ", typed).replace("midnight", "24:00")


def _find_time(typed: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(typed) for pattern in _TIMES)), None)


def _since_midnight(found: re.Match[str]) -> timedelta:
    """The small hours of a day's night come to more than 24."""
    shown = found.string[found.start("hour") : found.end()]
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    half = found.groupdict().get("half")
    if not _is_on_a_clock(hour, minute, half):
        raise Refusal(f"“{shown}” is not a time of day. {_EXAMPLES}")
    late = re.search(r"night|evening", found.string)
    if not half and 1 <= hour <= 12 and not found["hour"].startswith("0"):
        if late and 5 <= hour < 12:
            half = "p"
        elif late and (hour == 12 or (hour < 4 and late[0] == "night")):
            half = "a"
        elif hour < 10 or (hour < 12 and not found["minute"]):
            raise Refusal(f"Is “{shown}” morning or evening? Add am or pm.")
    if half:
        hour = hour % 12 + 12 * (half == "p")
    if late and _DAWN <= hour <= 12:
        raise Refusal(f"“{shown}” is in the daytime. Do you mean that, or the {late[0]}?")
    return timedelta(hours=hour + 24 * bool(late and hour < _DAWN), minutes=minute)


def _possible_days(
    words: str, today: date, hours: timedelta, planned: datetime | None, usual: datetime | None
) -> list[date]:
    """Earliest first. Raises ValueError for words that are no day."""
    named = {
        "": [today - _DAY, today, today + _DAY],
        "today": [today],
        "tonight": [today - _DAY, today],  # Last night may not be over yet.
        "tomorrow": [today + _DAY],
    }
    if planned and not words:
        return [(planned - timedelta(hours=_DAWN) * (hours >= _DAY)).date()]
    if words in named:
        return named[words]
    weekday, rest = _take_weekday(words)
    if weekday is not None and not rest:
        # A week earlier has been played or skipped, and a week later is the next evening's.
        for own in filter(None, (planned, usual)):
            if own.weekday() == weekday:
                return [own.date()]
        earliest = max(today, usual.date() - 3 * _DAY) if usual else today
        day = earliest + relativedelta(weekday=weekday)
        return [day, day + WEEK]
    days = _read_date(rest, today)
    day = next((each for each in days if each >= today), days[0])
    if weekday not in (None, day.weekday()):
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. Which day do you mean?")
    return days if weekday is None else [day]


def _take_weekday(words: str) -> tuple[int | None, str]:
    parts = words.split()
    for at, part in enumerate(parts):
        short = part.rstrip(".").replace("weds", "wed")
        for number, name in enumerate(_WEEKDAYS):
            if len(short) >= 3 and name.startswith(short):
                return number, " ".join(parts[:at] + parts[at + 1 :])
    return None, words


def _read_date(words: str, today: date) -> list[date]:
    """This year's and next year's, unless the year is given."""
    words = re.sub(r"(?<=\d)\.(?=\d)", "/", words).rstrip(".")
    # dateutil would pass over an offset, a second time or a weekday that does not fit.
    names = re.findall(r"[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", words))
    if re.search(r"[^a-z0-9 ./-]|(?:^| )-\d", words) or not all(map(_NAMES.month, names)):
        raise ValueError(words)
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
