"""The checks that need only one entry and its seed. docs/checking-rolls.md specifies each."""

import msgspec

from bot.ledger import format_1
from bot.ledger.dice import MAX_SIDES, commitment, derive
from bot.ledger.written import FORMAT, Row, WrittenEntry, digest, read_change, read_entry, time_of
from bot.model.campaign import Seed
from bot.model.refusals import Refusal

_ANY_SIZE = range(1, MAX_SIDES + 1)


class BadEntry(Refusal):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"Entry {number} {fault}.")
        self.number = number


def out_of_place(number: int, found: int) -> BadEntry:
    return BadEntry(number, f"is missing or was moved: entry {found} is in its place")


class Reading:
    """Blames the entry for whatever cannot be decoded inside its `with` block."""

    def __init__(self, number: int) -> None:
        self._number = number

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if error and isinstance(error, msgspec.DecodeError | RecursionError):
            raise BadEntry(self._number, f"cannot be read: {error}") from None


def require_hash(number: int, stated: str, body: bytes) -> None:
    if digest(body) != stated:
        raise BadEntry(number, "was edited: it does not match its hash")


def next_in_chain(row: Row, number: int, previous: str) -> WrittenEntry:
    """The row's entry, which must be unedited, have this number and follow this hash."""
    require_hash(number, row.hash, row.body)
    with Reading(number):
        entry = read_entry(row.body)
    if not 1 <= entry.format <= FORMAT:
        raise BadEntry(number, f"has format {entry.format}, which needs a newer Lootledger")
    require_link(entry, number, previous)
    return entry


def require_link(entry: WrittenEntry, number: int, previous: str) -> None:
    if entry.number != number:
        raise out_of_place(number, entry.number)
    if entry.previous != previous:
        raise BadEntry(
            max(1, number - 1), f"breaks the chain: entry {number} follows a different hash"
        )


def require_seed(number: int, seed_number: int, seed: Seed, committed: object) -> None:
    if commitment(seed) != committed:
        raise BadEntry(number, f"commits to a seed other than the one given as seed {seed_number}")


def require_follows(later: Row, row: Row) -> None:
    with Reading(later.number):
        require_link(read_entry(later.body), row.number + 1, row.hash)


def check_rolls(entry: WrittenEntry, seed: Seed, committing: Row) -> None:
    """The dice come from this seed, and the entry in `committing` committed to it."""
    with Reading(committing.number):
        changes = map(read_change, read_entry(committing.body).changes)
        committed = next((each.after for each in changes if each.key == "commitment"), None)
    require_seed(committing.number, entry.seed, seed, committed)
    check_dice(entry, seed)
    check_time(entry)


def check_time(entry: WrittenEntry) -> None:
    if entry.format == 1:
        return
    issued = entry.interaction
    if issued is not None and not (issued.isascii() and issued.isdigit() and len(issued) <= 20):
        raise BadEntry(entry.number, "has an interaction id that is not a number")
    if entry.time is None or (issued is not None and entry.time != time_of(issued)):
        raise BadEntry(entry.number, "has no time, or not that of its interaction")


def check_dice(entry: WrittenEntry, seed: Seed) -> int:
    """Returns how many it recomputed."""
    dice = entry.dice
    sizes = format_1.die_sizes(entry.outcome.kind) if entry.format == 1 else _ANY_SIZE
    for index, die in enumerate(dice):
        if entry.interaction is None or entry.number == 1:
            raise BadEntry(entry.number, "has dice with no interaction or earlier commitment")
        if die.sides not in sizes:
            raise BadEntry(entry.number, f"has a d{die.sides}, which its rules never roll")
        face = derive(seed, entry.interaction, index, die.sides)
        if face != die.face:
            raise BadEntry(
                entry.number, f"shows {die.face} on a d{die.sides} where its seed gives {face}"
            )
    return len(dice)
