"""Keeping downtime activities, which pay out an amount, from feeding each other without end."""

from collections.abc import Iterable

from bot.model.refusals import Refusal
from bot.model.shops import Ware
from bot.model.state import GameState, Rules


def require_bounded(state: GameState, wares: Iterable[Ware]) -> None:
    """A ware that pays out must use up a counter that only a GM hands out, or pay in a counter
    that no shop takes. Either way no round of purchases can end with more than it began."""
    paying = [ware for ware in wares if ware.payout]
    stocked = [ware for shop in state.shops.values() for ware in shop.wares.values() if paying]
    paid_out = {name for ware in stocked for name, _ in ware.payout}
    taken = {name for ware in stocked if ware.price for name, _ in ware.price.amounts}
    for ware in paying:
        costs = {name for name, _ in ware.price.amounts} if ware.price else set()
        brings = {name for name, _ in ware.payout}
        is_dead_end = _counters(state.rules, brings) == brings and not brings & taken
        if not is_dead_end and not _counters(state.rules, costs) - paid_out:
            raise Refusal(
                f"{ware.definition.name} could be bought over and over for a profit. A GM must "
                "give it a price in a counter that no shop pays out, such as downtime."
            )


def _counters(rules: Rules, resources: set[str]) -> set[str]:
    """Those that belong to no economy."""
    return {name for name, stat in rules.resources.items() if not stat.module} & resources
