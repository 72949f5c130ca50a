"""Annotations by which a field of the game state tells the ledger how to record and undo it."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

Bounds = tuple[float, float]


class Counted(NamedTuple):
    """An undo reverses it by its difference, whatever has happened to it since.

    `bounds` is given the name of the field, or the key of a mapping's member. It returns None for
    a member that is not a counter.
    """

    bounds: Callable[[str], Bounds | None]
    absent_is_zero: bool = False  # for a mapping that keeps no member at 0


class Fleeting(NamedTuple):
    """Any later action may end it. Only an entry of the kind `taken_by` depends on it."""

    taken_by: str


class Permanent(NamedTuple):
    """An entry that changes it cannot be undone."""

    reason: str
    only_if_rolled: bool = False


class Clock:
    """Later entries that hold a date depend on an entry that moves it."""


class KeyedByItem:
    """A mapping of stacks, each under `Item.key`. The ledger records their quantities."""


class Unrecorded:
    """It is neither stored nor entered in the ledger."""


class RefersTo(NamedTuple):
    """It holds the id of a member of this top-level mapping, so depends on that member."""

    mapping: str


Hours = Annotated[
    int, Clock(), Permanent("dice were rolled while that time passed", only_if_rolled=True)
]
