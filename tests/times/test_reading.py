"""Typed times and zones, and a weekly schedule across clock changes."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import Refusal
from bot.nights.schedule import Schedule
from bot.times.local import wall_clock
from bot.times.reading import read_day_or_time, read_when, read_zone, zones_like


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def at(text):
    return datetime.fromisoformat(f"2026-{text}")


NOW = moment("2026-03-04 17:00")  # Wednesday noon in New York.
ZONE = "America/New_York"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fri 7pm", "2026-03-06 19:00"),
        ("  Friday,  7:30 P.M. ", "2026-03-06 19:30"),
        ("every Friday at 7.30pm", "2026-03-06 19:30"),
        ("7pm on fridays", "2026-03-06 19:00"),
        ("friday night at 7", "2026-03-06 19:00"),
        ("fri 730pm", "2026-03-06 19:30"),
        ("fri 1930", "2026-03-06 19:30"),
        ("fri 19.30", "2026-03-06 19:30"),
        ("19.30 fri", "2026-03-06 19:30"),
        ("thurs 19h30", "2026-03-05 19:30"),
        ("tues 20h", "2026-03-10 20:00"),
        ("fri midnight", "2026-03-07 00:00"),
        ("sat noon", "2026-03-07 12:00"),
        ("sat 12am", "2026-03-07 00:00"),
        ("19:30", "2026-03-04 19:30"),
        ("09:30", "2026-03-05 09:30"),
        ("wed 7pm", "2026-03-04 19:00"),
        ("wed 11am", "2026-03-11 11:00"),
        ("next wed 7pm", "2026-03-11 19:00"),
        ("tonight 8", "2026-03-04 20:00"),
        ("tomorrow 8pm", "2026-03-05 20:00"),
        ("14 March 18:00", "2026-03-14 18:00"),
        ("Saturday, March 14th at 6pm", "2026-03-14 18:00"),
        ("14.3. 18:00", "2026-03-14 18:00"),
        ("13/3/2026 6pm", "2026-03-13 18:00"),
        ("25/12 6pm", "2026-12-25 18:00"),
        ("3/14 6pm", "2026-03-14 18:00"),
        ("2 jan 6pm", "2027-01-02 18:00"),
        ("2026-04-03 19:00", "2026-04-03 19:00"),
        ("2026-04-03T19:00:00", "2026-04-03 19:00"),
        ("friday night 12:30", "2026-03-07 00:30"),
        ("friday night 00:30", "2026-03-07 00:30"),
        ("friday night at 1am", "2026-03-07 01:00"),
        ("friday evening 5", "2026-03-06 17:00"),
        ("tonight 12", "2026-03-05 00:00"),
        ("tonight midnight", "2026-03-05 00:00"),
        ("tomorrow night 1", "2026-03-06 01:00"),
        ("14 March, Saturday 6pm", "2026-03-14 18:00"),
        ("6pm - 14 March", "2026-03-14 18:00"),
        ("fri 7pm New York time", "2026-03-06 19:00"),
        ("Every Friday at 7:00 pm, America/New_York time", "2026-03-06 19:00"),
    ],
)
def test_times_as_people_type_them(typed, meant):
    assert read_when(typed, ZONE, NOW) == datetime.fromisoformat(meant)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("friday", "cannot find a time"),
        ("14 March 2026", "cannot find a time"),
        ("March 14", "cannot"),
        ("fri 7", "morning or evening"),
        ("fri 7:30", "morning or evening"),
        ("25:00", "not a time of day"),
        ("13pm", "not a time of day"),
        ("fryday 7pm", "cannot read the day"),
        ("fri 7pm EST", "time_zone"),
        ("fri 7pm, Asia/Tokyo time", "time_zone"),
        ("2026-03-14T18:00Z", "time_zone"),
        ("2026-03-14T18:00:00.000Z", "time_zone"),
        ("2026-03-14 18:00+01:00", "time_zone"),
        ("14 March 6pm -0800", "time_zone"),
        ("6pm -0800", "time_zone"),
        ("6pm 14 March 2026 -0800", "cannot read the day"),
        ("14 March 6pm 12am", "cannot read the day"),
        ("14 March friday 6pm", "is a Saturday"),
        ("tonight 4", "morning or evening"),
        ("friday night 12pm", "daytime"),
        pytest.param("fri 7pm" + " at" * 2000, "too long", id="too long"),
        ("march 7pm", "cannot read the day"),
        ("30 feb 7pm", "cannot read the day"),
        ("4/5 7pm", "5 April or 4 May"),
        ("fri 14 march 7pm", "is a Saturday"),
        ("today 9am", "has passed"),
        ("2025-05-01 19:00", "has passed"),
        ("2031-05-01 19:00", "more than a year"),
    ],
)
def test_a_time_that_would_be_a_guess_is_refused(typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_when(typed, ZONE, NOW)


@given(st.text("0123456789 :./-apmhfriMarch", max_size=24))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_text_is_a_future_time_or_a_refusal(typed):
    try:
        local = read_when(typed, ZONE, NOW)
    except Refusal:
        return
    assert local > wall_clock(NOW, ZONE)


@pytest.mark.parametrize("typed", ["8pm", "fri 8pm"])
def test_a_new_hour_keeps_the_usual_day(typed):
    assert read_when(typed, ZONE, NOW, at("03-13 19:00")) == at("03-13 20:00")


@pytest.mark.parametrize(
    ("typed", "planned", "usual", "meant"),
    [
        ("sat 7pm", "03-13 19:00", "03-13 19:00", "03-14 19:00"),
        ("thu 7pm", "03-13 19:00", "03-13 19:00", "03-12 19:00"),
        ("tue 7pm", "03-06 19:00", "03-06 19:00", "03-10 19:00"),
        ("sat 7pm", "03-10 19:00", "03-13 19:00", "03-14 19:00"),
        ("thu 8pm", "03-19 19:00", "03-13 19:00", "03-19 20:00"),
        ("next wed 7pm", "03-04 19:00", "03-04 19:00", "03-11 19:00"),
        ("midnight", "03-07 00:30", "03-07 00:30", "03-07 00:00"),
    ],
)
def test_a_new_time_stays_near_the_evening_that_it_changes(typed, planned, usual, meant):
    assert read_when(typed, ZONE, NOW, at(planned), at(usual)) == at(meant)


def test_after_midnight_it_is_still_tonight():
    assert read_when("tonight 1", "UTC", moment("2026-03-05 00:10")) == at("03-05 01:00")


def test_every_zone_that_is_offered_is_read_as_itself():
    for zone in ["UTC", *zones_like("/")]:
        assert read_zone(zone.replace("_", " ")) == zone


@pytest.mark.parametrize("typed", ["America/New_York", "america/new york", " New York "])
def test_a_zone_by_its_name_or_city(typed):
    assert read_zone(typed) == ZONE


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("EST", ZONE), ("gmt", "Europe/London"), ("UTC+2", "Europe"), ("../../etc", "Europe")],
)
def test_a_zone_that_would_ignore_daylight_saving_is_refused(typed, offered):
    with pytest.raises(Refusal, match=offered):
        read_zone(typed)


@pytest.mark.parametrize(
    ("zone", "first", "in_utc", "note"),
    [
        (ZONE, "2026-03-06 19:00", ["03-07 00:00", "03-13 23:00", "03-20 23:00"], ""),
        ("Australia/Sydney", "2026-04-03 19:00", ["04-03 08:00", "04-10 09:00", "04-17 09:00"], ""),
        (ZONE, "2026-03-01 02:30", ["03-01 07:30", "03-08 07:30", "03-15 06:30"], "at 3:30 am"),
        (ZONE, "2026-10-25 01:30", ["10-25 05:30", "11-01 05:30", "11-08 06:30"], "comes twice"),
    ],
    ids=["forward", "back", "skipped hour", "repeated hour"],
)
def test_a_weekly_night_keeps_its_hour_and_comes_once_a_week(zone, first, in_utc, note):
    schedule, at, dates = Schedule(datetime.fromisoformat(first), zone, weekly=True), 0, []
    for expected in in_utc:
        dates.append(schedule.after(at))
        at = schedule.moment(dates[-1])
        assert at == moment(f"2026-{expected}")
    assert [bool(schedule.oddity(local)) for local in dates] == [False, bool(note), False]
    assert note in schedule.oddity(dates[1])


@pytest.mark.parametrize("typed", ["2026-03-06t19:00", "Fri 7PM"])
def test_a_time_that_may_be_left_out_is_read_like_any_other(typed):
    assert read_day_or_time(typed, ZONE, NOW) == at("03-06 19:00")


@pytest.mark.parametrize("typed", ["tonight", "friday evening"])
def test_an_evening_without_a_time_is_not_taken_for_the_morning(typed):
    with pytest.raises(Refusal, match=f"cannot find a time of day in “{typed}”"):
        read_day_or_time(typed, ZONE, NOW)


def test_a_single_night_has_no_second_date():
    schedule = Schedule(datetime.fromisoformat("2026-03-06 19:00"), ZONE, weekly=False)
    assert schedule.after(NOW) == schedule.first
    assert schedule.after(schedule.moment(schedule.first)) is None
