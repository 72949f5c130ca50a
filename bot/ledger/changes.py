"""The one general form of a change, derived by comparing two tables."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import msgspec
from msgspec.structs import astuple

from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.items import Item, Stack
from bot.model.table import Rules, Table


class Change(Frozen):
    """`key` is a path such as `characters/3/stats/coins`, and None means absent.

    For a stack the values are its quantity, and `item` says what is counted.
    """

    key: str
    before: Any
    after: Any
    item: Item | None = None

    @property
    def character(self) -> int | None:
        root, _, rest = self.key.partition("/")
        return int(rest.partition("/")[0]) if root == "characters" else None

    @property
    def field(self) -> str:
        """The attribute of the character or table that changed."""
        return self.key.split("/")[0 if self.character is None else 2]

    @property
    def member(self) -> str:
        return self.key.rpartition("/")[2]


_BRANCHES = (Table, Rules, Character)
_SCALARS = int | str


def changes_between(before: Table | None, after: Table) -> tuple[Change, ...]:
    found: list[Change] = []
    _compare("", before, after, found)
    return tuple(found)


def _compare(path: str, before: Any, after: Any, found: list[Change]) -> None:
    either = before if after is None else after
    kind = type(either)
    if kind is dict:
        before, after = before or {}, after or {}
        for key, was in before.items():
            if was is not (now := after.get(key)):
                _compare(f"{path}/{key}", was, now, found)
        if not after.keys() <= before.keys():
            for key in after:
                if key not in before:
                    _compare(f"{path}/{key}", None, after[key], found)
    elif kind in _BRANCHES:
        for field, was, now in zip(
            kind.__struct_fields__, _values(before), _values(after), strict=False
        ):
            if was is not now and field != "stamp":
                _compare(f"{path}/{field}" if path else field, was, now, found)
    elif before == after:
        return
    elif kind is Stack:
        found.append(
            Change(path, before and before.quantity, after and after.quantity, either.item)
        )
    else:
        found.append(Change(path, _plain(before), _plain(after)))


def _values(branch: msgspec.Struct | None) -> Iterable[Any]:
    return repeat(None) if branch is None else astuple(branch)


def _plain(value: object) -> Any:
    """The value as it will read once stored."""
    if value is None or isinstance(value, _SCALARS):
        return value
    return msgspec.json.decode(msgspec.json.encode(value))
