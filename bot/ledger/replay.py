"""Reading and writing the game state by the keys of changes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from bot.ledger.changes import Change
from bot.ledger.shapes import EXISTS, Branch, Leaf, Members, Shape, shape_of
from bot.model.frozen import replace
from bot.model.items import Stack
from bot.model.state import GameState

_Pending = list[tuple[list[str], Change]]  # each change, with the steps of its key that remain


def value_at(state: GameState, change: Change) -> Any:
    """What the state now has at the change's key, in the terms of `Change.values`."""
    shape: Shape = shape_of(type(state))
    value: Any = state
    for step in change.key.split("/"):
        if value is None or isinstance(shape, Leaf):
            return change.leaf.default
        if isinstance(shape, Members):
            value, shape = value.get(shape.parse_key(step)), shape.member
        else:
            value, shape = getattr(value, step, None), shape.fields.get(step, change.leaf)
    return value.quantity if value and change.item else value


def replay(state: GameState, changes: Iterable[Change]) -> GameState:
    """The state with each change's `after` at its key. What none touches is the same object."""
    pending = [(change.key.split("/"), change) for change in changes]
    replayed: GameState = _patched(shape_of(type(state)), state, pending)
    return replayed


def _patched(shape: Shape, value: Any, pending: _Pending) -> Any:
    if isinstance(shape, Leaf):
        _, change = pending[-1]
        if change.item:
            return Stack(change.item, change.after) if change.after else None
        return change.values[1]
    by_step: defaultdict[str, _Pending] = defaultdict(list)
    for (step, *rest), change in pending:
        by_step[step].append((rest, change))
    if isinstance(shape, Members):
        return _patched_members(shape, value, by_step)
    return _patched_fields(shape, value, by_step)


def _patched_members(shape: Members, mapping: Any, by_step: dict[str, _Pending]) -> dict[Any, Any]:
    copy = dict(mapping or {})
    for step, pending in by_step.items():
        key = shape.parse_key(step)
        copy[key] = _patched(shape.member, copy.get(key), pending)
        if copy[key] is None:
            del copy[key]
    return copy


def _patched_fields(shape: Branch, struct: Any, by_step: dict[str, _Pending]) -> Any:
    fields = {
        name: _patched(field, getattr(struct, name, None), by_step[name])
        for name, field in shape.fields.items()
        if name in by_step
    }
    if shape.anchor and fields.get(shape.anchor, struct) is None:
        return None
    fields.pop(EXISTS, None)
    return shape.kind(**fields) if struct is None else replace(struct, **fields)
