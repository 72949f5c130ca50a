"""Entries as they are written, in any format. Nothing here depends on the game's classes.

docs/checking-rolls.md specifies these members. A reader ignores any others.
"""

from hashlib import sha256
from typing import Any

from msgspec import Raw, Struct, json

FORMAT = 2
WITHHELD = b"null"  # what a public file has in place of a secret definition
_DISCORD_EPOCH_MS = 1_420_070_400_000


class Row(Struct, frozen=True):
    """An entry's exact bytes, with the number and hash that are stated for them."""

    number: int
    hash: str
    body: bytes


class Fragment(Struct, frozen=True):
    """JSON that entries refer to by its hash: a definition, or a slice of an entry's changes."""

    reference: str
    body: bytes

    @property
    def is_definition(self) -> bool:
        return self.body.startswith(b"{")


class WrittenDie(Struct):
    sides: int
    face: int


class WrittenStep(Struct):
    dice: list[WrittenDie] = []


class WrittenOutcome(Struct):
    kind: str
    steps: list[WrittenStep] = []


class WrittenChange(Struct, omit_defaults=True, gc=False):
    key: str
    before: Any = None
    after: Any = None
    item: Any = None


class WrittenEntry(Struct, kw_only=True):
    format: int = 1
    number: int
    previous: str
    time: int | None = None
    interaction: str | None = None
    character: int | None = None
    seed: int
    outcome: WrittenOutcome
    changes: list[Raw]  # decoded one at a time, since format 1 may have a whole campaign here
    more: list[str] = []  # the fragments that hold the rest of its changes

    @property
    def dice(self) -> list[WrittenDie]:
        return [die for step in self.outcome.steps for die in step.dice]


read_entry = json.Decoder(WrittenEntry).decode
read_change = json.Decoder(WrittenChange).decode
read_changes = json.Decoder(list[WrittenChange]).decode


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


def time_of(interaction: int | str) -> int:
    """The Unix time at which Discord issued an id."""
    return ((int(interaction) >> 22) + _DISCORD_EPOCH_MS) // 1000


def is_top_level(key: str) -> bool:
    """Such a change stays in its entry, however many others are put in fragments."""
    return "/" not in key
