"""The remedies that belong to particular actions, such as a barter for missing Goods."""

from collections.abc import Iterator

from bot.actions.characters import creation
from bot.actions.economies import goods, group_purchases, market, value
from bot.actions.shops.dealing import SoldInShops
from bot.engine.action_context import ActionCall, ActionContext, action_call
from bot.engine.dry_run import dry_run
from bot.engine.read_context import ReadContext
from bot.engine.remedies import MAX_CHOICES, Remedy, only_workable, remedy_for, takes, with_options
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.refusals import (
    BeyondOneScore,
    NeedsCategory,
    NoCharacter,
    Refusal,
    ShortOf,
)
from bot.model.stats import GOOD, ORDINARY, resource_stat
from bot.model.text import plural
from bot.rules.value import licences as licence_rules
from bot.rules.value.economy import FENCED
from bot.rules.value.licences import Unlicensed


@remedy_for(NoCharacter, reads_too=True)
def _join(refusal: NoCharacter, ctx: ReadContext) -> list[Remedy]:
    return [Remedy("Join", action_call(creation.join))]


@remedy_for(NeedsCategory)
def _pick_category(refusal: NeedsCategory, ctx: ActionContext) -> list[Remedy]:
    each = [
        Remedy(name.title(), with_options(ctx.call, category=name)) for name in refusal.categories
    ]
    return only_workable(ctx.as_started(), each, refusal)


@remedy_for(BeyondOneScore)
def _pool_scores(refusal: BeyondOneScore, ctx: ActionContext) -> list[Remedy]:
    if "item" not in ctx.call.options:
        return []
    same = {name: ctx.call.options.get(name) for name in ("item", "character")}
    pooling = Remedy("Open a group purchase", ActionCall(group_purchases.grouppurchase, same))
    return only_workable(ctx.as_started(), [pooling], refusal)


@remedy_for(SoldInShops)
def _pick_shop(refusal: SoldInShops, ctx: ActionContext) -> list[Remedy]:
    return [
        Remedy(
            ctx.campaign.words(offer.shop.id),
            with_options(ctx.call, shop=str(offer.shop)),
            offer.cost_text(ctx.state.rules),
        )
        for offer in refusal.offers[:MAX_CHOICES]
    ]


@remedy_for(ShortOf)
def _barter_first(refusal: ShortOf, ctx: ActionContext) -> list[Remedy]:
    return only_workable(ctx.as_started(), _barters(refusal, ctx))


@remedy_for(Unlicensed)
def _get_round_licence(refusal: Unlicensed, ctx: ActionContext) -> list[Remedy]:
    reader = ctx.as_started()
    return only_workable(reader, _ways_round_a_licence(refusal, ctx, reader), refusal)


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
    if call.options.get("shop") or (ctx.state.rules.buying == "shops" and not selling):
        return
    if selling:
        yield Remedy("Black market", with_options(call, market="black"), f"Value −{FENCED}")
    elif (
        takes(call, "market") and definition.value and call.options.get("using") in (None, "value")
    ):
        cost = f"Value +{licence_terms.black_market}, {days}"
        yield Remedy("Black market", with_options(call, market="black"), cost)


def _obstacle_once_licensed(
    reader: ReadContext, who: int, definition: ItemDefinition, call: ActionCall
) -> Refusal | None:
    """What would still refuse it, with the licence in hand and the least fee that it can cost."""
    state = licence_rules.granted_at_best(reader.state, who, definition)
    licensed = ReadContext(
        replace(reader.campaign, state=state), reader.caller, reader.catalogue, reader.records
    )
    return dry_run(licensed, call).refusal
