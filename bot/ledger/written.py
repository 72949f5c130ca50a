"""Entries as they are written, in any format. Nothing here depends on the game's classes.

docs/checking-rolls.md specifies these members. A reader ignores any others.
"""

from hashlib import sha256
from typing import Any

from msgspec import Raw, Struct, json

FORMAT = 2
WITHHELD = b"null"  # what a public file has in place of a secret definition
NULL = Raw(b"null")
_DISCORD_EPOCH_MS = 1_420_070_400_000


class Row(Struct, frozen=True, gc=False):
    """An entry's exact bytes, with the number and hash that are stated for them."""

    number: int
    hash: str
    body: bytes


class Fragment(Struct, frozen=True, gc=False):
    """JSON that entries refer to by its hash: a definition, or a slice of an entry's changes."""

    reference: str
    body: bytes

    @property
    def is_definition(self) -> bool:
        return self.body.startswith(b"{")

    @property
    def is_changes(self) -> bool:
        """A damaged fragment is neither."""
        return self.body.startswith(b"[")


class WrittenDie(Struct, gc=False):
    sides: int
    face: int


class WrittenStep(Struct, gc=False):
    dice: list[WrittenDie] = []


class WrittenOutcome(Struct, gc=False):
    kind: str
    steps: list[WrittenStep] = []


class WrittenChange(Struct, omit_defaults=True, gc=False):
    key: str
    before: Any = None
    after: Any = None
    item: Any = None


class RawChange(Struct, gc=False):
    """The same with its item left as JSON, since a checker meets most items many times."""

    key: str
    before: Any = None
    after: Any = None
    item: Raw = NULL


class WrittenRolls(Struct, kw_only=True, gc=False):
    """As much of an entry as it takes to count its dice."""

    character: int | None = None
    outcome: WrittenOutcome

    @property
    def dice(self) -> list[WrittenDie]:
        dice = []
        for step in self.outcome.steps:
            dice += step.dice
        return dice


class WrittenEntry(WrittenRolls, kw_only=True):
    format: int = 1
    number: int
    previous: str
    time: int | None = None
    interaction: str | None = None
    seed: int
    changes: list[RawChange]
    more: tuple[str, ...] = ()  # the fragments that hold the rest of its changes


read_rolls = json.Decoder(WrittenRolls).decode
read_entry = json.Decoder(WrittenEntry).decode
read_change = json.Decoder(WrittenChange).decode
read_changes = json.Decoder(list[WrittenChange]).decode
read_raw_changes = json.Decoder(list[RawChange]).decode


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


def time_of(interaction: int | str) -> int:
    """The Unix time at which Discord issued an id."""
    return ((int(interaction) >> 22) + _DISCORD_EPOCH_MS) // 1000


def is_top_level(key: str) -> bool:
    """Such a change stays in its entry, however many others are put in fragments."""
    return "/" not in key
