"""How a haul stands: what it holds, and which controls would do something."""

from collections.abc import Callable

from bot.ledger.changes import Change
from bot.ledger.entries import Entry
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.rules.hauls import contents, selling, sharing

# Besides a haul's own contents and who is at a cap, what its controls depend on.
_CONDITIONS = ("rules", "battle", "market_open", "active", "expeditions", "expedition", "licences")


class HaulOptions(Frozen):
    claim: bool
    split: bool
    stash: bool
    sell: bool


def options_of(state: GameState, haul: int) -> HaulOptions:
    state = state.at(contents.place_of(state, haul))

    def works(rule: Callable[[GameState, int], object]) -> bool:
        try:
            rule(state, haul)
        except Refusal:
            return False
        return True

    return HaulOptions(
        bool(state.party),
        works(sharing.require_split),
        works(sharing.stash_rest),
        works(selling.require_sale),
    )


def changed_hauls(state: GameState, entry: Entry) -> set[int]:
    """Those whose cards the entry may have made stale, with any that it removed."""
    found: set[int] = set()
    for change in entry.changes:
        if (haul := _haul_of(change)) is not None:
            found.add(haul)
        elif change.character in state.hauls:
            found.add(change.character)
    if state.hauls and any(_is_condition(state, change) for change in entry.changes):
        found.update(contents.open_hauls(state))
    return found


def opened_hauls(state: GameState, entry: Entry) -> list[int]:
    """Those that the entry made or brought back. An import's are opened from /party."""
    if not state.hauls or entry.number == 1:
        return []
    made = (_haul_of(each) for each in entry.changes if each.leaf.is_anchor and each.after)
    return [haul for haul in made if haul and contents.is_open(state, haul)]


def _haul_of(change: Change) -> int | None:
    return int(change.key.split("/")[1]) if change.key.startswith("hauls/") else None


def _is_condition(state: GameState, change: Change) -> bool:
    if change.field == "stats":
        return state.rules.stat(change.member).high in change.values
    return change.field in _CONDITIONS
