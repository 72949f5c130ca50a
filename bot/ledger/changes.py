"""The one general form of a change, derived by comparing two tables."""

from typing import Any

import msgspec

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


def changes_between(before: Table | None, after: Table) -> tuple[Change, ...]:
    found: list[Change] = []
    _compare("", before, after, found)
    return tuple(found)


def _compare(path: str, before: Any, after: Any, found: list[Change]) -> None:
    either = before if after is None else after
    if isinstance(either, _BRANCHES):
        for field in either.__struct_fields__:
            was, now = getattr(before, field, None), getattr(after, field, None)
            if was is not now and field != "stamp":
                _compare(f"{path}/{field}" if path else field, was, now, found)
    elif isinstance(either, dict):
        before, after = before or {}, after or {}
        for key in before | after:
            was, now = before.get(key), after.get(key)
            if was is not now:
                _compare(f"{path}/{key}", was, now, found)
    elif before == after:
        return
    elif isinstance(either, Stack):
        found.append(
            Change(path, before and before.quantity, after and after.quantity, either.item)
        )
    else:
        found.append(Change(path, _plain(before), _plain(after)))


def _plain(value: object) -> Any:
    """The value as it will read once stored."""
    if value is None or isinstance(value, int | str):
        return value
    return msgspec.json.decode(msgspec.json.encode(value))
