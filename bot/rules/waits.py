"""Things that a character may not try again until the clock reaches a set hour."""

from bot.model.frozen import with_key
from bot.model.items import Spec
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.model.text import duration, moment

SLOW_ORDER = "take 20"
OWN_GAIN_ROLL = "gain roll"


def purchase(key: str) -> str:
    return f"buy {key}"


def is_waiting(table: Table, who: int, key: str) -> bool:
    return table[who].waits.get(key, 0) > table.clock


def require_none(table: Table, who: int, key: str, why: str = "failed at this") -> None:
    if is_waiting(table, who, key):
        until = table[who].waits[key]
        raise Refusal(
            f"{table[who]} {why}, and can try again in {duration(until - table.clock)} of game "
            f"time ({moment(until)}). A GM moves the clock with /gm time."
        )


def require_free_to_buy(table: Table, who: int, spec: Spec, design: str | None = None) -> None:
    for key in (spec.key, design or spec.key):
        require_none(table, who, purchase(key), f"failed to buy {spec.name}")


def start(table: Table, who: int, key: str, hours: int) -> Table:
    return table.edit(who, waits=with_key(table[who].waits, key, table.clock + hours))


def start_until_tomorrow(table: Table, who: int, key: str) -> Table:
    return start(table, who, key, 24 - table.clock % 24)
