"""Referring to item definitions by their hashes, so that each is stored once."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from bot.model.frozen import replace
from bot.model.items import Item, Spec, Stack

T = TypeVar("T")

REFERENCE_DIGITS = 32
SPEC = "spec"  # the name of every field that holds a definition


def reference_to(definition: bytes) -> str:
    """The reference to a definition that is written as exactly this JSON."""
    return sha256(definition).hexdigest()[:REFERENCE_DIGITS]


def reference(spec: Spec) -> str:
    return reference_to(msgspec.json.encode(spec))


def is_reference(value: object) -> bool:
    return type(value) is str and len(value) == REFERENCE_DIGITS


class Referrer:
    """Swaps definitions for references, and keeps in `definitions` each one that it met."""

    def __init__(self) -> None:
        self.definitions: dict[str, Spec] = {}
        self._references: dict[Spec, str] = {}

    def refer(self, value: Any) -> Any:
        """A copy that is only fit to be encoded, since its `spec` fields hold strings."""
        kind = type(value)
        if kind is Stack:
            return Stack(self.refer(value.item), value.quantity)
        if kind is Item:
            return replace(value, spec=self._reference(value.spec))
        if kind is dict:
            return {key: self._member(key, member) for key, member in value.items()}
        if kind is tuple or kind is list:
            return kind(map(self.refer, value))
        if isinstance(value, msgspec.Struct):
            return kind(*map(self._member, kind.__struct_fields__, astuple(value)))
        return value

    def _member(self, name: object, value: Any) -> Any:
        if not value or type(value) is int:
            return value  # the same object, so that a default is still left out
        if name == SPEC and isinstance(value, Spec | dict):
            return self._reference(msgspec.convert(value, Spec))
        return self.refer(value)

    def _reference(self, spec: Spec) -> str:
        found = self._references.get(spec)
        if found is None:
            found = self._references[spec] = reference(spec)
            self.definitions[found] = spec
        return found


def resolve(data: Any, kind: type[T], definitions: Mapping[str, Spec]) -> T:
    """Decoded JSON as a `kind`. A definition that is written in full is read as it stands.

    Raises `msgspec.ValidationError` for the wrong shape, or a reference that is not given.
    """
    return msgspec.convert(substitute(data, definitions), kind, str_keys=True)


def substitute(data: Any, definitions: Mapping[str, object]) -> Any:
    """Decoded JSON with each reference swapped for what `definitions` has under it."""
    if type(data) is list:
        return [substitute(member, definitions) for member in data]
    if type(data) is not dict:
        return data
    copy = {
        name: substitute(member, definitions) if type(member) in (dict, list) else member
        for name, member in data.items()
    }
    if is_reference(wanted := copy.get(SPEC, 0)):
        try:
            copy[SPEC] = definitions[wanted]
        except KeyError:
            raise msgspec.ValidationError(f"No definition is given for {wanted!r}") from None
    return copy
