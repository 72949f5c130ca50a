"""Building tables and loaded dice for tests of the rules."""

from itertools import count

from bot.catalogue.piles import find_pile, piles
from bot.catalogue.shipped import shipped_catalogue
from bot.model.frozen import replace
from bot.model.items import Stack
from bot.model.state import PRESETS, new_table
from bot.rules import loot, roster

ANA, BO, CY, DI = 2, 3, 4, 5
_stamps = count(1)


class Script:
    """Dice that show the given faces in order, and fail if asked for any more."""

    def __init__(self, *faces):
        self.faces = list(faces)
        self.asked = []

    def __call__(self, sides):
        assert self.faces, f"an unexpected d{sides} was rolled"
        assert self.faces[0] <= sides, f"a d{sides} cannot show {self.faces[0]}"
        self.asked.append(sides)
        return self.faces.pop(0)


def table_of(preset="mixed", rules=None, **stats):
    """Four heroes. The stats are Ana's, with Goods in halves."""
    table = new_table(replace(PRESETS[preset], **(rules or {})))
    for person, who in enumerate((ANA, BO, CY, DI), 1):
        table = roster.create(table, who, person, stats if who == ANA else {}).table
    return next_action(table)


def next_action(table):
    return replace(table, stamp=str(next(_stamps)))


def spec(name):
    return shipped_catalogue().find(name, secrets=True)


def holding(table, name, quantity=1, who=ANA, **fields):
    table = next_action(table)
    item = replace(loot.gift(table, spec(name) if isinstance(name, str) else name), **fields)
    return next_action(loot.grant(table, who, Stack(item, quantity)))


def units(table, name, quantity=1, who=ANA):
    return find_pile(table[who], name).first(quantity)


def held(table, name, who=ANA):
    return find_pile(table[who], name).item


def pack(table, who=ANA):
    return {pile.name: pile.quantity for pile in piles(table[who])}
