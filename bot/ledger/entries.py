"""A ledger entry, and the hash that chains it to the one before."""

from hashlib import sha256

import msgspec

from bot.ledger.changes import Change
from bot.model.frozen import Frozen
from bot.model.outcome import Outcome

SHOWN_DIGITS = 16


class Entry(Frozen):
    number: int
    previous: str
    interaction: str | None  # a string, since many JSON readers cannot hold 64 bits
    person: int | None
    character: int | None
    seed: int
    outcome: Outcome
    changes: tuple[Change, ...]


class Sealed(Frozen):
    """An entry with the exact bytes that were hashed."""

    entry: Entry
    body: bytes
    hash: str


_decoder = msgspec.json.Decoder(Entry)


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


def seal(entry: Entry) -> Sealed:
    body = msgspec.json.encode(entry)
    return Sealed(entry, body, digest(body))


def unseal(body: bytes) -> Sealed:
    return Sealed(_decoder.decode(body), body, digest(body))
