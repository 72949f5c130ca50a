"""Items and amounts that travel together."""

from collections.abc import Sequence

from bot.model.frozen import Frozen, replace
from bot.model.items import Item, Stack
from bot.model.state import GameState, Rules
from bot.model.text import listed, times
from bot.rules.holdings import assets


class Parcel(Frozen):
    """Items, amounts of resources, or both. It moves whole or not at all."""

    stacks: Sequence[Stack] = ()
    amounts: dict[str, int] = {}

    @property
    def units(self) -> dict[Item, int]:
        """Each kind of unit as the receiver would get it, and how many there are."""
        counts: dict[Item, int] = {}
        for stack in self.stacks:
            unit = replace(stack.item.appearance, place="pack")
            counts[unit] = counts.get(unit, 0) + stack.quantity
        return counts

    @property
    def item(self) -> Item | None:
        return next(iter(self.units), None)

    def described(self, rules: Rules) -> str:
        items = [times(quantity, unit.label) for unit, quantity in self.units.items()]
        amounts = [rules.resource(name).labelled(amount) for name, amount in self.amounts.items()]
        return listed(items + amounts) or "nothing"


def move(state: GameState, giver: int, receiver: int, parcel: Parcel) -> GameState:
    if parcel.stacks:
        state = assets.move_items(state, giver, receiver, parcel.stacks)
    for resource, amount in parcel.amounts.items():
        state = assets.move(state, giver, receiver, resource, amount)
    return state
