"""The one general form of a change, derived by comparing two game states."""

from collections.abc import Iterable, Iterator
from itertools import compress, repeat
from operator import is_not
from typing import Any
from urllib.parse import unquote

from msgspec.structs import astuple

from bot.ledger.shapes import EXISTS, UNKNOWN, Branch, Leaf, Members, Shape, shape_of, step_for
from bot.model.frozen import Frozen
from bot.model.items import Item
from bot.model.state import GameState

_CHARACTERS = "characters/"


class Change(Frozen, gc=False):
    """`key` is a path such as `characters/3/stats/coins`. None means absent, or at its default.

    For a stack the values are its quantity, and `item` says what is counted.
    """

    key: str
    before: Any
    after: Any
    item: Item | None = None
    leaf: Leaf = UNKNOWN

    @property
    def character(self) -> int | None:
        return int(self.key.split("/", 2)[1]) if self.key.startswith(_CHARACTERS) else None

    @property
    def field(self) -> str:
        """The attribute of the character or of the game state that changed."""
        steps = self.key.split("/", 3)
        return steps[2] if self.key.startswith(_CHARACTERS) else steps[0]

    @property
    def member(self) -> str:
        return unquote(self.key.rpartition("/")[2])

    @property
    def parent(self) -> str:
        """The path of the struct or mapping that holds it."""
        return self.key.rpartition("/")[0]

    @property
    def values(self) -> tuple[Any, Any]:
        """Before and after, with the default filled in."""
        default = self.leaf.default
        return (
            default if self.before is None else self.before,
            default if self.after is None else self.after,
        )


def changes_between(before: GameState | None, after: GameState) -> tuple[Change, ...]:
    found: list[Change] = []
    _compare_fields(shape_of(type(after)), "", before, after, found)
    return tuple(found)


def opening_changes(state: GameState) -> Iterator[Change]:
    """The same as `changes_between(None, state)`, without holding them all at once."""
    for name, shape in shape_of(type(state)).fields.items():
        value = getattr(state, name)
        parts = ({key: each} for key, each in value.items()) if type(value) is dict else [value]
        for part in parts:
            found: list[Change] = []
            _compare(shape, name, None, part, found)
            yield from found


def _compare(shape: Shape, path: str, before: Any, after: Any, found: list[Change]) -> None:
    if isinstance(shape, Leaf):
        before = None if before == shape.default else before
        after = None if after == shape.default else after
        if before != after:
            found.append(Change(path, before, after, None, shape))
    elif isinstance(shape, Members):
        member, changed = shape.member, changed_members(before or {}, after or {})
        if shape.is_pack and isinstance(member, Leaf):
            found += _stack_changes(member, path, changed)
            return
        for key, was, now in changed:
            _compare(member, f"{path}/{step_for(key)}", was, now, found)
    else:
        _compare_fields(shape, f"{path}/", before, after, found)


def _compare_fields(
    shape: Branch, prefix: str, before: Any, after: Any, found: list[Change]
) -> None:
    if shape.anchor == EXISTS:
        exists = shape.fields[EXISTS]
        _compare(exists, prefix + EXISTS, before and True, after and True, found)
    for name in _changed_fields(before, after):
        if field := shape.fields.get(name):
            was, now = getattr(before, name, None), getattr(after, name, None)
            _compare(field, prefix + name, was, now, found)


def _changed_fields(before: Any, after: Any) -> Iterable[str]:
    """Those that are not the same object in two structs. All of them, if either is None."""
    names: tuple[str, ...] = (before or after).__struct_fields__ if before is not after else ()
    if before is None or after is None:
        return names
    return compress(names, map(is_not, astuple(before), astuple(after)))


def changed_members(before: dict[Any, Any], after: dict[Any, Any]) -> list[tuple[Any, Any, Any]]:
    """Each key with its old and new value. An untouched value is the same object in both."""
    if not before:
        return list(zip(after, repeat(None), after.values()))
    changed, added = [], len(after) - len(before)
    for key in compress(before, map(is_not, before.values(), map(after.get, before))):
        changed.append((key, before[key], after.get(key)))
        added += key not in after
    if added:
        changed += [(key, None, now) for key, now in after.items() if key not in before]
    return changed


def _stack_changes(leaf: Leaf, path: str, changed: list[tuple[str, Any, Any]]) -> list[Change]:
    return [
        Change(f"{path}/{key}", was and was.quantity, now and now.quantity, (was or now).item, leaf)
        for key, was, now in changed
        if was != now
    ]
