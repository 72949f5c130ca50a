"""The clock under house rule `clock: real`, which runs with Discord's time.

The state stores an hour and the Unix time at which it was that hour. Each action works out
`elapsed` from those, so an entry is needed only when something falls due.
"""

from bot.model import limits
from bot.model.frozen import replace
from bot.model.state import GameState, Rules
from bot.model.text import plural

_HOUR_SECONDS = 3_600
MAX_ELAPSED_HOURS = limits.MAX_CLOCK_STEP_DAYS * 24


def as_of(state: GameState, now: int) -> GameState:
    if state.rules.clock != "real":
        return state
    hours = max(0, now - state.clock_time) * state.rules.pace // _HOUR_SECONDS
    return replace(state, elapsed=min(hours, MAX_ELAPSED_HOURS))


def time_at(state: GameState, hour: int) -> int:
    """The first Unix second at which the campaign's clock shows this hour."""
    return state.clock_time - (state.clock - hour) * _HOUR_SECONDS // state.rules.pace


def stored(state: GameState) -> GameState:
    """The same moment, with the elapsed hours in `clock`. The part of an hour is kept."""
    if not state.elapsed:
        return state
    return replace(state, clock=state.hour, clock_time=time_at(state, state.hour), elapsed=0)


def under(state: GameState, rules: Rules, now: int) -> GameState:
    """With these rules from now on. A change of clock or pace never changes the hour."""
    if (rules.clock, rules.pace) == (state.rules.clock, state.rules.pace):
        return replace(state, rules=rules)
    return replace(stored(state), rules=rules, clock_time=now if rules.clock == "real" else 0)


def pace_text(rules: Rules) -> str:
    return f"{plural(rules.pace, 'game hour')} for each real hour"
