"""Putting the game state back as it would be without some entries."""

from collections.abc import Sequence
from math import inf

from bot.ledger.changes import Change
from bot.ledger.entries import Entry
from bot.ledger.replay import replay, value_at
from bot.model.frozen import replace
from bot.model.state import GameState
from bot.model.traits import Bounds, Counted, Fleeting


def counter_bounds(change: Change) -> Bounds | None:
    """The range of the counter that it changes, or None if it changes something else."""
    if change.item:
        return 0, inf
    counted = change.leaf.trait(Counted)
    if counted and (counted.absent_is_zero or None not in change.values):
        return counted.bounds(change.member)
    return None


def is_counter(change: Change) -> bool:
    """Counters reverse by their difference, whatever has happened to them since."""
    return counter_bounds(change) is not None


def difference(change: Change) -> int:
    before, after = change.values
    return int((after or 0) - (before or 0))


def count_in(state: GameState, change: Change) -> int:
    return value_at(state, change) or 0


def reverse(state: GameState, chosen: Sequence[Entry], others: Sequence[Entry]) -> GameState:
    wanted: dict[str, Change] = {}  # each key, with the value that it should have as `after`
    for change in (change for entry in chosen for change in entry.changes):
        if is_counter(change):
            now = wanted[change.key].after if change.key in wanted else count_in(state, change)
            wanted[change.key] = _counting(change, (now or 0) - difference(change))
        elif not (change.leaf.trait(Fleeting) and _was_superseded(change, others)):
            wanted[change.key] = replace(change, after=change.before)
        elif change.after and change.after == value_at(state, change):
            wanted[change.key] = replace(change, after=None)
    return replay(state, wanted.values())


def _counting(change: Change, count: int) -> Change:
    counted = change.leaf.trait(Counted)
    return replace(
        change, after=None if counted and counted.absent_is_zero and not count else count
    )


def _was_superseded(fleeting: Change, others: Sequence[Entry]) -> bool:
    """A fleeting value stays gone once it is replaced, or if its cause may have been undone."""
    return any(
        change.key == fleeting.key
        or (entry.outcome.undoes and change.key.startswith(f"{fleeting.parent}/"))
        for entry in others
        for change in entry.changes
    )
