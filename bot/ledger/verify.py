"""Checking a ledger from its first entry on, as raw JSON. docs/checking-rolls.md has each check."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any

from msgspec import Raw, json

from bot.ledger import entry_checks, format_1
from bot.ledger.entry_checks import BadEntry
from bot.ledger.references import reference_to, references_in, substitute
from bot.ledger.written import (
    FORMAT,
    WITHHELD,
    Fragment,
    Row,
    WrittenChange,
    WrittenEntry,
    read_change,
    read_changes,
)
from bot.model.campaign import Head, Seed

_REMEMBERED_ITEMS = 4_096


class Checker:
    """Takes entries in order, and raises BadEntry at the first that fails."""

    def __init__(
        self, seeds: Mapping[int, Seed], fragments: dict[str, bytes] | None = None
    ) -> None:
        self.head = Head()
        self.state: dict[str, Any] = {}
        self.dice: dict[int, int] = {}  # how many were recomputed, for each seed committed to
        self.withheld: set[str] = set()  # the definitions that were needed, but are secret
        self._format = 1
        self._seeds = seeds
        self._taken: dict[str, bytes] = {}
        self._given = fragments or {}
        # The same few definitions and items come up in entry after entry.
        self._checked: dict[str, Raw | None] = {}  # definitions; None if one is withheld
        self._stack_keys: dict[bytes, str] = {}  # by item; empty if its definition is withheld
        self._set_by: dict[str, int] = {}
        self._interactions: set[str] = set()

    @property
    def seed(self) -> Any:
        """The number of the seed in force."""
        return self.state.get("seed", 1)

    def take(self, line: Row | Fragment) -> None:
        """A fragment must come before the entry that needs it."""
        if isinstance(line, Fragment):
            self._taken[line.reference] = line.body
            if line.reference in self._checked:  # this copy may differ
                del self._checked[line.reference]
                self._stack_keys.clear()
        else:
            self.check(line)

    def check(self, row: Row) -> WrittenEntry:
        entry = entry_checks.next_in_chain(row, self.head.number + 1, self.head.hash)
        self._move_to_format(entry.format, entry.number)
        in_force = self.seed
        with entry_checks.Reading(entry.number):
            for change in self._changes(entry):
                self._add(entry, change)
        self._check_commitment(entry, in_force)
        self._check_interaction(entry)
        self.dice[entry.seed] += entry_checks.check_dice(entry, self._seeds[entry.seed])
        entry_checks.check_time(entry)
        self.head = Head(entry.number, row.hash)
        return entry

    def require_head(self, head: Head) -> None:
        """The ledger so far ends exactly there."""
        if self.head.number < head.number:
            raise BadEntry(self.head.number + 1, f"is missing: there should be {head.number}")
        if self.head != head:
            raise BadEntry(self.head.number, "is not the entry that the ledger should end with")

    def require_balances(self, closing: Iterable[tuple[str, Any]], written: int = FORMAT) -> None:
        """`written` is the format that the closing balances are written in."""
        state = format_1.upgraded(self.state) if self._format < written else self.state
        unmatched = dict(state)
        wrong = {key: value for key, value in closing if unmatched.pop(key, None) != value}
        if keys := [*wrong, *unmatched]:
            number, key = min((self._set_by.get(key, self.head.number), key) for key in keys)
            raise BadEntry(
                number,
                f"leaves {key!r} at {state.get(key)!r}, but its closing balance is "
                f"{wrong.get(key)!r}",
            )

    def _move_to_format(self, written: int, number: int) -> None:
        if written < self._format:
            raise BadEntry(number, f"has format {written}, after an entry of format {self._format}")
        if written > self._format:
            self.state, self._format = format_1.upgraded(self.state), written

    def _changes(self, entry: WrittenEntry) -> Iterator[WrittenChange]:
        yield from map(read_change, entry.changes)
        for reference in entry.more:
            yield from read_changes(self._fragment(entry, reference))
            self._taken.pop(reference, None)  # it is given again if another entry needs it

    def _body(self, reference: str) -> bytes | None:
        return self._taken.get(reference, self._given.get(reference))

    def _fragment(self, entry: WrittenEntry, reference: str) -> bytes:
        body = self._body(reference)
        if body is None:
            raise BadEntry(entry.number, f"needs the fragment {reference[:64]}, which is missing")
        if reference_to(body) != reference:
            raise BadEntry(entry.number, f"needs the fragment {reference}, which was edited")
        return body

    def _add(self, entry: WrittenEntry, change: WrittenChange) -> None:
        key = change.key
        held = self.state.pop(key, None)
        if held != change.before:
            raise BadEntry(
                entry.number,
                f"starts {key!r} from {change.before!r}, but entry "
                f"{self._set_by.get(key, entry.number - 1)} left it at {held!r}",
            )
        if change.item is not None or "/pack/" in key:
            self._check_item(entry, change)
        if change.after is not None:
            for reference in _references(change.after):
                self._definition(entry, reference)
            self.state[key] = change.after
        self._set_by[key] = entry.number

    def _check_item(self, entry: WrittenEntry, change: WrittenChange) -> None:
        item = json.encode(change.item)
        if item not in self._stack_keys:
            if len(self._stack_keys) == _REMEMBERED_ITEMS:
                self._stack_keys.clear()
            self._stack_keys[item] = self._stack_key(entry, change.item)
        if (key := self._stack_keys[item]) and not change.key.endswith(f"/{key}"):
            raise BadEntry(entry.number, f"shows an item that is not the one at {change.key!r}")

    def _stack_key(self, entry: WrittenEntry, item: Any) -> str:
        definitions = {each: self._definition(entry, each) for each in _references(item)}
        if None in definitions.values():
            return ""
        return blake2b(json.encode(substitute(item, definitions)), digest_size=8).hexdigest()

    def _definition(self, entry: WrittenEntry, reference: str) -> Raw | None:
        if reference not in self._checked:
            if self._body(reference) == WITHHELD:
                self.withheld.add(reference)
                self._checked[reference] = None
            else:
                self._checked[reference] = Raw(self._fragment(entry, reference))
        return self._checked[reference]

    def _check_commitment(self, entry: WrittenEntry, in_force: object) -> None:
        number, seed = entry.number, self.seed
        if entry.seed != (seed if number == 1 else in_force):
            raise BadEntry(number, f"names seed {entry.seed}, which was not in force")
        if entry.seed not in self._seeds:
            raise BadEntry(number, f"names seed {entry.seed}, which is not given")
        commits = self._set_by.get("commitment") == number
        if seed != entry.seed + (commits and number > 1) or (number == 1 and not commits):
            raise BadEntry(number, "does not move to the next seed and its commitment together")
        if commits:
            self.dice[seed] = 0
            if seed in self._seeds:
                committed = self.state.get("commitment")
                entry_checks.require_seed(number, seed, self._seeds[seed], committed)

    def _check_interaction(self, entry: WrittenEntry) -> None:
        if entry.interaction in self._interactions:
            raise BadEntry(entry.number, "reuses the interaction id of an earlier entry")
        if entry.interaction is not None:
            self._interactions.add(entry.interaction)


def _references(data: Any) -> list[str]:
    return references_in(json.encode(data)) if type(data) in (dict, list) else []
