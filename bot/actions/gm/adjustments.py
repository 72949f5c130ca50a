"""What a GM hands out, takes away and sets."""

from typing import Literal

from bot.catalogue.matching import near_names
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.engine.typed_options import TypedAmount, amount_of, stat_named
from bot.model import limits
from bot.model.frozen import replace, with_key, without
from bot.model.items import Grade, Stack
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import NeedsChoice, Refusal, within
from bot.model.stats import Category
from bot.model.text import clean_text, listed, quoted
from bot.rules.games.goods import improvements
from bot.rules.holdings.friendship import POINTS_PER_ITEM
from bot.rules.items import loot


def gm_target(ctx: ActionContext, typed: str, *, stash: bool = False) -> int:
    """Authorise a GM, and find whom they mean."""
    ctx.require_gm()
    ctx.acting = ctx.find_character(typed, stash=stash).id
    return ctx.acting


@action(rule_set="goods")
def fine(
    ctx: ActionContext,
    character: str,
    action: Literal["grant", "warn", "lift", "revoke"],
    reason: str | None = None,
) -> RuleResult:
    who = gm_target(ctx, character)
    if action == "grant":
        result = improvements.improve(ctx.state, who, "fine")
    elif action == "warn":
        result = improvements.warn(ctx.state, who)
    elif action == "lift":
        result = improvements.lift_warning(ctx.state, who)
    else:
        if not ctx.state[who].fine_warned:
            ctx.confirm(
                "{who} has had no warning, and so no chance to prevent this. Revoke anyway?",
                who=ctx.state[who],
            )
        result = improvements.revoke(ctx.state, who)
    return ctx.with_reason(result, reason)


@action(rule_set="goods")
def improve(ctx: ActionContext, character: str, skill: Category) -> RuleResult:
    who = gm_target(ctx, character)
    return improvements.improve(ctx.state, who, skill)


@action
def give_loot(
    ctx: ActionContext,
    resource: str,
    amount: TypedAmount,
    character: str | None = None,
    split: bool = False,
    reason: str | None = None,
) -> RuleResult:
    ctx.require_gm()
    if character is not None and split:
        raise Refusal(
            "Loot goes to one character or is split among the party, not both. Leave out one of "
            "them."
        )
    party = [member.id for member in ctx.state.party]
    receivers = party if character is None else [gm_target(ctx, character, stash=True)]
    resource, total = amount_of(
        ctx.state.rules, resource, amount, shares=len(party) + 1 if split else 1
    )
    return ctx.with_reason(loot.loot(ctx.state, receivers, resource, total, split), reason)


@action
def give_item(
    ctx: ActionContext,
    character: str,
    item: str,
    grade: Grade | None = None,
    quantity: int = 1,
    previous_points: int = 0,
    reason: str | None = None,
    secret: str | None = None,
) -> RuleResult:
    who = gm_target(ctx, character, stash=True)
    within("The quantity", quantity, 1, limits.MAX_QUANTITY)
    within("A previous owner's points", previous_points, 0, POINTS_PER_ITEM)
    definition = ctx.definition(item, secrets=True)
    if words := clean_text(secret or "", "A secret", limits.MAX_NOTE_LENGTH):
        definition = replace(definition, secret_text=words)
    unit = loot.gift(ctx.state, definition, grade, previous_points)
    return ctx.with_reason(loot.give(ctx.state, who, Stack(unit, quantity)), reason)


@action
def take(
    ctx: ActionContext,
    character: str,
    item: str | None = None,
    quantity: int = 1,
    resource: str | None = None,
    amount: TypedAmount | None = None,
    reason: str | None = None,
) -> RuleResult:
    who = gm_target(ctx, character, stash=True)
    if item is not None and resource is None and amount is None:
        result = loot.take(ctx.state, who, ctx.pile(who, item).first(quantity), "loses")
    elif item is not None or amount is None:
        raise Refusal("Name either an item, or a resource with its amount.")
    else:
        result = loot.charge(ctx.state, who, *amount_of(ctx.state.rules, resource, amount), "loses")
    return ctx.with_reason(result, reason)


@action
def set_stat(
    ctx: ActionContext, character: str, stat: str, value: float, reason: str | None = None
) -> RuleResult:
    who = gm_target(ctx, character, stash=True)
    found = stat_named(ctx.state.rules, stat)
    if found is None:
        known = ctx.state.rules.stats
        message = f"{quoted(stat)} is not a stat. Choose {listed(known, 'or')}."
        raise NeedsChoice(message, stat, near_names(stat, known))
    name, about = found
    ctx.state.rules.require(about.module)
    return ctx.with_reason(loot.set_stat(ctx.state, who, name, about.parse(value)), reason)


@action
def market(
    ctx: ActionContext,
    state: Literal["open", "closed"] | None = None,
    item: str | None = None,
    supply: Literal["rare", "abundant", "normal"] | None = None,
) -> RuleResult:
    ctx.require_gm()
    after, news = ctx.state, []
    if (item is None) != (supply is None) or not (state or supply):
        raise Refusal("Give the market's state, or an item with its supply.")
    if state:
        after = after.edit_place(market_open=state == "open")
        news.append(f"The market is {state}")
    if item is not None:
        after.rules.require("tiers")
        definition = ctx.definition(item)
        supplies = without(after.place.supply, definition.key)
        old_key = definition.stored_keys[1]
        if not ctx.catalogue.named(old_key):  # or else it is that item's
            supplies = without(supplies, old_key)
        if supply and supply != "normal":
            supplies = with_key(supplies, definition.key, supply)
        after = after.edit_place(supply=supplies)
        news.append(
            f"{definition.name} is {'in normal supply' if supply == 'normal' else supply} here"
        )
    if after == ctx.state:
        raise Refusal(f"{'. '.join(news)} already.")
    return RuleResult(after, Outcome("market", ". ".join(news)))
