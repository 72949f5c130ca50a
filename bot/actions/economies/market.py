"""Buying, selling and spending."""

from collections.abc import Callable

from bot.actions.economies.pricing import listed_or_blank, priced
from bot.actions.items.offered import offered_pile
from bot.actions.items.stash_access import actor_and_holder, ask_to_use_stash
from bot.actions.shops import dealing
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.engine.typed_options import TypedAmount, amount_of
from bot.model import limits
from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal, within
from bot.model.text import name_key, quoted, text_reference
from bot.rules.buying import economies
from bot.rules.economy import Market, Portion, Purchase, Sale, Size, Take
from bot.rules.games.tiers.economy import MONEY
from bot.rules.holdings.parcels import Parcel
from bot.rules.items import loot
from bot.rules.rule_set import ECONOMIES
from bot.rules.shops import pricing
from bot.rules.transfers.stash_sales import sell_from_stash


@action(resumable=True)
def buy(
    ctx: ActionContext,
    item: str,
    quantity: int = 1,
    using: str | None = None,
    market: Market = "legal",
    rush: int = 0,
    take: Take | None = None,
    size: Size = "medium",
    portion: Portion = "whole",
    pay_with: str | None = None,
    character: str | None = None,
    unlisted: bool = False,
    shop: str | None = None,
    price: str = "",
) -> RuleResult:
    """`price` is the digest of the one that a shop's panel showed."""
    rules = ctx.state.rules
    if shop is not None:
        dealing.require_lawful(market)
    is_elsewhere = shop is None and (ctx.resumed or using or market == "black")
    if offer := None if is_elsewhere else dealing.find_offer(ctx, item, shop):
        dealing.require_terms(ctx, offer, using, price)
        who = ctx.actor(character)
        trade_in = trade_in_named(ctx, who, pay_with, offer.ware.definition, quantity)
        terms = {"rush": rush, "take": take, "size": size, "portion": portion, "pay_with": trade_in}
        return pricing.buy(
            ctx.state, ctx.dice, offer, replace(offer.purchase(who, quantity), **terms)
        )
    economies.require_open_market(rules, quoted(item))
    economies.buying_economies(rules)
    rules.require(using)
    ctx.state.require_market()
    who = ctx.actor(character)
    within("The quantity", quantity, 1, limits.MAX_QUANTITY)
    definition = listed_or_blank(ctx, item, unlisted)
    usual = economies.usual_economy(rules, definition)
    economy = ECONOMIES[using] if using else usual
    buyer = ctx.state[who]
    purchase = Purchase(who, definition, quantity, market, rush, take, size, portion)
    is_listed = economy.prices(definition)
    request = "{buyer} wants to buy {wares}."
    trading_in = f", paying with {quoted(pay_with)}" if pay_with else ""
    definition = priced(
        ctx, definition, economy.name, request, buyer=buyer, wares=f"{purchase}{trading_in}"
    ).definition
    purchase = replace(
        purchase,
        definition=definition,
        pay_with=trade_in_named(ctx, who, pay_with, definition, quantity),
    )
    if economy is not usual and is_listed:
        ctx.ask_gm(
            "{buyer} wants to buy {purchase} at {cost}, instead of {usual}.",
            buyer=buyer,
            purchase=purchase,
            cost=economy.cost_text(rules, purchase),
            usual=usual.cost_text(rules, Purchase(who, definition, quantity)),
        )
    return economies.buy(ctx.state, ctx.dice, purchase, economy)


def trade_in_named(
    ctx: ReadContext, who: int, typed: str | None, definition: ItemDefinition, quantity: int
) -> tuple[Stack, ...]:
    if typed is None:
        return ()
    if name_key(typed) not in MONEY.values():
        return ctx.pile(who, typed).for_sale(quantity, is_tiered)
    if name_key(typed) != MONEY.get(definition.tier or 0):
        raise Refusal(
            "Currency pays for tier 1 and Treasure for tier 2. /barter swaps one for the other."
        )
    return ()


@action(resumable=True)
def sell(
    ctx: ActionContext,
    item: str,
    quantity: int = 1,
    market: Market = "legal",
    character: str | None = None,
    shop: str | None = None,
) -> RuleResult:
    who, holder = actor_and_holder(ctx, character)

    def sells(unit: Item) -> bool:
        return economies.can_sell(ctx.state.rules, unit, market)

    sale = Sale(who, stacks_for_sale(ctx, holder, item, quantity, sells, market), market)
    if shop is not None:
        # A request may be approved from another channel, and the seller has not moved.
        sale = dealing.sale_to(ctx, shop, sale, from_anywhere=bool(ctx.resumed))
        ctx.pin(shop=text_reference(sale.shop or 0))
    if ctx.state[holder].is_person:
        return economies.sell(ctx.state, ctx.dice, sale)
    ask_to_use_stash(ctx, who, "sell", Parcel(sale.stacks))
    return sell_from_stash(ctx.state, ctx.dice, sale, ctx.person)


def stacks_for_sale(
    ctx: ActionContext,
    who: int,
    item: str,
    quantity: int,
    sells: Callable[[Item], bool],
    market: Market = "legal",
) -> tuple[Stack, ...]:
    stacks = offered_pile(ctx, who, item, quantity).for_sale(quantity, sells)
    parcel = Parcel(stacks)
    ctx.ask_gm_if_strict(
        "{seller} wants to sell {shown}{where}.",
        seller=ctx.state[who],
        shown=parcel.described(ctx.state.rules),
        where=" on the black market" if market == "black" else "",
        unit=parcel.item,
    )
    return stacks


def is_tiered(item: Item) -> bool:
    return item.economy == "tiers"


@action(resumable=True)
def spend(
    ctx: ActionContext,
    resource: str,
    amount: TypedAmount,
    reason: str | None = None,
    character: str | None = None,
) -> RuleResult:
    who, holder = actor_and_holder(ctx, character)
    name, counted = amount_of(ctx.state.rules, resource, amount)
    if not ctx.state[holder].is_person:
        ask_to_use_stash(ctx, who, "spend", Parcel(amounts={name: counted}))
    result = loot.charge(ctx.state, holder, name, counted, "spends")
    return ctx.with_reason(result, reason)
