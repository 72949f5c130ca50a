"""How much a character carries and can carry, by Bulk or by weight."""

from collections.abc import Callable, Iterable

from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.items import Item, ItemDefinition, Stack, stored_weight
from bot.model.refusals import Refusal
from bot.model.state import GameState, Rules

WEIGHTS = {"weapon": 5, "armour": 10, "accessory": 2}


def weight_of(definition: ItemDefinition) -> float:
    return WEIGHTS.get(definition.kind, 1) if definition.weight is None else definition.weight


def _fills_a_slot(item: Item) -> bool:
    return item.place == "equipped" and item.definition.kind in WEIGHTS


class Measure(Frozen):
    name: str
    of: Callable[[Item], float]
    capacity: Callable[[Character], int]
    burdens: bool = False  # a full load makes its carrier Burdened


MEASURES = {
    "bulk": Measure(
        "Bulk",
        of=lambda item: item.definition.bulk if item.at_hand else 0,
        capacity=lambda character: character["stamina"],
        burdens=True,
    ),
    "weight": Measure(
        "Weight",
        of=lambda item: (
            weight_of(item.definition) if item.at_hand and not _fills_a_slot(item) else 0
        ),
        capacity=lambda character: 5 * character["body"] + 10,
    ),
}


class Load(Frozen):
    name: str
    carried: float
    capacity: int
    burdened: bool


def burden(rules: Rules, stacks: Iterable[Stack]) -> float:
    measure = MEASURES.get(rules.carrying)
    if measure is None:
        return 0
    # Rounding makes ten units of 0.1 weigh exactly 1.
    return stored_weight(sum(measure.of(stack.item) * stack.quantity for stack in stacks))


def load(state: GameState, who: int) -> Load | None:
    """None where nothing limits what is carried."""
    measure = MEASURES.get(state.rules.carrying)
    if measure is None or not state[who].is_person:
        return None
    character = state[who]
    carried, capacity = burden(state.rules, character.pack.values()), measure.capacity(character)
    return Load(measure.name, carried, capacity, measure.burdens and carried >= capacity)


def without_limit(state: GameState) -> GameState:
    """For steps whose load is judged elsewhere. The caller puts the rules back."""
    return replace(state, rules=replace(state.rules, carrying="none"))


def require_room(before: GameState, after: GameState, who: int) -> None:
    """Judge by the net change, so that someone already over capacity can still lighten up."""
    now = load(after, who)
    if now is None or now.carried <= now.capacity:
        return
    was = load(before, who)
    if was is None or now.carried > was.carried:
        raise Refusal(
            f"{after[who]} can carry {now.name} {now.capacity:,}, and this would make "
            f"{now.carried:,}. Drop, stash or sell something first."
        )
