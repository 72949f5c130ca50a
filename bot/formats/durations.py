"""Reading a span of game time, such as `3 days` or `1 week 12 hours`."""

from bot.formats.amounts import Unit, read_terms, units_named
from bot.model.limits import MAX_CLOCK_STEP_DAYS
from bot.model.refusals import Refusal
from bot.model.text import quoted

_DAY = Unit("hours", "day", 24)
_UNITS = (
    units_named(Unit("hours", "hour"), ["h", "hr"])
    | units_named(_DAY, ["d"])
    | units_named(Unit("hours", "week", 7 * 24), ["w"])
)
_WORDS = {"daily": "1 day", "weekly": "1 week"}


def read_hours(typed: str) -> int:
    """A bare number counts days."""
    text = typed.lower().strip(" .").removeprefix("every ")
    hours = sum(term.amount for term in read_terms(_WORDS.get(text, text), _UNITS, bare=_DAY))
    if not 0 < hours <= MAX_CLOCK_STEP_DAYS * 24:
        raise Refusal(
            f"{quoted(typed)} is not a time from 1 hour to {MAX_CLOCK_STEP_DAYS:,} days. Write it "
            "like 3 days or 12 hours."
        )
    return hours
