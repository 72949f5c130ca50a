"""Giving unlisted items their listing, once the catalogue has one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain

from bot.model.frozen import replace
from bot.model.items import ItemDefinition, Stack
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import name_key
from bot.rules.holdings import assets, carrying
from bot.rules.items import loot


def apply_listings(state: GameState, definitions: Sequence[ItemDefinition]) -> GameState:
    """A secret listing would show itself in the receipt, and a service is never in a pack."""
    open_to_all = [
        definition
        for definition in definitions
        if not definition.secret and definition.kind != "service"
    ]
    listings = {
        name_key(alias): definition for definition in open_to_all for alias in definition.aliases
    }
    listings |= {definition.key: definition for definition in open_to_all}
    held = _unpriced(state) if listings else ()
    taken_up = {
        each: listings[each.key] for each in held if each.key in listings and each.is_unlisted
    }
    if not taken_up:
        return state
    # Nothing is being picked up, so a listed weight may leave its holder overloaded.
    after = carrying.without_limit(state)
    for who in state.characters:
        with suppress(Refusal):  # joining a listed stack would pass the limit on its size
            after = _relisted(after, who, taken_up)
    return replace(after, rules=state.rules)


def _unpriced(state: GameState) -> set[ItemDefinition]:
    """No economy buys an unlisted item, and that is the quickest thing to ask of every stack."""
    stacks = chain.from_iterable(holder.pack.values() for holder in state.characters.values())
    return {stack.item.definition for stack in stacks if stack.item.economy is None}


def _relisted(
    state: GameState, who: int, listings: Mapping[ItemDefinition, ItemDefinition]
) -> GameState:
    old = [stack for stack in state[who].pack.values() if stack.item.definition in listings]
    new = []
    for number, stack in enumerate(old):
        unit = stack.item
        gift = loot.gift(state, listings[unit.definition], unit.grade)
        lot = gift.lot and f"{gift.lot}.{who}.{number}"
        unit = replace(
            unit, definition=gift.definition, grade=gift.grade, economy=gift.economy, lot=lot
        )
        new.append(Stack(unit, stack.quantity))
        state = loot.open_gift_lot(state, new[-1])
    return assets.repack(state, who, old, new) if old else state
