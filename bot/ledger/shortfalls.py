"""What an undo would leave someone short of, because a cap has since turned other gains away."""

from collections.abc import Iterator, Sequence

from bot.ledger.entries import Entry
from bot.ledger.undo import Plan, voided
from bot.model.frozen import Frozen
from bot.model.state import GameState


class Shortfall(Frozen):
    character: int
    resource: str
    amount: int
    entries: tuple[int, ...]  # those in which it was left behind


def shortfalls(state: GameState, plan: Plan, later: Sequence[Entry]) -> Iterator[Shortfall]:
    """`later` is every entry since the one that was asked for, newest first."""
    gone = voided(later) | {entry.number for entry in plan.entries}
    lost: dict[tuple[int, str], dict[int, int]] = {}
    for entry in reversed(later):
        for each in () if entry.number in gone else entry.outcome.overflow:
            lost.setdefault((each.character, each.resource), {})[entry.number] = each.amount
    for (who, resource), amounts in lost.items():
        if who in state.characters and who in plan.state.characters:
            taken = state[who].has(resource) - plan.state[who].has(resource)
            if taken > 0:
                yield Shortfall(who, resource, min(taken, sum(amounts.values())), tuple(amounts))
