"""The base of every state value, and copy-on-write functions for their mappings."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import TypeVar, dataclass_transform

import msgspec
from msgspec.structs import replace

__all__ = ["Frozen", "fingerprint", "replace", "with_key", "without"]

K = TypeVar("K")
V = TypeVar("V")


@dataclass_transform(frozen_default=True)
class Frozen(
    msgspec.Struct,
    frozen=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    rename={"definition": "spec"},  # its key in every stored format
):
    """An immutable value. Its dicts are copied, never changed, so identity means "untouched".

    Stored JSON omits defaults, so changing a default changes old data: add a migration instead.

    A class of which there are very many passes `gc=False`, to spare the collector. It must then
    hold only data: a cycle through it, as from an exception or a closure, would never be freed.
    """


def with_key(mapping: Mapping[K, V], key: K, value: V) -> dict[K, V]:
    return {**mapping, key: value}


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    copy = dict(mapping)
    copy.pop(key, None)
    return copy


def fingerprint(value: object) -> str:
    """A short key that is the same for equal values."""
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()
