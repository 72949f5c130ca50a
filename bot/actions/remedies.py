"""The remedies that belong to particular actions, such as a licence for what needs one."""

from collections.abc import Iterator
from inspect import iscoroutinefunction

from bot.actions.characters import creation
from bot.actions.economies import goods, group_purchases, market, value
from bot.actions.expeditions import rosters
from bot.actions.gm import adjustments, scenes
from bot.actions.items import gear
from bot.actions.shops.dealing import SoldInShops
from bot.engine.action_context import ActionCall, ActionContext, action_call
from bot.engine.dry_run import dry_run
from bot.engine.read_context import ReadContext
from bot.engine.remedies import MAX_CHOICES, Remedy, only_workable, remedy_for, takes, with_options
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.refusals import (
    BeyondOneScore,
    Closed,
    NeedsCategory,
    NoCharacter,
    NotAtHand,
    NotOnExpedition,
    NotSold,
    Refusal,
)
from bot.model.text import plural, text_reference
from bot.rules.games.value import licences as licence_rules
from bot.rules.games.value.economy import FENCED
from bot.rules.games.value.licences import Unlicensed
from bot.rules.rule_set import ECONOMIES


@remedy_for(NoCharacter, reads_too=True)
def _join_or_stand_in(refusal: NoCharacter, ctx: ReadContext) -> list[Remedy]:
    others = _stand_ins(ctx) if refusal.may_stand_in and isinstance(ctx, ActionContext) else []
    if others:
        refusal.message += " As a GM, you can also act for someone else."
    elif refusal.may_stand_in and not isinstance(ctx, ActionContext) and ctx.state.people:
        refusal.message += " For someone else's, name them in the character option."
    return [Remedy("Join", action_call(creation.join)), *others]


def _stand_ins(ctx: ActionContext) -> list[Remedy]:
    if not takes(ctx.call, "character") or iscoroutinefunction(ctx.call.action):
        return []
    each = (
        Remedy(f"As {ctx.name_of(member)}", with_options(ctx.call, character=str(member)))
        for member in ctx.state.party[:MAX_CHOICES]
    )
    return only_workable(ctx.as_started(), each)


@remedy_for(Closed)
def _reopen(refusal: Closed, ctx: ActionContext) -> list[Remedy]:
    ways = {
        "battle": Remedy("End the battle", action_call(scenes.battle, action="end")),
        "market": Remedy("Open the market", action_call(adjustments.market, state="open")),
        "lock": Remedy("Unlock the stash", action_call(scenes.lock_stash, action="unlock")),
    }
    return [ways[refusal.by]] if ctx.is_gm else []


@remedy_for(NotAtHand)
def _fetch(refusal: NotAtHand, ctx: ActionContext) -> list[Remedy]:
    call = action_call(gear.fetch, item=refusal.item, character=text_reference(refusal.holder))
    fetching = [Remedy(f"Fetch {refusal.item}", call)] * (refusal.holder == ctx.acting)
    return only_workable(ctx.as_started(), fetching, refusal)


@remedy_for(NotOnExpedition)
def _join_expedition(refusal: NotOnExpedition, ctx: ActionContext) -> list[Remedy]:
    call = action_call(rosters.join_expedition, character=text_reference(refusal.who))
    return only_workable(ctx.as_started(), [Remedy("Join the expedition", call)], refusal)


@remedy_for(NotSold)
def _search_instead(refusal: NotSold, ctx: ActionContext) -> list[Remedy]:
    definition = ctx.catalogue.find(ctx.call.options.get("item", ""), secrets=False)
    if definition is None or not definition.category or not ctx.state.rules.uses("goods"):
        return []
    character = ctx.call.options.get("character")
    call = action_call(goods.search, item=definition.name, character=character)
    cost = ECONOMIES["goods"].price_text(ctx.state.rules, definition)
    return only_workable(ctx.as_started(), [Remedy("Search for it", call, cost)], refusal)


@remedy_for(goods.NeedsMix)
def _mix_categories(refusal: goods.NeedsMix, ctx: ActionContext) -> list[Remedy]:
    mixing = Remedy("Barter with a mix", with_options(ctx.call, **{refusal.side: "mixed"}))
    return only_workable(ctx.as_started(), [mixing], refusal)


@remedy_for(NeedsCategory)
def _pick_category(refusal: NeedsCategory, ctx: ActionContext) -> list[Remedy]:
    each = [
        Remedy(name.title(), with_options(ctx.call, category=name)) for name in refusal.categories
    ]
    return only_workable(ctx.as_started(), each, refusal)


@remedy_for(BeyondOneScore)
def _pool_scores(refusal: BeyondOneScore, ctx: ActionContext) -> list[Remedy]:
    if "item" not in ctx.call.options or len(ctx.state.people) < 2:
        refusal.message += " A gain roll can raise it: see /wealthroll."
        return []
    refusal.message += " Pool with others in a /grouppurchase."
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


@remedy_for(Unlicensed)
def _licence_or_black_market(refusal: Unlicensed, ctx: ActionContext) -> list[Remedy]:
    reader = ctx.as_started()
    return only_workable(reader, _ways_to_trade_unlicensed(refusal, ctx, reader), refusal)


def _ways_to_trade_unlicensed(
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
