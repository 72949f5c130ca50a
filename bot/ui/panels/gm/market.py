"""The pages on which a GM opens and closes the market, and keeps its shops."""

from collections.abc import Iterator

from bot.actions.gm.adjustments import market
from bot.actions.shops import editing, shelves
from bot.actions.shops.stock_writer import write_stock
from bot.engine.action_context import action_call
from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.frozen import replace
from bot.model.shops import MAX_SHOPS, Shop
from bot.model.text import listed, name_key, signed
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.list_form import MAX_FIELD_LENGTH, list_link
from bot.ui.core.paging import Page, page_of, paged
from bot.ui.core.panel_controls import workable
from bot.ui.panels.gm.navigation import with_controls
from bot.ui.panels.gm.shop_forms import EDITING, OPENING
from bot.ui.panels.shop_pages import MAX_LINE_LENGTH
from bot.ui.render.escaping import escape, escape_within
from bot.ui.render.receipts import paragraphs

SHOPS_PER_PAGE = 15
SUPPLY = Form(
    "Rare or abundant",
    [
        Field("item", "Which item", required=True),
        Field("supply", "Here it is", "", ("rare", "abundant", "normal"), "rare", required=True),
    ],
)


@view(name="gm_market")
def market_page(ctx: ReadContext, page: int) -> Page:
    ctx.require_gm()
    ordered = sorted(
        ctx.state.shops.values(), key=lambda shop: name_key(shelves.name_of(ctx, shop))
    )
    shown, number, count = page_of(ordered, page, SHOPS_PER_PAGE)
    listing = [
        escape(shelves.name_of(ctx, shop)) + "".join(f" · {term}" for term in _terms(shop))
        for shop in shown
    ]
    lines = paragraphs(list(_conditions(ctx)), ["**Shops**", *(listing or ["No shop is open."])])
    shops = [
        Link(shelves.name_of(ctx, shop), ViewCall(shop_page, {"name": str(shop)})) for shop in shown
    ]
    controls: list[Control] = [*_market_links(ctx), LinkMenu("Change a shop…", shops)]
    drawn = Page("Market", lines, number, number + 1 < count, count)
    return with_controls(drawn, controls, basis=())


@view(name="gm_shop")
def shop_page(ctx: ReadContext, page: int, name: str) -> Page:
    ctx.require_gm()
    shop = shelves.find_shop(ctx, name)
    stock = write_stock(ctx, shop)
    wares = [escape_within(line, MAX_LINE_LENGTH) for line in stock.splitlines()]
    lines = paragraphs(list(_terms(shop)), ["**When fully stocked**", *wares])
    links = workable(ctx, _shop_links(shop, stock))
    return with_controls(paged(escape(shelves.name_of(ctx, shop)), lines, page), links)


def _terms(shop: Shop) -> Iterator[str]:
    if shop.channel:
        yield f"Only in <#{shop.channel}>"
    if shop.markup:
        yield f"Markup {signed(shop.markup)}%"


def _conditions(ctx: ReadContext) -> Iterator[str]:
    place = ctx.state.place
    yield f"The market is **{'open' if place.market_open else 'closed'}**."
    if place.battle:
        yield "Nothing is traded until the battle ends."
    for supply in ("rare", "abundant") if ctx.state.rules.uses("tiers") else ():
        items = (ctx.catalogue.named(key) for key, each in place.supply.items() if each == supply)
        if names := listed(item.name for item in items if item):
            yield escape_within(f"{supply.title()} here: {names}", MAX_LINE_LENGTH)


def _market_links(ctx: ReadContext) -> Iterator[Link]:
    if ctx.state.place.market_open:
        yield Link("Close the market", action_call(market, state="closed"))
    else:
        yield Link("Open the market", action_call(market, state="open"))
    if len(ctx.state.shops) < MAX_SHOPS:
        yield list_link("Open a shop", OPENING)
    if ctx.state.rules.uses("tiers"):
        yield Link(SUPPLY.title, action_call(market), form=SUPPLY)


def _shop_links(shop: Shop, stock: str) -> Iterator[Link]:
    name = str(shop)
    if len(stock) <= MAX_FIELD_LENGTH:
        yield list_link("Edit the stock", EDITING, name=name, stock=stock)
    yield Link("Refill", action_call(editing.edit_shop, name=name, refill=True))
    about = "Below 0 for a discount"
    markup = Field("markup", "Percent above the usual prices", about, text=str(shop.markup))
    form = Form("Markup", [replace(markup, required=True, whole=True)])
    yield Link("Markup", action_call(editing.edit_shop, name=name), form=form)
    label = "Trade everywhere" if shop.channel else "Trade only here"
    yield Link(label, action_call(editing.edit_shop, name=name, here=not shop.channel))
    yield Link("Close it", action_call(editing.close_shop, name=name), then=ViewCall(market_page))
