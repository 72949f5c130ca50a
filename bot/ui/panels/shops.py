"""Browsing the shops: which there are, and what is on one's shelves."""

from collections.abc import Iterator

from bot.actions.shops import shelves
from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.shops import Shop
from bot.model.text import duration, name_key, shorten
from bot.queries.shops import ShelfLine, Visit, shelf_lines, visit_of
from bot.rules.buying.stock import hours_to_restock
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, page_of
from bot.ui.panels.home_link import home_link
from bot.ui.panels.shop_pages import (
    MAX_LINE_LENGTH,
    buying,
    buys_line,
    purse_lines,
    selling,
)
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.receipts import paragraphs
from bot.ui.render.wares import ware_facts

WARES_PER_PAGE = 10
SHOPS_PER_PAGE = 25


@view(name="shop")
async def visit_shop(
    ctx: ReadContext, page: int, name: str | None = None, character: str | None = None
) -> Page:
    """With no name, the only shop that trades here, or else a list of them all."""
    if name is None:
        here = shelves.shops_here(ctx)
        if len(here) != 1:
            return directory(ctx, page, character)
        name = str(here[0])
    visit = visit_of(ctx, name, character)
    offers, number, count = page_of(
        [*shelves.offers(ctx, visit.shop).items()], page, WARES_PER_PAGE
    )
    shelf = await shelf_lines(ctx, visit.customer, offers)
    lines = paragraphs(
        [*_conditions(ctx, visit), *purse_lines(ctx, visit.visitor)],
        [_line(ctx, visit, line) for line in shelf] or ["Nothing is for sale here now."],
        list(_terms(ctx, visit.shop)),
    )
    title, controls = escape(shelves.name_of(ctx, visit.shop)), _controls(ctx, visit, shelf)
    return Page(title, lines, number, number + 1 < count, count, list(controls), shareable=False)


@view(name="shops")
def directory(ctx: ReadContext, page: int, character: str | None = None) -> Page:
    visitor = character and str(ctx.character(character))
    ordered = sorted(
        ctx.state.shops.values(),
        key=lambda shop: (not shelves.trades_here(ctx, shop), name_key(shelves.name_of(ctx, shop))),
    )
    shown, number, count = page_of(ordered, page, SHOPS_PER_PAGE)
    lines = [
        f"**{render_text(ctx.campaign, shop)}**" + (f" · in <#{shop.channel}>" * bool(shop.channel))
        for shop in shown
    ]
    links = [
        Link(
            shelves.name_of(ctx, each),
            ViewCall(visit_shop, {"name": str(each), "character": visitor}),
        )
        for each in shown
    ]
    none = ["No shop is open. A GM opens one with /shop open."]
    controls = [LinkMenu("Visit a shop", links)]
    return Page("Shops", lines or none, number, number + 1 < count, count, controls)


def _conditions(ctx: ReadContext, visit: Visit) -> Iterator[str]:
    if not visit.is_here:
        yield f"⚠️ It trades only in <#{visit.shop.channel}>."
    elif visit.obstacle:
        yield f"⚠️ {escape(visit.obstacle)}"
    elif visit.visitor is None:
        yield "To buy or sell, name a character or join with /character create."


def _line(ctx: ReadContext, visit: Visit, line: ShelfLine) -> str:
    note = line.offer.ware.note
    facts = ware_facts(ctx.state.rules, line, bool(visit.customer))
    about = f" ({escape(shorten(ctx.campaign.words(note), 40))})" if note else ""
    return shorten(f"**{escape(line.name)}**{about} · {escape(' · '.join(facts))}", MAX_LINE_LENGTH)


def _terms(ctx: ReadContext, shop: Shop) -> Iterator[str]:
    yield buys_line(shop)
    if wait := hours_to_restock(ctx.state, shop):
        yield f"Restocks in {duration(wait)}"


def _controls(ctx: ReadContext, visit: Visit, shelf: list[ShelfLine]) -> Iterator[Control]:
    if visit.customer:
        where = {"shop": str(visit.shop), "character": str(visit.customer)}
        if visit.shop.buys:
            yield Link("Sell", ViewCall(selling, where))
    if len(ctx.state.shops) > 1:
        yield Link(
            "All shops", ViewCall(directory, {"character": visit.visitor and str(visit.visitor)})
        )
    if visit.visitor:
        yield home_link(visit.visitor)
    if visit.customer:
        links = [
            Link(
                f"{line.name} · {line.offer.cost_text(ctx.state.rules)}",
                ViewCall(buying, where | {"item": line.name}),
            )
            for line in shelf
        ]
        yield LinkMenu("Buy…", links)
