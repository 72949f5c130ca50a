"""What each character gained and lost in an entry, whatever kind of entry it is."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import get_args
from urllib.parse import unquote

from bot.ledger.changes import Change
from bot.ledger.reversal import difference
from bot.model.character import HolderRole
from bot.model.frozen import Frozen, replace
from bot.model.items import Item
from bot.model.stats import declared, is_stat, stat_of


class Holding(Frozen, gc=False):
    """One number on one sheet, or one kind of item in one pack."""

    holder: int
    name: str  # a stat's key, or an item's label
    is_item: bool = False


Movements = dict[Holding, int]  # no difference is zero


def movements(changes: Sequence[Change]) -> Movements:
    """Equipping, damaging or noting an item moves nothing. Neither do a new sheet's usual stats."""
    moved: Movements = defaultdict(int)
    for holding, before, after in numbers(changes):
        moved[holding] += after - before
    for change in changes:
        if change.item and (holder := change.character) is not None:
            moved[Holding(holder, plain_label(change.item), True)] += difference(change)
        elif change.key.startswith("hauls/") and (money := _haul_money(change)):
            moved[money] += difference(change)
    return without_zeros(moved)


def _haul_money(change: Change) -> Holding | None:
    """A haul keeps its amounts beside its pile, which has the same id."""
    _, haul, *rest = change.key.split("/")
    is_amount = len(rest) == 2 and rest[0] == "amounts"
    return Holding(int(haul), stat_of(unquote(rest[1]))) if is_amount else None


def numbers(changes: Sequence[Change]) -> list[tuple[Holding, int, int]]:
    """Each stat that changed, with its values before and after."""
    from_empty = holders_made_or_removed(changes)
    found = []
    for change in changes:
        if not change.item and change.field == "stats" and (holder := change.character) is not None:
            name, before, after = change.member, change.before, change.after
            usual = declared(name).start if is_stat(name) and holder not in from_empty else 0
            values = usual if before is None else before, usual if after is None else after
            found.append((Holding(holder, name), *values))
    return found


def by_holder(moved: Movements) -> dict[int, Movements]:
    found: dict[int, Movements] = {}
    for holding, amount in moved.items():
        found.setdefault(holding.holder, {})[holding] = amount
    return found


def without_zeros(moved: Movements) -> Movements:
    return {holding: amount for holding, amount in moved.items() if amount}


@lru_cache(maxsize=4_096)
def plain_label(item: Item) -> str:
    """The same wherever the item is carried, and whatever state it is in."""
    return replace(item, place="pack", condition="sound").label


def holders_made_or_removed(changes: Sequence[Change], *roles: HolderRole) -> set[int | None]:
    """Stashes and piles, or only those of these roles."""
    return {
        change.character
        for change in changes
        if change.key.endswith("/role")
        and (change.before or change.after) in (roles or get_args(HolderRole))
    }
