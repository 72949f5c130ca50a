"""Checking a ledger from its first entry on, as raw JSON. docs/checking-rolls.md has each check."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from bot.ledger import entry_checks, format_1
from bot.ledger.entry_checks import DECODE_ERRORS, BadEntry
from bot.ledger.given_fragments import BadFragment, GivenFragments
from bot.ledger.written import FORMAT, NULL, Fragment, RawChange, Row, WrittenEntry
from bot.model.campaign import Head, Seed
from bot.model.items import CACHED_ITEMS


class Checker:
    """Takes entries in order, and raises BadEntry at the first that fails."""

    def __init__(
        self, seeds: Mapping[int, Seed], fragments: dict[str, bytes] | None = None
    ) -> None:
        self.state: dict[str, Any] = {}
        self.dice: dict[int, int] = {}  # how many were recomputed, for each seed committed to
        self.fragments = GivenFragments(fragments or {})
        self._stack_key = lru_cache(CACHED_ITEMS)(self.fragments.stack_key)
        self.head = Head()
        self._format = 1
        self._seeds = seeds
        self._set_by: dict[str, int] = {}
        self._interactions: set[str] = set()

    @property
    def seed(self) -> Any:
        """The number of the seed in force."""
        return self.state.get("seed", 1)

    def take(self, line: Row | Fragment) -> None:
        """A fragment must come before the entry that needs it, and a definition only once."""
        if isinstance(line, Row):
            self.check(line)
        else:
            self.fragments.take(line)

    def check(self, row: Row) -> WrittenEntry:
        entry = entry_checks.next_in_chain(row, self.head.number + 1, self.head.hash)
        if entry.format != self._format:
            self._move_to_format(entry.format, entry.number)
        in_force = self.seed
        try:
            self._add(entry.number, entry.changes)
            for reference in entry.more:
                self._add(entry.number, self.fragments.changes(reference))
        except BadFragment as fault:
            raise BadEntry(entry.number, str(fault)) from None
        except DECODE_ERRORS as error:
            raise entry_checks.unreadable(entry.number, error) from None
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
        self.state, self._format = format_1.upgraded(self.state), written

    def _add(self, number: int, changes: Iterable[RawChange]) -> None:
        state, set_by = self.state, self._set_by
        for change in changes:
            key, after = change.key, change.after
            held = state.pop(key, None)
            if held != change.before:
                raise BadEntry(
                    number,
                    f"starts {key!r} from {change.before!r}, but entry "
                    f"{set_by.get(key, number - 1)} left it at {held!r}",
                )
            if "/pack/" in key or change.item != NULL:
                stack = self._stack_key(bytes(change.item))
                if stack and not key.endswith(f"/{stack}"):
                    raise BadEntry(number, f"shows an item that is not the one at {key!r}")
            if after is not None:
                if type(after) is dict or type(after) is list:
                    self.fragments.require_definitions(after)
                state[key] = after
            set_by[key] = number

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
