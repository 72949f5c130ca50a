"""Things that a character may not try again until the clock reaches a set hour."""

from bot.model.frozen import with_key
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import duration, moment
from bot.rules.time.real_clock import pace_text

SLOW_ORDER = "take 20"
OWN_GAIN_ROLL = "gain roll"


def purchase(key: str) -> str:
    return f"buy {key}"


def is_waiting(state: GameState, who: int, key: str) -> bool:
    return state[who].waits.get(key, 0) > state.hour_of(who)


def require_none(state: GameState, who: int, key: str, why: str = "failed at this") -> None:
    if is_waiting(state, who, key):
        until = state[who].waits[key]
        wait = until - state.hour_of(who)
        raise Refusal(
            f"{state[who]} {why}, and can try again in {duration(wait)} of game "
            f"time ({moment(until)}). {_how_time_passes(state)}"
        )


def require_free_to_buy(
    state: GameState, who: int, definition: ItemDefinition, design: str | None = None
) -> None:
    for key in definition.stored_keys:
        require_none(state, who, purchase(key), f"failed to buy {definition.name}")
    if design:
        require_none(state, who, purchase(design), f"failed to buy the like of {definition.name}")


def start(state: GameState, who: int, key: str, hours: int) -> GameState:
    state = drop_ended(state, who)  # a real clock ends waits without an entry
    return state.edit(who, waits=with_key(state[who].waits, key, state.hour_of(who) + hours))


def start_until_tomorrow(state: GameState, who: int, key: str) -> GameState:
    return start(state, who, key, 24 - state.hour_of(who) % 24)


def drop_ended(state: GameState, who: int) -> GameState:
    now = state.hour_of(who)
    waits = {key: until for key, until in state[who].waits.items() if until > now}
    return state if waits == state[who].waits else state.edit(who, waits=waits)


def _how_time_passes(state: GameState) -> str:
    if state.rules.clock == "real":
        return f"The clock runs by itself, at {pace_text(state.rules)}."
    return "A GM moves the clock with /gm time."
