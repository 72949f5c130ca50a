"""A GM opens, edits and closes shops."""

from collections.abc import Iterator

from bot.actions.lists.resolving import confirm_new_items
from bot.actions.shops import shelves
from bot.actions.shops.selectors import known_tags
from bot.actions.shops.stock_reader import read_stock
from bot.actions.shops.stock_writer import lines_off_the_shelf, write_stock
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.model import shops
from bot.model.frozen import replace, without
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal, within
from bot.model.shops import Shop
from bot.model.text import (
    clean_name,
    duration,
    listed,
    listed_first,
    name_key,
    plural,
    quoted,
    shorten,
    signed,
)
from bot.rules.buying import economies
from bot.rules.buying.stock import with_shop
from bot.rules.shops import payouts

MAX_STOCK_LENGTH = 4_000  # what a form holds, so that every shop can be edited in one
WARES_ON_A_RECEIPT = 8


@action
def open_shop(
    ctx: ActionContext, name: str, stock: str = "", markup: int = 0, here: bool = False
) -> RuleResult:
    require_can_open(ctx, name, markup)
    shop = Shop(ctx.store_text(clean_name(name, "A shop's name")), stocked_at=ctx.state.hour)
    shop = _restocked(ctx, _with_terms(ctx, shop, markup, here), stock)
    return _saved(ctx, shop, f"{shop} opens")


def require_can_open(ctx: ReadContext, name: str, markup: int) -> None:
    """Refuse whatever no stock could mend."""
    ctx.require_gm()
    _checked_markup(markup)
    key = name_key(clean_name(name, "A shop's name"))
    if any(name_key(shelves.name_of(ctx, shop)) == key for shop in ctx.state.shops.values()):
        raise Refusal(f"There is already a shop called {quoted(name)}. Change it with /shop edit.")
    if len(ctx.state.shops) >= shops.MAX_SHOPS:
        raise Refusal(f"A campaign has at most {shops.MAX_SHOPS} shops. /shop close one first.")


@action
def edit_shop(
    ctx: ActionContext,
    name: str,
    stock: str | None = None,
    markup: int | None = None,
    here: bool | None = None,
    refill: bool = False,
) -> RuleResult:
    ctx.require_gm()
    before = shelves.find_shop(ctx, name)
    shop = _with_terms(ctx, before, markup, here)
    if stock is not None:
        shop = _restocked(ctx, shop, stock)
    if shop.restock_hours != before.restock_hours:  # the new period runs from the last restock
        shop = replace(shop, stocked_at=before.last_restock(ctx.state.hour))
    if shop == before and not (refill and before.current_sales(ctx.state.hour)):
        advice = "Its shelves are full" if refill else "To fill its shelves again, choose refill"
        raise Refusal(f"That would change nothing about {shop}. {advice}.")
    headline = f"{shop} is refilled" if shop == before else f"{shop} changes"
    sold = {} if refill else shop.current_sales(ctx.state.hour)
    return _saved(ctx, replace(shop, sold=sold), headline)


@action
def close_shop(ctx: ActionContext, name: str) -> RuleResult:
    ctx.require_gm()
    shop = shelves.find_shop(ctx, name)
    state = replace(ctx.state, shops=without(ctx.state.shops, shop.id))
    notes = ("What was ordered there still arrives. /gm undo opens it again.",)
    return RuleResult(state, Outcome("shop", f"{shop} closes", notes=notes))


def _checked_markup(markup: int) -> int:
    return within("The markup, in percent,", markup, *shops.MARKUP_RANGE)


def _with_terms(ctx: ActionContext, shop: Shop, markup: int | None, here: bool | None) -> Shop:
    if markup is not None:
        shop = replace(shop, markup=_checked_markup(markup))
    if here is not None:
        shop = replace(shop, channel=str(ctx.caller.places[0]) if here else None)
    return shop


def _restocked(ctx: ActionContext, before: Shop, text: str) -> Shop:
    stock = read_stock(ctx, before, text, lines_off_the_shelf(ctx, before))
    shop = stock.shop
    if not (shop.wares or shop.tags or (shop.buys and text.strip())):
        raise Refusal("A shop needs something to sell or to buy. List at least one line.")
    if len(write_stock(ctx, shop)) > MAX_STOCK_LENGTH:
        raise Refusal(
            f"A shop's stock can have at most {MAX_STOCK_LENGTH:,} characters. Open a second "
            "shop, or cover many items with one tag: line."
        )
    state = with_shop(ctx.state, shop)
    payouts.require_bounded(
        state, (w for each in state.shops.values() for w in each.wares.values())
    )
    if unused := sorted({*shop.tags} - {*before.tags, *known_tags(ctx).values()}):
        ctx.confirm(
            "No item in the catalogue is tagged {tags} yet, so that stocks nothing until one is.",
            tags=listed(unused, "or"),
        )
    known = {ware.definition.name for ware in before.wares.values()} | {
        part.name for ware in before.wares.values() if ware.price for part in ware.price.parts
    }
    new = (each for each in stock.items if not each.is_repriced and each.name not in known)
    confirm_new_items(ctx, new)
    return shop


def _saved(ctx: ActionContext, shop: Shop, headline: str) -> RuleResult:
    names = list(shelves.offers(ctx, shop))
    verdict = f"{plural(len(names), 'ware')} for sale" if names else "It only buys, for now"
    notes = tuple(_notes(ctx, shop, names))
    return RuleResult(with_shop(ctx.state, shop), Outcome("shop", headline, verdict, notes=notes))


def _notes(ctx: ActionContext, shop: Shop, names: list[str]) -> Iterator[str]:
    if names:
        yield f"{listed_first([shorten(name, 40) for name in names], WARES_ON_A_RECEIPT)}."
    in_use = economies.in_use(ctx.state.rules)
    if shop.markup:
        effects = (each.describe_markup(shop.markup) for each in in_use if each.describe_markup)
        yield f"Markup {signed(shop.markup)}%: {listed(effects)}."
    has_rate = any(demand.percent is not None for demand in shop.buys)
    if has_rate and not any("percent" in economy.options for economy in in_use):
        yield "Its rates apply only to prices in money. Here it buys by the usual rule."
    if shop.restock_hours:
        yield f"It restocks every {_period(shop.restock_hours)}."
    yield "Browse it with /shop visit" + (", in its own channel." if shop.channel else ".")


def _period(hours: int) -> str:
    return {1: "hour", 24: "day"}.get(hours) or duration(hours)
