"""Building tables and loaded dice for tests of the rules."""

from itertools import count

from bot.catalogue.piles import find_pile, piles
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.frozen import replace
from bot.model.items import Stack
from bot.model.state import PRESETS, new_state
from bot.rules import roster
from bot.rules.items import loot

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
    state = new_state(replace(PRESETS[preset], **(rules or {})))
    for person, who in enumerate((ANA, BO, CY, DI), 1):
        state = roster.create(state, who, person, stats if who == ANA else {}).state
    return next_action(state)


def next_action(state):
    return replace(state, stamp=str(next(_stamps)))


def definition(name):
    return shipped_catalogue().find(name, secrets=True)


def holding(state, name, quantity=1, who=ANA, **fields):
    state = next_action(state)
    item = replace(loot.gift(state, definition(name) if isinstance(name, str) else name), **fields)
    return next_action(loot.grant(state, who, Stack(item, quantity)))


def units(state, name, quantity=1, who=ANA):
    return find_pile(state[who], name).first(quantity)


def held(state, name, who=ANA):
    return find_pile(state[who], name).item


def pack(state, who=ANA):
    return {pile.name: pile.quantity for pile in piles(state[who])}
