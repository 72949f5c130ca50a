"""Dates as people type them, looking back. Discord gives no time zone, so a bare one is UTC."""

import re
from datetime import UTC, datetime, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.model.refusals import Refusal
from bot.model.text import quoted

DAY_SECONDS = 24 * 60 * 60
EXAMPLES = ("today", "yesterday", "3 days", "last week", "last month", "all")

_MAX_LENGTH = 60
_DAYS_BACK = {"today": 0, "yesterday": 1}
_UNITS = {"h": "hours", "d": "days", "w": "weeks", "m": "months", "y": "years"}
_AGO = re.compile(
    r"(?:(?:the )?(?:last|past) |an? )?(\d{0,4}) ?"
    r"(h|hrs?|hours?|d|days?|w|wks?|weeks?|mo|months?|y|years?)(?: ago)?"
)
_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_WEEKDAY = re.compile(r"(?:last )?((?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)")
_NUMERIC = re.compile(r"(\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR = re.compile(r"\d{4}|\d[-/.]\d\d?[-/.]\d")


def read_period(typed: str, now: int) -> range:
    """The Unix times that the words cover: a whole day for a date, and one second for a moment."""
    words, present = " ".join(typed.casefold().split()), datetime.fromtimestamp(now, UTC)
    midnight = present.replace(hour=0, minute=0, second=0)
    if words in ("all", "ever", "start"):
        return range(now + 1)
    if words in _DAYS_BACK:
        return _from(midnight - timedelta(_DAYS_BACK[words]), DAY_SECONDS)
    if stamp := _DISCORD_TIMESTAMP.fullmatch(words):
        return range(int(stamp[1]), int(stamp[1]) + 1)
    try:
        if ago := _AGO.fullmatch(words):
            return _from(present - relativedelta(**{_UNITS[ago[2][0]]: int(ago[1] or 1)}), 1)  # type: ignore[arg-type]
        return _from(_date(words, midnight), 1 if re.search(r":|\d ?[ap]m", words) else DAY_SECONDS)
    except (ValueError, OverflowError):
        raise Refusal(
            f"{quoted(typed)} is not a date that I can read. Try {present:%Y-%m-%d}, "
            f"{present.day} {present:%b}, Friday, yesterday, 3 days or last week."
        ) from None


def _date(words: str, midnight: datetime) -> datetime:
    """One with no year, or only a weekday, is the latest that has come."""
    if len(words) > _MAX_LENGTH or words.isdigit():
        raise ValueError(words)
    _require_one_reading(words)
    if weekday := _WEEKDAY.fullmatch(words):
        week_ago = midnight - timedelta(7 if words.startswith("last") else 6)
        return parser.parse(weekday[1], default=week_ago)
    found = parser.parse(words, default=midnight.replace(day=1) if _lacks_day(words) else midnight)
    is_ahead = found.date() > midnight.date() and not _YEAR.search(words)
    return found - relativedelta(years=1) if is_ahead else found


def _lacks_day(words: str) -> bool:
    return not re.search(r"(?<!\d)\d\d?(?!\d)", words) or bool(re.fullmatch(r"\d{4}-\d\d", words))


def _require_one_reading(words: str) -> None:
    numeric = _NUMERIC.match(words)
    if numeric and max(pair := {int(numeric[1]), int(numeric[2])}) <= 12 and len(pair) == 2:
        raise Refusal(
            f"{quoted(words)} could have its day or its month first. Name the month, as in 2 Jan."
        )


def _from(start: datetime, seconds: int) -> range:
    return range(int(start.timestamp()), int(start.timestamp()) + seconds)
