"""The one refusal path, for reads and writes: names are filled in, and remedies found.

A remedy is what one press could do about a refusal. Those that hold for any call are here; the
actions add their own with `remedy_for`.
"""

from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from typing import Any, TypeVar

import msgspec

from bot.engine.action_context import ActionCall, ActionContext
from bot.engine.calls import Call
from bot.engine.dry_run import dry_run
from bot.engine.execution import Unconfirmed
from bot.engine.read_context import ReadContext
from bot.model.frozen import Frozen, replace
from bot.model.refusals import NeedsChoice, NotListed, Refusal
from bot.model.text import quoted

MAX_CHOICES = 10

C = TypeVar("C", bound=Call)


class Remedy(Frozen):
    label: str
    call: Call
    cost: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.cost}" if self.cost else self.label


Finder = Callable[[Any, Any], Iterable[Remedy]]
_FINDERS: list[tuple[type[Refusal], type[ReadContext], Finder]] = []


def remedy_for(kind: type[Refusal], *, reads_too: bool = False) -> Callable[[Finder], Finder]:
    """Register a function of the refusal and the context in which it was raised."""

    def register(finder: Finder) -> Finder:
        _FINDERS.append((kind, ReadContext if reads_too else ActionContext, finder))
        return finder

    return register


def explain(refusal: Refusal, ctx: ReadContext, call: Call | None) -> None:
    """Make a refusal of `call` ready to show."""
    refusal.remedies = [_placed(each, ctx.state.here) for each in _remedies(refusal, ctx, call)]
    refusal.message = ctx.campaign.resolve_references(refusal.message)


def only_workable(
    reader: ReadContext, remedies: Iterable[Remedy], refused: Refusal | None = None
) -> list[Remedy]:
    """Those that would go through, or be refused with a further remedy that would.

    The message of `refused` gains the reason that each other one would not.
    """
    found = []
    for remedy in remedies:
        trial = dry_run(reader, remedy.call) if isinstance(remedy.call, ActionCall) else None
        if not (trial and trial.refusal) or _remedies(trial.refusal, trial.ctx, trial.ctx.call):
            found.append(remedy)
        elif refused:
            refused.message += f"\n{remedy.label} is not possible. {trial.refusal.message}"
    return found


def with_options(call: C, **options: object) -> C:
    return replace(call, options=call.options | options)


def takes(call: ActionCall, option: str) -> bool:
    return option in signature(call.action).parameters


def choices(refusal: NeedsChoice, call: Call, ctx: ReadContext | None = None) -> list[Remedy]:
    """The same call again for each choice. They answer a question, so none is tried first."""
    path = _path_to(refusal.typed, call.options)
    if not path:
        return []
    labels = map(ctx.campaign.resolve_references, refusal.choices) if ctx else refusal.choices
    found = [
        Remedy(label, replace(call, options=_replaced(call.options, path, choice)))
        for label, choice in zip(labels, refusal.choices[:MAX_CHOICES], strict=False)
    ]
    if isinstance(refusal, NotListed) and isinstance(call, ActionCall) and takes(call, "unlisted"):
        found.append(
            Remedy(f"No, {quoted(refusal.typed)} is new", with_options(call, unlisted=True))
        )
    return found


def _remedies(refusal: Refusal, ctx: ReadContext, call: Call | None) -> list[Remedy]:
    if isinstance(ctx, ActionContext) and ctx.answered_by:
        return []  # whoever pressed the card cannot act for the person who asked
    if isinstance(refusal, Unconfirmed) and isinstance(call, ActionCall):
        granted = (
            *call.granted,
            replace(refusal.need, terms="", summary=""),
        )  # its digest is enough
        return [Remedy("Confirm", replace(call, granted=granted))]
    if isinstance(refusal, NeedsChoice) and call:
        return choices(refusal, call, ctx)
    return [
        remedy
        for kind, context, find in _FINDERS
        if isinstance(refusal, kind) and isinstance(ctx, context)
        for remedy in find(refusal, ctx)
    ]


def _placed(remedy: Remedy, place: int) -> Remedy:
    """An expedition may start or end in the channel before the button is pressed."""
    call = remedy.call
    return (
        replace(remedy, call=replace(call, place=place)) if isinstance(call, ActionCall) else remedy
    )


def _fields(value: object) -> Mapping[str, Any]:
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    return value if isinstance(value, Mapping) else {}


def _path_to(typed: str, options: object) -> tuple[str, ...]:
    """Which option holds the text, at any depth. Identity tells apart two that read the same."""
    for name, value in _fields(options).items():
        if value is typed:
            return (name,)
        if inner := _path_to(typed, value):
            return name, *inner
    return ()


def _replaced(options: Any, path: tuple[str, ...], choice: str) -> Any:
    if not path:
        return choice
    changed = {path[0]: _replaced(_fields(options)[path[0]], path[1:], choice)}
    return {**options, **changed} if isinstance(options, Mapping) else replace(options, **changed)
