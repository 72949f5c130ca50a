"""The checks that need only one entry and its seed. docs/checking-rolls.md specifies each."""

from msgspec import DecodeError

from bot.ledger import format_1
from bot.ledger.dice import MAX_SIDES, commitment, derive
from bot.ledger.written import FORMAT, Row, WrittenEntry, digest, read_entry, time_of
from bot.model.campaign import Seed
from bot.model.refusals import Refusal

DECODE_ERRORS = DecodeError, RecursionError, UnicodeError
_ANY_SIZE = range(1, MAX_SIDES + 1)


class BadEntry(Refusal):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"Entry {number} {fault}.")
        self.number = number


def out_of_place(number: int, found: int) -> BadEntry:
    return BadEntry(number, f"is missing or was moved: entry {found} is in its place")


def unreadable(number: int, error: Exception) -> BadEntry:
    return BadEntry(number, f"cannot be read: {error}")


def _read(number: int, body: bytes) -> WrittenEntry:
    try:
        return read_entry(body)
    except DECODE_ERRORS as error:
        raise unreadable(number, error) from None


def require_hash(number: int, stated: str, body: bytes) -> None:
    if digest(body) != stated:
        raise BadEntry(number, "was edited: it does not match its hash")


def next_in_chain(row: Row, number: int, previous: str) -> WrittenEntry:
    """The row's entry, which must be unedited, have this number and follow this hash."""
    require_hash(number, row.hash, row.body)
    entry = _read(number, row.body)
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
    require_link(_read(later.number, later.body), row.number + 1, row.hash)


def check_rolls(entry: WrittenEntry, seed: Seed, committing: Row) -> None:
    """The dice come from this seed, and the entry in `committing` committed to it."""
    changes = _read(committing.number, committing.body).changes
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
