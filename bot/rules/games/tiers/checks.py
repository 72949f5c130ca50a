"""The 3d6 check, made at or under a number."""

from collections.abc import Iterable

from bot.model.items import ItemDefinition
from bot.model.outcome import Dice, Step, Term, roll, total
from bot.model.state import GameState
from bot.model.text import signed

EDGE = 2


def check(dice: Dice, skill: Term, edges: Iterable[Term] = ()) -> tuple[int, Step]:
    """The margin, negative on a failure. Edges are bonuses (1) and penalties (-1), with sources."""
    edges = list(edges)
    net = sum(amount for _, amount in edges)
    shift = EDGE * ((net > 0) - (net < 0))  # they cancel by count, and do not stack
    name, target = skill[0], skill[1] + shift
    sources = ", ".join(dict.fromkeys(source for source, amount in edges if amount * net > 0))
    label = f"{name} {skill[1]}" + (f" {signed(shift)} ({sources})" if shift else "")
    rolled = roll(dice, 6, 3)
    margin = target - total(rolled)
    result = f"{'success' if margin >= 0 else 'failure'} by {abs(margin)}"
    return margin, Step(
        f"{label}, needs {target} or less", rolled, total=total(rolled), result=result
    )


def supply_of(state: GameState, definition: ItemDefinition) -> str | None:
    return next(filter(None, map(state.place.supply.get, definition.stored_keys)), None)


def haggle(
    state: GameState,
    dice: Dice,
    who: int,
    definition: ItemDefinition,
    *,
    selling: bool,
    markup: int = 0,
) -> tuple[int, Step]:
    supply = supply_of(state, definition)
    edges = [(f"{supply} here", 1 if (supply == "rare") == selling else -1)] if supply else []
    if markup:
        edges.append(("markup", -1) if markup > 0 else ("discount", 1))
    return check(dice, ("Communication", state[who]["communication"]), edges)
