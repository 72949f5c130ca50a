"""Reading the amounts and stat names that people type."""

from bot.catalogue import matching
from bot.model.state import GameState
from bot.model.stats import STATS, Resource, Stat
from bot.model.text import name_key


def amount_of(state: GameState, resource: Resource, typed: float, shares: int = 1) -> int:
    stat = state.rules.resource(resource)
    state.rules.require(stat.module)
    return stat.parse(typed, 1, stat.high * shares)


def stat_named(typed: str) -> tuple[str, Stat] | None:
    keys = set(matching.readings(typed))
    found = (each for each in STATS.items() if keys & {name_key(each[0]), name_key(each[1].label)})
    return next(found, None)
