"""The most that a haul could come to, so that too much is refused before any die."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.limits import MAX_STACK_SIZE
from bot.model.refusals import Refusal
from bot.model.stats import MAX_COINS


class Workload(NamedTuple):
    dice: int = 0
    entries: int = 0  # one for each receiver, and for each line that a table gives
    items: int = 0
    money: int = 0  # of every kind together, in the smallest units

    def times(self, number: int) -> "Workload":
        return Workload(*(each * number for each in self))


MAX_WORKLOAD = Workload(dice=1_000, entries=5_000, items=MAX_STACK_SIZE, money=MAX_COINS)


def total(workloads: Iterable[Workload]) -> Workload:
    return Workload(*map(sum, zip(*workloads, strict=True)))


def heaviest(workloads: Iterable[Workload]) -> Workload:
    return Workload(*map(max, zip(*workloads, strict=True)))


def require_bounded(workload: Workload) -> None:
    nouns = (
        "dice",
        "entries, counting each receiver and each roll",
        "items",
        "of the smallest coin, half Good or point",
    )
    for noun, most, limit in zip(nouns, workload, MAX_WORKLOAD, strict=True):
        if most > limit:
            raise Refusal(
                f"One haul can come to at most {limit:,} {noun}, and this could come to "
                f"{most:,}. Send it in parts."
            )
