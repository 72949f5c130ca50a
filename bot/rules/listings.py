"""Giving unlisted items their listing, once the catalogue has one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.model.frozen import replace
from bot.model.items import Spec, Stack
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.model.text import name_key
from bot.rules import assets, loot


def take_up_listings(table: Table, specs: Sequence[Spec]) -> Table:
    """A secret listing would show itself in the receipt, and a service is never in a pack."""
    open_to_all = [spec for spec in specs if not spec.secret and spec.kind != "service"]
    listings = {name_key(alias): spec for spec in open_to_all for alias in spec.aliases}
    listings |= {spec.key: spec for spec in open_to_all}
    # Nothing is being picked up, so a listed weight may leave its holder overloaded.
    after = replace(table, rules=replace(table.rules, carrying="none"))
    for who in table.characters:
        with suppress(Refusal):  # joining a listed stack would pass the limit on its size
            after = _relisted(after, who, listings)
    return replace(after, rules=table.rules)


def _relisted(table: Table, who: int, listings: Mapping[str, Spec]) -> Table:
    old = [
        stack
        for stack in table[who].pack.values()
        if stack.item.spec.key in listings and stack.item.spec.is_unlisted
    ]
    new = []
    for number, stack in enumerate(old):
        unit = stack.item
        gift = loot.gift(table, listings[unit.spec.key], unit.grade)
        lot = gift.lot and f"{gift.lot}.{who}.{number}"
        unit = replace(unit, spec=gift.spec, grade=gift.grade, economy=gift.economy, lot=lot)
        new.append(Stack(unit, stack.quantity))
        table = loot.open_gift_lot(table, new[-1])
    return assets.repack(table, who, old, new) if old else table
