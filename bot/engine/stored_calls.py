"""Intents as JSON, for buttons that wait to be pressed."""

from pkgutil import resolve_name
from typing import Any, get_type_hints

import msgspec

from bot.engine.action_context import ActionCall
from bot.model.cards import Requirement
from bot.model.frozen import Frozen
from bot.store.pending import Expired


class _Stored(Frozen):
    action: str
    options: dict[str, Any]
    granted: tuple[Requirement, ...] = ()


def encode_calls(calls: list[ActionCall]) -> bytes:
    return msgspec.json.encode(
        [
            _Stored(f"{each.action.__module__}:{each.action.__name__}", each.options, each.granted)
            for each in calls
        ]
    )


def decode_call(body: bytes, index: int) -> ActionCall:
    """Each option gets the type that its action declares."""
    try:
        stored = msgspec.json.decode(body, type=list[_Stored])[index]
        action = resolve_name(stored.action)
        types = get_type_hints(action)
        options = {
            name: msgspec.convert(each, types[name]) for name, each in stored.options.items()
        }
    except (ImportError, AttributeError, KeyError, msgspec.DecodeError):
        raise Expired from None  # another release wrote it
    return ActionCall(action, options, stored.granted)
