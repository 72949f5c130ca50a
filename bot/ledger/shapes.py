"""How the game state divides into keyed values, worked out from its type annotations.

A mapping divides into its members. A struct divides into its fields if it is always there, or if it
is a mapping's member and holds a mapping or a counter. Anything else is recorded whole.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints
from urllib.parse import unquote

from msgspec import NODEFAULT, Struct, structs

from bot.model.items import Item, ItemDefinition, Stack
from bot.model.traits import Counted, KeyedByItem, Unrecorded

T = TypeVar("T")

EXISTS = "@"  # the key's last step for a member that has no required field to show that it exists
_INDIVISIBLE = (ItemDefinition, Item, Stack)


@dataclass(frozen=True, slots=True, eq=False)
class Leaf:
    """A value that is recorded whole."""

    kind: Any = Any
    default: Any = None
    traits: tuple[object, ...] = ()
    is_anchor: bool = False  # it has a value exactly while its struct exists

    def trait(self, kind: type[T]) -> T | None:
        for trait in self.traits:
            if isinstance(trait, kind):
                return trait
        return None


@dataclass(frozen=True, slots=True, eq=False)
class Members:
    """A mapping."""

    parse_key: Callable[[str], int | str]
    member: "Shape"
    is_pack: bool = False  # see `KeyedByItem`


@dataclass(frozen=True, slots=True, eq=False)
class Branch:
    """A struct that is recorded field by field."""

    kind: type[Struct]
    fields: dict[str, "Shape"]
    anchor: str | None = None  # only a mapping's member has one


Shape = Leaf | Members | Branch
UNKNOWN = Leaf()


@cache
def shape_of(kind: type[Struct]) -> Branch:
    hints = get_type_hints(kind, include_extras=True)
    fields: dict[str, Shape] = {}
    for field in structs.fields(kind):
        hint, traits = _split(hints[field.name])
        default = None if field.default is NODEFAULT else field.default
        if default is not None and type(None) in get_args(hint):
            raise TypeError(f"{kind.__name__}.{field.name} may be None, so must default to None")
        if not any(isinstance(trait, Unrecorded) for trait in traits):
            fields[field.name] = _shape(hint, default, traits)
    return Branch(kind, fields)


def shape_at(root: Branch, path: str) -> Shape:
    """UNKNOWN for a path that today's state does not have."""
    shape: Shape = root
    for step in path.split("/"):
        if isinstance(shape, Leaf):
            return UNKNOWN
        shape = shape.member if isinstance(shape, Members) else shape.fields.get(step, UNKNOWN)
    return shape


@lru_cache(maxsize=4_096)
def leaf_at(root: Branch, key: str) -> Leaf:
    shape = shape_at(root, key)
    return shape if isinstance(shape, Leaf) else UNKNOWN


def step_for(member: int | str) -> str:
    """A mapping's key, as one step of a path."""
    return member.replace("%", "%25").replace("/", "%2F") if type(member) is str else str(member)


def is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _split(hint: Any) -> tuple[Any, tuple[object, ...]]:
    return (get_args(hint)[0], hint.__metadata__) if get_origin(hint) is Annotated else (hint, ())


def _shape(hint: Any, default: Any, traits: tuple[object, ...]) -> Shape:
    if get_origin(hint) is dict:
        key, member = get_args(hint)
        is_pack = any(isinstance(trait, KeyedByItem) for trait in traits)
        return Members(int if key is int else unquote, _member(_split(member)[0], traits), is_pack)
    if is_struct(hint) and hint not in _INDIVISIBLE:
        return shape_of(hint)
    return Leaf(hint, default, traits)


def _member(hint: Any, traits: tuple[object, ...]) -> Shape:
    shape = _shape(hint, None, traits)
    if not isinstance(shape, Branch):
        return shape
    if not _divides(shape):
        return Leaf(hint, None, traits)
    for field in structs.fields(hint):
        leaf = shape.fields.get(field.name)
        if field.required and isinstance(leaf, Leaf) and leaf.kind in (int, str):
            return _anchored(shape, field.name, leaf)
    return _anchored(shape, EXISTS, Leaf(bool))


def _anchored(shape: Branch, name: str, leaf: Leaf) -> Branch:
    return Branch(shape.kind, {**shape.fields, name: replace(leaf, is_anchor=True)}, name)


def _divides(shape: Shape) -> bool:
    if isinstance(shape, Branch):
        return any(map(_divides, shape.fields.values()))
    return isinstance(shape, Members) or shape.trait(Counted) is not None
