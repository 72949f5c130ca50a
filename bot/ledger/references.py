"""Referring to item definitions by their hashes, so that each is stored once."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from itertools import chain
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec.structs import fields

from bot.model.frozen import replace
from bot.model.items import CACHED_ITEMS, Item, ItemDefinition, Stack

T = TypeVar("T")

REFERENCE_DIGITS = 32
SPEC = "spec"  # the JSON key of every field that holds a definition
# Opening with plain text lets the search skip ahead, so what comes before is checked afterwards.
_REFERENCE = re.compile(rb'"spec":"(?<=[{,]"spec":")([0-9a-f]{32})"')
_SCALARS = {int, str, bool, float, type(None)}


def reference_to(fragment: bytes) -> str:
    """The reference to whatever is written as exactly this JSON."""
    return sha256(fragment).hexdigest()[:REFERENCE_DIGITS]


@lru_cache(CACHED_ITEMS)
def reference(definition: ItemDefinition) -> str:
    return reference_to(msgspec.json.encode(definition))


def may_refer(encoded: bytes) -> bool:
    return b'"spec":"' in encoded


def references_in(encoded: bytes) -> Iterator[str]:
    """Each definition that this JSON, as Lootledger encodes it, refers to. Some may repeat."""
    return map(bytes.decode, _REFERENCE.findall(encoded))


def references_in_any(bodies: Iterable[bytes]) -> list[str]:
    """The same for several, with each reference once."""
    found = chain.from_iterable(map(_REFERENCE.findall, bodies))
    return list(map(bytes.decode, dict.fromkeys(found)))


def is_reference(value: object) -> bool:
    return type(value) is str and len(value) == REFERENCE_DIGITS


@lru_cache(maxsize=256)
def _may_hold_definitions(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if not _is_plain_type(field.type)]


def _is_plain_type(hint: Any) -> bool:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is None:
        return hint in _SCALARS or hint is ...
    return origin is Literal or all(
        map(_is_plain_type, arguments[:1] if origin is Annotated else arguments)
    )


class Referrer:
    """Swaps definitions for references, and keeps in `definitions` each one that it met."""

    def __init__(self) -> None:
        self.definitions: dict[str, ItemDefinition] = {}
        self._references: dict[ItemDefinition, str] = {}

    def refer(self, value: Any) -> Any:
        """A copy that is only fit to be encoded, since its `spec` fields hold strings."""
        kind: Any = type(value)
        if kind in _SCALARS or not value:
            return value  # the same object, so that a default is still left out
        if kind is Item:
            return self._item(value)
        if kind is Stack:
            return Stack(self._item(value.item), value.quantity)
        if kind is dict:
            return self._mapping(value)
        if kind is tuple or kind is list:
            return kind(map(self.refer, value))
        return self._struct(value) if isinstance(value, msgspec.Struct) else value

    def _item(self, item: Item) -> Item:
        definition = item.definition
        return replace(item, definition=self._references.get(definition) or self._meet(definition))

    def _mapping(self, value: dict[Any, Any]) -> dict[Any, Any]:
        kinds = set(map(type, value.values()))
        if kinds <= _SCALARS:
            return value
        if kinds == {Stack}:
            return {key: Stack(self._item(each.item), each.quantity) for key, each in value.items()}
        refer = self._member if ItemDefinition in kinds else self.refer
        return dict(zip(value, map(refer, value.values()), strict=True))

    def _struct(self, value: msgspec.Struct) -> msgspec.Struct:
        inner = {}
        for name in _may_hold_definitions(type(value)):
            if each := getattr(value, name):
                inner[name] = self._member(each)
        return replace(value, **inner) if inner else value

    def _member(self, value: Any) -> Any:
        """Only a definition inside something is swapped: an export writes its own in full."""
        return self._meet(value) if type(value) is ItemDefinition else self.refer(value)

    def _meet(self, definition: ItemDefinition) -> str:
        found = self._references[definition] = reference(definition)
        self.definitions[found] = definition
        return found


def extract(data: Any, definitions: dict[str, bytes]) -> Any:
    """Decoded JSON with each definition moved into `definitions`: the reverse of `substitute`."""
    if type(data) is list:
        return [extract(member, definitions) for member in data]
    if type(data) is not dict:
        return data
    copy = {name: extract(member, definitions) for name, member in data.items()}
    if type(data.get(SPEC)) is dict:
        encoded = msgspec.json.encode(data[SPEC])
        copy[SPEC] = reference_to(encoded)
        definitions[copy[SPEC]] = encoded
    return copy


def resolve(data: Any, kind: type[T], definitions: Mapping[str, ItemDefinition]) -> T:
    """Decoded JSON as a `kind`. A definition that is written in full is read as it stands.

    Raises `msgspec.ValidationError` for the wrong shape, or a reference that is not given.
    """
    return msgspec.convert(substitute(data, definitions), kind, str_keys=True)


def decode(encoded: bytes, kind: type[T], definitions: Mapping[str, ItemDefinition]) -> T:
    """Like `resolve`, for JSON as Lootledger encodes it."""
    if may_refer(encoded):
        return resolve(msgspec.json.decode(encoded), kind, definitions)
    return msgspec.json.decode(encoded, type=kind)


def substitute(data: Any, definitions: Mapping[str, object]) -> Any:
    """Decoded JSON with each reference swapped for what `definitions` has under it."""
    if type(data) is list:
        return [substitute(member, definitions) for member in data]
    if type(data) is not dict:
        return data
    if SPEC not in data and _SCALARS.issuperset(map(type, data.values())):
        return data
    copy = {
        name: member if type(member) in _SCALARS else substitute(member, definitions)
        for name, member in data.items()
    }
    if is_reference(wanted := copy.get(SPEC, 0)):
        try:
            copy[SPEC] = definitions[wanted]
        except KeyError:
            raise msgspec.ValidationError(f"No definition is given for {wanted!r}") from None
    return copy
