"""Planning an undo: what can be reversed, and which later entries must go with it."""

from collections.abc import Iterable, Iterator, Sequence

from bot.ledger.changes import Change
from bot.ledger.entries import Entry
from bot.ledger.replay import value_at
from bot.ledger.reversal import counter_bounds, difference, is_counter, reverse
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.traits import Clock, Fleeting, Permanent, RefersTo
from bot.rules import invariants

MAX_TOGETHER = 20
REACH = 1_000  # how many of the latest entries can be undone


class Plan(Frozen):
    state: GameState
    entries: tuple[Entry, ...]  # newest first, so the one that was asked for is last


def why_permanent(entry: Entry) -> str | None:
    if entry.number == 1:
        return "it begins the campaign"
    if reason := invariants.PERMANENT_KINDS.get(entry.outcome.kind):
        return reason
    for change in entry.changes:
        permanent = change.leaf.trait(Permanent)
        if permanent and (entry.outcome.dice or not permanent.only_if_rolled):
            return permanent.reason
    if entry.outcome.restores:  # or one entry could end up reversed twice
        return f"it brings back #{entry.outcome.restores[0]}, which can be undone again instead"
    if not (entry.changes or entry.is_abridged or entry.outcome.dice):
        return "it changed no sheet or setting"
    return None


def voided(entries: Iterable[Entry]) -> set[int]:
    """The numbers that these entries, newest first, leave undone. An undo can itself be undone."""
    void: set[int] = set()
    for entry in entries:
        if entry.number not in void:
            void.update(entry.outcome.undoes)
    return void


def plan(state: GameState, target: Entry, later: Sequence[Entry]) -> Plan:
    """Undo the target, along with the entries in its way. `later` is all since, newest first."""
    void = voided(later)
    if target.number in void:
        raise Refusal(f"Entry #{target.number} is already undone.")
    if reason := why_permanent(target):
        raise Refusal(
            f"Entry #{target.number} cannot be undone: {reason}. /gm set, /gm give and /gm take "
            "can mend a sheet."
        )
    # An entry and its undo cancel out, so neither is in the way.
    standing = [
        entry
        for entry in later
        if entry.number not in void and min(entry.outcome.undoes, default=0) <= target.number
    ]
    chosen = [target]
    while len(chosen) <= MAX_TOGETHER:
        others = [entry for entry in standing if all(entry is not each for each in chosen)]
        obstacles = [entry for entry in others if any(_builds_on(entry, each) for each in chosen)]
        if not obstacles:
            after = reverse(state, chosen, others)
            # With nothing else since, this is a state that already stood, however overloaded.
            touched = {each.character or 0 for entry in chosen for each in entry.changes if others}
            fault = next(_faults(state, after, chosen, touched), None)
            if fault is None:
                return Plan(after, tuple(chosen))
            obstacles = [_entry_causing_fault(after, chosen, others, *fault)]
        for entry in obstacles:
            if reason := why_permanent(entry):
                raise Refusal(
                    f"Entry #{entry.number} is in the way, and cannot be undone: {reason}. "
                    "Mend this with /gm set, /gm give or /gm take instead."
                )
        chosen = sorted([*chosen, *obstacles], key=lambda entry: -entry.number)
    numbers = ", ".join(f"#{entry.number}" for entry in chosen[:MAX_TOGETHER])
    raise Refusal(
        f"More than {MAX_TOGETHER} entries are in the way, among them {numbers}. Undo some of "
        "those first."
    )


def _faults(
    before: GameState, after: GameState, chosen: Sequence[Entry], touched: set[int]
) -> Iterator[tuple[int | None, str]]:
    yield from invariants.faults(before, after, touched)
    for change, _ in _out_of_range(after, chosen):
        yield change.character, f"the count of {change.member} would be out of its range"


def _out_of_range(after: GameState, chosen: Sequence[Entry]) -> Iterator[tuple[Change, int]]:
    """Each counter that is, with the sign of the difference that would bring it back."""
    for change in (change for entry in chosen for change in entry.changes):
        if (bounds := counter_bounds(change)) and (count := value_at(after, change)) is not None:
            low, high = bounds
            if not low <= count <= high:
                yield change, 1 if count < low else -1


def _builds_on(entry: Entry, earlier: Entry) -> bool:
    if entry.number < earlier.number:
        return False
    if _involves(entry, _made_or_removed(earlier)) or _involves(earlier, _made_or_removed(entry)):
        return True
    exact = {change.key: change for change in earlier.changes if not is_counter(change)}
    # The character whose clock it moved, or None for the campaign's.
    clocks = {change.character for change in exact.values() if change.leaf.trait(Clock)}
    if clocks and any(
        invariants.is_dated(change.field, change.item) and clocks & {None, change.character}
        for change in entry.changes
    ):
        return True
    return any(
        _depends(entry, change, exact[change.key])
        for change in entry.changes
        if change.key in exact
    )


def _depends(entry: Entry, change: Change, earlier: Change) -> bool:
    fleeting = change.leaf.trait(Fleeting)
    return not fleeting or (
        entry.outcome.kind == fleeting.taken_by and change.before == earlier.after
    )


def _made_or_removed(entry: Entry) -> tuple[str, ...]:
    """What the keys of those members start with."""
    return tuple(
        f"{change.parent}/"
        for change in entry.changes
        if change.leaf.is_anchor and None in (change.before, change.after)
    )


def _involves(entry: Entry, prefixes: tuple[str, ...]) -> bool:
    return bool(prefixes) and (
        f"characters/{entry.character}/" in prefixes
        or any(path.startswith(prefixes) for change in entry.changes for path in _paths(change))
    )


def _paths(change: Change) -> Iterator[str]:
    """Its own key, and the paths of the members that its values name."""
    yield change.key
    if reference := change.leaf.trait(RefersTo):
        yield from (f"{reference.mapping}/{member}/" for member in change.values)


def _entry_causing_fault(
    after: GameState, chosen: Sequence[Entry], others: Sequence[Entry], who: int | None, fault: str
) -> Entry:
    """The newest entry whose undoing would help: by a counter if one is out of range."""
    pushed = {
        change.key: sign for change, sign in _out_of_range(after, chosen) if change.character == who
    }

    def helps(change: Change) -> bool:
        if pushed:
            return is_counter(change) and difference(change) * pushed.get(change.key, 0) < 0
        return change.character == who and change.field in invariants.CONSTRAINED_FIELDS

    for entry in others:
        if any(map(helps, entry.changes)):
            return entry
    raise Refusal(
        f"That cannot be undone, because {fault}. Mend it with /gm set, /gm give or /gm "
        "take instead."
    )
