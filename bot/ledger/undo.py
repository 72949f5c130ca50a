"""Planning an undo: what can be reversed, and which later entries must go with it."""

from collections.abc import Iterable, Sequence

from bot.ledger.changes import Change
from bot.ledger.entries import Entry
from bot.ledger.reversal import count_in, difference, is_counter, reverse
from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.model.stats import STATS
from bot.model.table import Table
from bot.rules import invariants

MOST_TOGETHER = 20


class Plan(Frozen):
    table: Table
    entries: tuple[Entry, ...]  # newest first, so the one that was asked for is last


def why_permanent(entry: Entry) -> str | None:
    keys = {change.key for change in entry.changes}
    if entry.number == 1:
        return "it begins the campaign"
    if "commitment" in keys:
        return "it changes the dice seed"
    if "clock" in keys and entry.outcome.dice:
        return "dice were rolled while that time passed"
    if entry.outcome.restores:  # or one entry could end up reversed twice
        return f"it brings back #{entry.outcome.restores[0]}, which can be undone again instead"
    if not keys and not entry.outcome.dice:
        return "it changed no sheet or setting"
    return None


def voided(entries: Iterable[Entry]) -> set[int]:
    """The numbers that these entries, newest first, leave undone. An undo can itself be undone."""
    void: set[int] = set()
    for entry in entries:
        if entry.number not in void:
            void.update(entry.outcome.undoes)
    return void


def plan(table: Table, target: Entry, later: Sequence[Entry]) -> Plan:
    """Undo the target, along with the entries in its way. `later` is all since, newest first."""
    void = voided(later)
    if target.number in void:
        raise Refusal(f"Entry #{target.number} is already undone.")
    if reason := why_permanent(target):
        raise Refusal(f"Entry #{target.number} cannot be undone: {reason}.")
    # An entry and its undo cancel out, so neither is in the way.
    standing = [
        entry
        for entry in later
        if entry.number not in void and min(entry.outcome.undoes, default=0) <= target.number
    ]
    chosen = [target]
    while len(chosen) <= MOST_TOGETHER:
        others = [entry for entry in standing if all(entry is not each for each in chosen)]
        obstacles = [entry for entry in others if any(_builds_on(entry, each) for each in chosen)]
        if not obstacles:
            after = reverse(table, chosen, others)
            # With nothing else since, this is a table that already stood, however overloaded.
            touched = {each.character or 0 for entry in chosen for each in entry.changes if others}
            fault = next(invariants.faults(table, after, touched), None)
            if fault is None:
                return Plan(after, tuple(chosen))
            obstacles = [_culprit(after, chosen, others, *fault)]
        for entry in obstacles:
            if reason := why_permanent(entry):
                raise Refusal(
                    f"Entry #{entry.number} is in the way, and cannot be undone: {reason}. "
                    "Mend this with /gm set, /gm give or /gm take instead."
                )
        chosen = sorted([*chosen, *obstacles], key=lambda entry: -entry.number)
    numbers = ", ".join(f"#{entry.number}" for entry in chosen[:MOST_TOGETHER])
    raise Refusal(
        f"More than {MOST_TOGETHER} entries are in the way, among them {numbers}. Undo some of "
        "those first."
    )


def _builds_on(entry: Entry, earlier: Entry) -> bool:
    if entry.number < earlier.number:
        return False
    exact = {change.key: change for change in earlier.changes if not is_counter(change)}
    if _made_or_removed(earlier) & _involved(entry) or _made_or_removed(entry) & _involved(earlier):
        return True
    if "clock" in exact and any(map(_depends_on_the_clock, entry.changes)):
        return True
    # Any action ends a chance to boost; only taking that chance depends on the search.
    return any(
        change.key in exact
        and (
            change.field != "boost"
            or (entry.outcome.kind == "boost" and change.before == exact[change.key].after)
        )
        for change in entry.changes
    )


def _depends_on_the_clock(change: Change) -> bool:
    """It holds a date, or an item whose licence may have been issued as time passed."""
    if change.item:
        return bool(change.item.spent_on or change.item.spec.licence)
    return change.field in ("waits", "orders", "licences", "investments")


def _involved(entry: Entry) -> set[int | None]:
    return {entry.character, *(change.character for change in entry.changes)}


def _made_or_removed(entry: Entry) -> set[int | None]:
    return {change.character for change in entry.changes if change.field == "id"}


def _culprit(
    after: Table, chosen: Sequence[Entry], others: Sequence[Entry], who: int | None, fault: str
) -> Entry:
    """The newest entry whose undoing would help: by a counter if one is out of range."""
    pushed = {
        change.key: 1 if value < _floor(change) else -1
        for entry in chosen
        for change in entry.changes
        if change.character == who and is_counter(change)
        if not _floor(change) <= (value := count_in(after, change)) <= _ceiling(change)
    }

    def helps(change: Change) -> bool:
        if pushed:
            return (
                change.key in pushed
                and is_counter(change)
                and difference(change) * pushed[change.key] < 0
            )
        return change.character == who and change.field in (
            "pack",
            "active",
            "gms",
            "gm_roles",
            "channels",
        )

    for entry in others:
        if any(map(helps, entry.changes)):
            return entry
    raise Refusal(
        f"That cannot be undone, because {fault}. Mend it with /gm set, /gm give or /gm "
        "take instead."
    )


def _floor(change: Change) -> int:
    return 0 if change.item else STATS[change.member].low


def _ceiling(change: Change) -> float:
    return float("inf") if change.item else STATS[change.member].high
