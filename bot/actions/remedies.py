"""What one press could do about a refusal."""

from collections.abc import Iterable, Iterator
from inspect import signature

from bot.actions.characters import creation
from bot.actions.economies import goods, group_purchases, market, value
from bot.engine.action_context import ActionCall, ActionContext, action_call
from bot.engine.dry_run import dry_run
from bot.engine.execution import Unconfirmed
from bot.engine.read_context import ReadContext
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.model.refusals import (
    BeyondOneScore,
    NeedsCategory,
    NeedsChoice,
    NoCharacter,
    NotListed,
    Refusal,
    ShortOf,
)
from bot.model.stats import GOOD, ORDINARY, resource_stat
from bot.model.text import plural, quoted
from bot.rules.value import licences as licence_rules
from bot.rules.value.economy import FENCED
from bot.rules.value.licences import Unlicensed

MAX_CHOICES = 10


class Remedy(Frozen):
    label: str
    call: ActionCall
    cost: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.cost}" if self.cost else self.label


def for_refusal(refusal: Refusal, ctx: ActionContext) -> list[Remedy]:
    """Only those that would work. The refusal's message gains the reason that others would not."""
    if ctx.answered_by:
        return []  # whoever pressed the card cannot act for the person who asked
    call = ctx.call
    reader = ReadContext(ctx.started, ctx.caller, ctx.catalogue, ctx.records)
    match refusal:
        case Unconfirmed(need=need):
            granted = (*call.granted, replace(need, terms=""))  # its digest is enough
            return [Remedy("Confirm", replace(call, granted=granted))]
        case NeedsCategory(categories=categories):
            each = [Remedy(name.title(), _changed(call, category=name)) for name in categories]
            return only_workable(reader, each, refusal)
        case NeedsChoice():
            return list(_choices(refusal, call))  # they answer a question, so none is left out
        case ShortOf():
            return only_workable(reader, _barters(refusal, ctx))
        case BeyondOneScore() if "item" in call.options:
            same = {name: call.options.get(name) for name in ("item", "character")}
            pooling = Remedy(
                "Open a group purchase", ActionCall(group_purchases.grouppurchase, same)
            )
            return only_workable(reader, [pooling], refusal)
        case Unlicensed():
            return only_workable(reader, _ways_round_a_licence(refusal, ctx, reader), refusal)
    return for_read_refusal(refusal)


def only_workable(
    reader: ReadContext, remedies: Iterable[Remedy], explain: Refusal | None = None
) -> list[Remedy]:
    """Those that would go through, or be refused with a further remedy that would."""
    found = []
    for remedy in remedies:
        trial = dry_run(reader, remedy.call)
        refusal = trial.refusal
        if refusal is None or for_refusal(refusal, trial.ctx):
            found.append(remedy)
        elif explain:
            explain.message += f"\n{remedy.label} is not possible. {refusal.message}"
    return found


def for_read_refusal(refusal: Refusal) -> list[Remedy]:
    """The remedies that need no action to try again."""
    return [Remedy("Join", action_call(creation.join))] if isinstance(refusal, NoCharacter) else []


def _changed(call: ActionCall, **options: object) -> ActionCall:
    return replace(call, options=call.options | options)


def _takes(call: ActionCall, option: str) -> bool:
    return option in signature(call.action).parameters


def _choices(refusal: NeedsChoice, call: ActionCall) -> Iterator[Remedy]:
    option = next((name for name, given in call.options.items() if given is refusal.typed), None)
    if option is None:
        return
    for choice in refusal.choices[:MAX_CHOICES]:
        yield Remedy(choice, _changed(call, **{option: choice}))
    if isinstance(refusal, NotListed) and _takes(call, "unlisted"):
        yield Remedy(f"No, {quoted(refusal.typed)} is new", _changed(call, unlisted=True))


def _barters(refusal: ShortOf, ctx: ActionContext) -> Iterator[Remedy]:
    if ctx.acting is None or refusal.resource not in ORDINARY:
        return
    if ctx.call.action is goods.barter or refusal.holder != ctx.acting:
        return
    character, wanted = ctx.state[ctx.acting], resource_stat(refusal.resource)
    for source in ORDINARY:
        if source != refusal.resource and character.has(source) >= refusal.missing:
            yield Remedy(
                f"Barter {resource_stat(source).labelled(refusal.missing)} for {wanted.label}",
                ActionCall(
                    goods.barter,
                    {
                        "give": source,
                        "get": refusal.resource,
                        "amount": refusal.missing / GOOD,
                        "character": ctx.name_of(character),
                    },
                ),
            )


def _ways_round_a_licence(
    refusal: Unlicensed, ctx: ActionContext, reader: ReadContext
) -> Iterator[Remedy]:
    definition, call = refusal.definition, ctx.call
    if ctx.acting is None or definition.licence is None:
        return
    character, licence_terms = ctx.state[ctx.acting], licence_rules.KINDS[definition.licence]
    selling, days = call.action is market.sell, plural(licence_terms.days, "day")
    listed = ctx.catalogue.find(definition.name, secrets=False)
    by_name = selling or (listed is not None and listed.licence == definition.licence)
    if not refusal.is_pending:
        apply = action_call(
            value.licence,
            kind=definition.licence,
            item=definition.name if by_name else None,
            character=ctx.name_of(character),
        )
        if obstacle := _obstacle_once_licensed(reader, character.id, definition, call):
            refusal.message += f"\nA licence would not help. {obstacle.message}"
        else:
            yield Remedy("Licence", apply, f"Value {licence_terms.value}, {days}")
    if selling:
        yield Remedy("Black market", _changed(call, market="black"), f"Value −{FENCED}")
    elif (
        _takes(call, "market") and definition.value and call.options.get("using") in (None, "value")
    ):
        cost = f"Value +{licence_terms.black_market}, {days}"
        yield Remedy("Black market", _changed(call, market="black"), cost)


def _obstacle_once_licensed(
    reader: ReadContext, who: int, definition: ItemDefinition, call: ActionCall
) -> Refusal | None:
    """What would still refuse it, with the licence in hand and the least fee that it can cost."""
    state = licence_rules.granted_at_best(reader.state, who, definition)
    licensed = ReadContext(
        replace(reader.campaign, state=state), reader.caller, reader.catalogue, reader.records
    )
    return dry_run(licensed, call).refusal
