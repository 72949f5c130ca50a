from datetime import UTC, datetime

import pytest

from bot.formats.dates import DAY_SECONDS, read_period
from bot.model.refusals import Refusal


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


NOW = at("2027-01-04 12:30")  # a Monday


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("today", "2027-01-04"),
        (" Yesterday", "2027-01-03"),
        ("2027-01-02", "2027-01-02"),
        ("2 Jan", "2027-01-02"),
        ("Dec 28th", "2026-12-28"),
        ("28/12/2026", "2026-12-28"),
        ("12/28/26", "2026-12-28"),
        ("friday", "2027-01-01"),
        ("Monday", "2027-01-04"),
        ("last monday", "2026-12-28"),
    ],
)
def test_a_date_is_a_whole_day_that_has_come(typed, day):
    assert read_period(typed, NOW) == range(at(day), at(day) + DAY_SECONDS)


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("3 days", "2027-01-01 12:30"),
        ("7d", "2026-12-28 12:30"),
        ("last week", "2026-12-28 12:30"),
        ("a month ago", "2026-12-04 12:30"),
        ("2027-01-02 19:00", "2027-01-02 19:00"),
        ("2027-01-02T19:00+02:00", "2027-01-02 17:00"),
        ("November", "2026-11-01"),
        (f"<t:{NOW - 60}:R>", "2027-01-04 12:29"),
        ("all", "1970-01-01"),
    ],
)
def test_where_a_period_starts(typed, start):
    assert read_period(typed, NOW).start == at(start)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1/2/2027", "day or its month"),
        ("soon", "not a date"),
        ("7", "not a date"),
        ("", "not a date"),
        ("9999 years", "not a date"),
        ("31 Feb", "not a date"),
        ("2 Jan 19:00 EST", "not a date"),
    ],
)
def test_what_is_not_one_date_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_period(typed, NOW)
