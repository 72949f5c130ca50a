"""Checking a ledger from its first entry on. docs/checking-rolls.md specifies each check."""

from collections.abc import Mapping
from typing import Any

import msgspec

from bot.ledger.changes import changes_between
from bot.ledger.dice import commitment, derive
from bot.ledger.entries import Entry, digest, unseal
from bot.model.campaign import Head, Seed
from bot.model.refusals import Refusal
from bot.model.table import Table

Balances = Mapping[str, Any]

# A d10 and a d20 often show the same face for one number, so a die's size needs its own check.
DIE_SIZES = (2, 4, 6, 8, 10, 12, 20, 100)
_SIZES_BY_KIND = {"search": (2, 10), "licence": (6, 20)}


class BadEntry(Refusal):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"Entry {number} {fault}.")
        self.number = number


def balances_of(table: Table) -> dict[str, Any]:
    """What the changes in the table's ledger must add up to."""
    return {change.key: change.after for change in changes_between(None, table)}


def require_hash(number: int, stated: str, body: bytes) -> None:
    if digest(body) != stated:
        raise BadEntry(number, "was edited: it does not match its hash")


class Checker:
    """Takes entries in order, and raises BadEntry at the first that fails."""

    def __init__(self, seeds: Mapping[int, Seed]) -> None:
        self.head = Head()
        self.state: dict[str, Any] = {}
        self.dice: dict[int, int] = {}  # how many were recomputed, for each seed committed to
        self._seeds = seeds
        self._set_by: dict[str, int] = {}
        self._interactions: set[str] = set()

    def check(self, stated: str, body: bytes) -> Entry:
        entry = self._next_in_chain(stated, body)
        in_force = self.state.get("seed")
        self._add_up(entry)
        self._check_commitment(entry, in_force)
        self._check_interaction(entry)
        self._check_dice(entry)
        self.head = Head(entry.number, stated)
        return entry

    def require_head(self, head: Head) -> None:
        """The ledger so far ends exactly there."""
        if self.head.number < head.number:
            raise BadEntry(self.head.number + 1, f"is missing: there should be {head.number}")
        if self.head != head:
            raise BadEntry(self.head.number, "is not the entry that the ledger should end with")

    def require_balances(self, closing: Balances) -> None:
        wrong = [
            key for key in {**self.state, **closing} if self.state.get(key) != closing.get(key)
        ]
        if wrong:
            number, key = min((self._set_by.get(key, self.head.number), key) for key in wrong)
            raise BadEntry(
                number,
                f"leaves {key!r} at {self.state.get(key)!r}, but its closing balance is "
                f"{closing.get(key)!r}",
            )

    def _next_in_chain(self, stated: str, body: bytes) -> Entry:
        number = self.head.number + 1
        require_hash(number, stated, body)
        try:
            entry = unseal(body).entry
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadEntry(number, f"cannot be read: {error}") from None
        if entry.number != number:
            raise out_of_place(number, entry.number)
        if entry.previous != self.head.hash:
            raise BadEntry(
                max(1, number - 1), f"breaks the chain: entry {number} follows a different hash"
            )
        return entry

    def _add_up(self, entry: Entry) -> None:
        for change in entry.changes:
            key = change.key
            held = self.state.pop(key, None)
            if held != change.before:
                raise BadEntry(
                    entry.number,
                    f"starts {key!r} from {change.before!r}, but entry "
                    f"{self._set_by.get(key, entry.number - 1)} left it at {held!r}",
                )
            if "/pack/" in key and (change.item is None or change.item.key != change.member):
                raise BadEntry(entry.number, f"shows an item that is not the one at {key!r}")
            if change.after is not None:
                self.state[key] = change.after
            self._set_by[key] = entry.number

    def _check_commitment(self, entry: Entry, in_force: int | None) -> None:
        number, seed = entry.number, self.state.get("seed")
        if entry.seed != (seed if number == 1 else in_force):
            raise BadEntry(number, f"names seed {entry.seed}, which was not in force")
        if entry.seed not in self._seeds:
            raise BadEntry(number, f"names seed {entry.seed}, which is not given")
        commits = self._set_by.get("commitment") == number
        if seed != entry.seed + (commits and number > 1) or (number == 1 and not commits):
            raise BadEntry(number, "does not move to the next seed and its commitment together")
        if commits:
            self.dice[seed] = 0
            if seed in self._seeds and commitment(self._seeds[seed]) != self.state.get(
                "commitment"
            ):
                raise BadEntry(number, f"commits to a seed other than the one given as seed {seed}")

    def _check_interaction(self, entry: Entry) -> None:
        if entry.interaction in self._interactions:
            raise BadEntry(entry.number, "reuses the interaction id of an earlier entry")
        if entry.interaction is not None:
            self._interactions.add(entry.interaction)

    def _check_dice(self, entry: Entry) -> None:
        sizes = _SIZES_BY_KIND.get(entry.outcome.kind, DIE_SIZES)
        for index, die in enumerate(entry.outcome.dice):
            if entry.interaction is None or entry.number == 1:
                raise BadEntry(entry.number, "has dice with no interaction or earlier commitment")
            if die.sides not in sizes:
                raise BadEntry(entry.number, f"has a d{die.sides}, which its rules never roll")
            face = derive(self._seeds[entry.seed], entry.interaction, index, die.sides)
            if face != die.face:
                raise BadEntry(
                    entry.number, f"shows {die.face} on a d{die.sides} where its seed gives {face}"
                )
            self.dice[entry.seed] += 1


def out_of_place(number: int, found: int) -> BadEntry:
    return BadEntry(number, f"is missing or was moved: entry {found} is in its place")
