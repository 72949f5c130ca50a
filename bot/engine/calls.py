"""A registered function with its options, and how a control stores one as JSON."""

from collections.abc import Mapping
from functools import cache
from inspect import signature
from typing import Any

import msgspec

from bot.engine.action_context import ActionCall
from bot.engine.registry import ACTIONS, FLOWS, VIEWS, Function, Registry
from bot.model.cards import Requirement
from bot.model.frozen import Frozen, replace
from bot.store.pending import Expired


class ViewCall(Frozen):
    view: Function
    options: dict[str, Any] = {}


class FlowCall(Frozen):
    flow: Function
    options: dict[str, Any] = {}


Call = ActionCall | ViewCall | FlowCall


class _Stored(Frozen, array_like=True):
    kind: str
    name: str
    options: dict[str, Any]
    granted: tuple[Requirement, ...] = ()
    place: int | None = None


def view_named(name: str, options: Mapping[str, Any]) -> ViewCall:
    """For a stored control, and for a link to a view whose module imports the linking one."""
    return ViewCall(*VIEWS.load(name, options))


def encode_calls(calls: list[Call]) -> bytes:
    return msgspec.json.encode([_stored(call) for call in calls])


def decode_call(body: bytes, index: int = 0) -> Call:
    try:
        stored = msgspec.json.decode(body, type=list[_Stored])[index]
    except (IndexError, msgspec.DecodeError):
        raise Expired from None
    if stored.kind == VIEWS.kind:
        return view_named(stored.name, stored.options)
    if stored.kind == FLOWS.kind:
        return FlowCall(*FLOWS.load(stored.name, stored.options))
    return ActionCall(*ACTIONS.load(stored.name, stored.options), stored.granted, stored.place)


def _stored(call: Call) -> _Stored:
    match call:
        case ViewCall():
            return _by_name(VIEWS, call.view, call.options)
        case FlowCall():
            return _by_name(FLOWS, call.flow, call.options)
    return replace(_by_name(ACTIONS, call.action, call.options, call.granted), place=call.place)


def _by_name(
    registry: Registry,
    function: Function,
    options: dict[str, Any],
    granted: tuple[Requirement, ...] = (),
) -> _Stored:
    """Defaults are left out, so that most calls fit in a control's id."""
    defaults = _defaults(function)
    given = {name: value for name, value in options.items() if value != defaults[name]}
    return _Stored(registry.kind, registry.of(function).name, given, granted)


@cache
def _defaults(function: Function) -> dict[str, Any]:
    return {name: each.default for name, each in signature(function).parameters.items()}
