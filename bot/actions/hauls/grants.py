"""A haul's list once it is checked: everything that is left to do is to roll it."""

from bot.actions.hauls.workload import Workload, total
from bot.formats.lists.entries import Amount, DiceCount, GainRoll, Raise
from bot.model.frozen import Frozen
from bot.model.hauls import LootTable
from bot.model.items import Item


class Units(Frozen):
    item: Item
    count: int | DiceCount
    note: str


class ReadTable(Frozen):
    table: LootTable
    lines: "list[list[Grant]]"
    workload: Workload  # of one roll
    depth: int  # 1 if it rolls on no other


class Rolls(Frozen):
    on: ReadTable
    times: int


class Grant(Frozen):
    entry: Amount | Units | Raise | GainRoll | Rolls
    receivers: tuple[int, ...] | None = None  # None leaves it to be shared


def workload_of(grants: list[Grant]) -> Workload:
    return total(_workload(each).times(max(1, len(each.receivers or ()))) for each in grants)


def _workload(grant: Grant) -> Workload:
    match grant.entry:
        case Amount() as money:
            dice, most = _most(money.dice or 1)
            return Workload(dice, 1, money=most * money.amount)
        case Units(count=count):
            dice, most = _most(count)
            return Workload(dice, 1, items=most)
        case Rolls(on, times):
            return on.workload.times(times)
    return Workload(isinstance(grant.entry, GainRoll), 1)


def _most(count: int | DiceCount) -> tuple[int, int]:
    """How many dice it takes, and the highest that it can be."""
    if isinstance(count, int):
        return 0, count
    return count.number, count.number * count.sides + count.bonus
