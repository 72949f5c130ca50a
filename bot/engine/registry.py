"""Actions, views and flows by name, so that a card or a control can say which one to run."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar, get_type_hints, overload

import msgspec

from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.model.state import Rules

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)


class Registration(Frozen):
    name: str  # stored in cards and controls: to rename the function, pass the old name
    function: Function
    rule_set: str | None = None
    resumable: bool = False  # it may ask another person, and wait on a card
    opens_place: bool = False  # it gives a channel an expedition, so may be in a private thread


class Registry:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._by_name: dict[str, Registration] = {}
        self._by_function: dict[Function, Registration] = {}

    @overload
    def register(self, function: F, /) -> F: ...

    @overload
    def register(
        self,
        /,
        *,
        name: str = "",
        rule_set: str | None = None,
        resumable: bool = False,
        opens_place: bool = False,
    ) -> Callable[[F], F]: ...

    def register(
        self,
        function: Function | None = None,
        /,
        *,
        name: str = "",
        rule_set: str | None = None,
        resumable: bool = False,
        opens_place: bool = False,
    ) -> Any:
        """A decorator, with or without arguments. The name defaults to the function's own."""

        def add(function: F) -> F:
            added = Registration(
                name or function.__name__, function, rule_set, resumable, opens_place
            )
            if added.name in self._by_name:
                raise TypeError(f"two {self.kind}s are named {added.name}: give one another name")
            self._by_name[added.name] = self._by_function[function] = added
            return function

        return add(function) if function else add

    def is_resumable(self, name: str) -> bool:
        return name in self._by_name and self._by_name[name].resumable

    def of(self, function: Function) -> Registration:
        if function not in self._by_function:
            raise TypeError(f"{function!r} needs the @{self.kind} decorator")
        return self._by_function[function]

    def require_rule_set(self, function: Function, rules: Rules) -> None:
        if registration := self._by_function.get(function):
            rules.require(registration.rule_set)

    def load(self, name: str, options: Mapping[str, Any]) -> tuple[Function, dict[str, Any]]:
        """The function, and its options from JSON with the types that it declares."""
        try:
            function = self._by_name[name].function
            types = _option_types(function)
            return function, {key: msgspec.convert(options[key], types[key]) for key in options}
        except (KeyError, msgspec.ValidationError):
            raise Refusal(
                "That was made by another version of the bot. Run the command again."
            ) from None


_option_types = cache(get_type_hints)

ACTIONS = Registry("action")  # (ActionContext, **options): may change the campaign
VIEWS = Registry("view")  # (ReadContext, page number, **options): draws a panel
FLOWS = Registry("flow")  # (interaction, **options): answers in its own way, as with a form

action = ACTIONS.register
view = VIEWS.register
flow = FLOWS.register


def register_package(name: str) -> None:
    """Import every module of a package, so that its decorators have run."""
    package = importlib.import_module(name)
    for module in pkgutil.walk_packages(package.__path__, f"{name}."):
        importlib.import_module(module.name)
