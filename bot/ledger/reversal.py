"""Putting a table back as it would be without some entries."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

from bot.ledger.changes import Change
from bot.ledger.entries import Entry
from bot.model.character import Character
from bot.model.frozen import replace, without
from bot.model.items import Stack
from bot.model.stats import RESOURCES
from bot.model.table import Table

T = TypeVar("T")

COUNTERS = {*RESOURCES.values(), "wealth"}


def is_counter(change: Change) -> bool:
    """Counters reverse by their difference, whatever has happened to them since."""
    is_money = change.field == "stats" and change.member in COUNTERS
    return change.item is not None or (is_money and None not in (change.before, change.after))


def difference(change: Change) -> int:
    return int((change.after or 0) - (change.before or 0))


def count_in(table: Table, change: Change) -> int:
    character = table.characters.get(change.character or 0)
    if character is None:
        return 0
    if change.item is None:
        return character[change.member]
    return character.pack[change.member].quantity if change.member in character.pack else 0


def reverse(table: Table, chosen: Sequence[Entry], others: Sequence[Entry]) -> Table:
    # A chance to boost stays shut if it has moved on, or if its search may have been undone.
    moved_on = {
        f"characters/{change.character}/boost"
        for entry in others
        for change in entry.changes
        if change.field == "boost" or entry.outcome.undoes
    }
    wanted: dict[str, Change] = {}  # each key, with the value that it should have as `after`
    for change in (change for entry in chosen for change in entry.changes):
        if is_counter(change):
            now = wanted[change.key].after if change.key in wanted else count_in(table, change)
            wanted[change.key] = replace(change, after=(now or 0) - difference(change))
        elif change.key not in moved_on:
            wanted[change.key] = replace(change, after=change.before)
        elif change.after and change.after["stamp"] == _boost_stamp(table, change):
            wanted[change.key] = replace(change, after=None)
    by_character: defaultdict[int | None, list[Change]] = defaultdict(list)
    for change in wanted.values():
        by_character[change.character].append(change)
    shared = _patched(replace(table, characters={}), Table, by_character.pop(None, []), 0)
    table = replace(shared, characters=table.characters)
    for who, changes in by_character.items():
        table = _with_sheet(table, who or 0, changes)
    return table


def _boost_stamp(table: Table, change: Change) -> str | None:
    character = table.characters.get(change.character or 0)
    return character.boost.stamp if character and character.boost else None


def _with_sheet(table: Table, who: int, changes: list[Change]) -> Table:
    if any(change.field == "id" and change.after is None for change in changes):
        return replace(table, characters=without(table.characters, who))
    character = table.characters.get(who, Character(who))
    pack = dict(character.pack)
    for change in changes:
        if change.item and change.after:
            pack[change.member] = Stack(change.item, change.after)
        elif change.item:
            pack.pop(change.member, None)
    sheet = _patched(
        replace(character, pack={}), Character, [change for change in changes if not change.item], 2
    )
    return table.seat(replace(sheet, pack=pack))


def _patched(value: T, kind: type[T], changes: list[Change], depth: int) -> T:
    """The value with each change's `after` put at its path, less the first `depth` steps."""
    if not changes:
        return value
    tree: dict[str, Any] = msgspec.to_builtins(value, str_keys=True)
    for change in changes:
        *parents, leaf = change.key.split("/")[depth:]
        node = tree
        for parent in parents:
            node = node.setdefault(parent, {})
        node.pop(leaf, None)
        if change.after is not None:
            node[leaf] = change.after
    return msgspec.convert(tree, kind, str_keys=True)
