"""The game state as rows: one for each member of each mapping of structs, at any depth.

A mapping of plain values, such as a character's stats, stays in the row of the struct that has it.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import structs

from bot.ledger.changes import changed_members
from bot.ledger.shapes import Branch, Members, Shape, is_struct, step_for
from bot.model.frozen import Frozen, replace

Collections = Mapping[str, dict[Any, Any]]  # by path; each member is without its own collections


class MemberRow(Frozen, gc=False):
    collection: str
    id: str
    value: Any  # None to delete the row


@cache
def _kept_apart(shape: Shape) -> dict[str, Members | Branch]:
    """The fields that are collections, or that have one somewhere in them."""
    fields = shape.fields if isinstance(shape, Branch) else {}
    return {
        name: field
        for name, field in fields.items()
        if (isinstance(field, Members) and member_kind(field))
        or (isinstance(field, Branch) and _kept_apart(field))
    }


@cache
def _nested(shape: Branch) -> list[tuple[str, Branch]]:
    return [(name, each) for name, each in _kept_apart(shape).items() if isinstance(each, Branch)]


@cache
def _blanks(shape: Branch) -> dict[str, Any]:
    """What its row has for each collection, and for each field that is not recorded."""
    unrecorded = {
        field.name: field.default
        for field in structs.fields(shape.kind)
        if field.name not in shape.fields
    }
    collections = (name for name, each in _kept_apart(shape).items() if isinstance(each, Members))
    return unrecorded | {name: {} for name in collections}


@cache
def member_kind(shape: Members) -> Any:
    """The class of its members, or None if they are not structs."""
    member = shape.member
    return member.kind if not isinstance(member, Members) and is_struct(member.kind) else None


def own_part(shape: Shape, value: Any) -> Any:
    """The value as its own row holds it."""
    if value is None or not isinstance(shape, Branch):
        return value
    blanks = _blanks(shape)
    for name, field in _nested(shape):
        blanks = blanks | {name: own_part(field, getattr(value, name))}
    return replace(value, **blanks)


def changed_rows(shape: Shape, prefix: str, before: Any, after: Any) -> Iterator[MemberRow]:
    """The rows that differ between the collections within two values. Either may be None."""
    for name, field in _kept_apart(shape).items():
        was, now = getattr(before, name, None), getattr(after, name, None)
        if was is now:
            continue
        path = prefix + name
        if isinstance(field, Branch):
            yield from changed_rows(field, f"{path}/", was, now)
            continue
        member, changed = field.member, changed_members(was or {}, now or {})
        if not isinstance(member, Branch):
            yield from [
                MemberRow(path, step_for(key), new) for key, old, new in changed if old != new
            ]
            continue
        for key, old, new in changed:
            step, own = step_for(key), own_part(member, new)
            if own != own_part(member, old):
                yield MemberRow(path, step, own)
            yield from changed_rows(member, f"{path}/{step}/", old, new)


def assembled(shape: Shape, prefix: str, own: Any, collections: Collections) -> Any:
    """A value from its own row and the rows beneath it."""
    fields = {}
    for name, field in _kept_apart(shape).items():
        path = prefix + name
        if isinstance(field, Branch):
            fields[name] = assembled(field, f"{path}/", getattr(own, name), collections)
        elif members := collections.get(path):
            fields[name] = _with_theirs(field.member, path, members, collections)
    return replace(own, **fields) if fields else own


def _with_theirs(
    member: Shape, path: str, members: dict[Any, Any], collections: Collections
) -> dict[Any, Any]:
    if not _kept_apart(member):
        return members
    return {
        key: assembled(member, f"{path}/{step_for(key)}/", own, collections)
        for key, own in members.items()
    }
