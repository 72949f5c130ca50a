"""Gathering a file's holdings by owner, with each item found in the catalogue or made new."""

from collections.abc import Iterable

from bot.actions.lists.found_items import FoundItems, find_items
from bot.engine.read_context import ReadContext
from bot.formats.catalogue.columns import COLUMNS
from bot.formats.imports.cells import Report
from bot.formats.imports.holding_rows import Holding
from bot.formats.lists.entries import Amount, Items
from bot.formats.numbers import format_number
from bot.model.frozen import Frozen, replace
from bot.model.limits import MAX_ITEMS
from bot.model.refusals import Refusal
from bot.model.text import name_key

MAX_SEARCHED = 200  # new names whose near misses are sought, as each search reads the catalogue


class Line(Frozen):
    label: str
    items: FoundItems
    count: int


class Sum(Frozen):
    label: str  # of its last row
    amount: int


class Inventory(Frozen):
    """What one owner is to have. Rows with a minus have been taken off."""

    label: str
    owner: str  # empty for the stash
    amounts: dict[str, Sum]
    lines: list[Line]


def inventories(ctx: ReadContext, holdings: Iterable[Holding], report: Report) -> list[Inventory]:
    found: dict[str, Inventory] = {}
    entries = new_names = 0
    for holding in holdings:
        label, thing = holding.label, holding.thing
        key = name_key(holding.owner)
        inventory = found.get(key) or found.setdefault(key, Inventory(label, holding.owner, {}, []))
        if (entries := entries + isinstance(thing, Items)) > MAX_ITEMS:
            raise Refusal(f"An import takes at most {MAX_ITEMS:,} items. Split the file.")
        try:
            if isinstance(thing, Amount):
                so_far = inventory.amounts.get(thing.resource, Sum(label, 0)).amount
                inventory.amounts[thing.resource] = Sum(label, so_far + thing.amount)
            elif thing:
                items = _found(ctx, holding, replace(thing, exact=new_names >= MAX_SEARCHED))
                new_names += items.is_new
                _add(inventory.lines, label, items)
        except Refusal as refusal:
            report.faults.append((label, refusal.message))
    return list(found.values())


def _found(ctx: ReadContext, holding: Holding, typed: Items) -> FoundItems:
    items = find_items(ctx, typed, secrets=True)
    if holding.weight is None or not ctx.state.rules.uses("weight"):
        return items
    weight = COLUMNS["weight"].read("weight", format_number(holding.weight))
    return replace(items, definition=replace(items.definition, weight=weight))


def _add(lines: list[Line], label: str, items: FoundItems) -> None:
    count = items.quantity
    if count > 0:
        lines.append(Line(label, items, count))
    elif count < 0:
        _take_off(lines, items, -count)


def _take_off(lines: list[Line], items: FoundItems, count: int) -> None:
    key = items.definition.key
    alike = [at for at, line in enumerate(lines) if line.items.definition.key == key]
    if count > sum(lines[at].count for at in alike):
        raise Refusal("It takes away more than the rows above it give.")
    for at in reversed(alike):
        taken = min(count, lines[at].count)
        count -= taken
        left = replace(lines[at], count=lines[at].count - taken)
        lines[at : at + 1] = [left] if left.count else []
