"""The pages of a shop's panel on which one thing is bought or sold."""

from collections.abc import Iterator

import discord

from bot.actions.economies import market
from bot.actions.shops import dealing
from bot.engine.action_context import ActionCall
from bot.engine.calls import ViewCall, view_named
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.engine.remedies import with_options
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.outcome import sentences
from bot.model.shops import Shop
from bot.model.text import shorten, times
from bot.queries.forecasts import Question
from bot.queries.odds import odds_of
from bot.queries.sheets import summary_of
from bot.queries.shops import shelf_lines, visit_of, wanted_piles
from bot.rules.odds.choices import TAKES
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, page_of
from bot.ui.core.panel_controls import workable
from bot.ui.render.characters import number_lines
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.forecasts import prospect_lines
from bot.ui.render.wares import ware_facts

Calls = dict[str, ActionCall]  # by label

PILES_PER_PAGE = 12
MAX_LINE_LENGTH = 280  # so that a full page fits one embed
QUANTITIES = (2, 3, 4, 5, 10, 20, 50, 100)


def buys_line(shop: Shop) -> str:
    return shorten(escape(f"Buys: {dealing.demands_text(shop)}"), MAX_LINE_LENGTH)


def purse_lines(ctx: ReadContext, visitor: Character | None) -> list[str]:
    if visitor is None:
        return []
    numbers = number_lines(summary_of(ctx.state, visitor))
    return [f"**{render_text(ctx.campaign, visitor)}**", *numbers]


@view(name="buying")
async def buying(ctx: ReadContext, page: int, shop: str, character: str, item: str) -> Page:
    visit = visit_of(ctx, shop, character)
    offer = dealing.offer_in(ctx, visit.shop, item)
    (line,) = await shelf_lines(ctx, None, [(item, offer)])
    ware = offer.ware
    about = sentences(ware.note and ctx.campaign.words(ware.note), ware.definition.about)
    odds = await odds_of(ctx, Question("buy", item, shop=shop), character)
    lines = [
        *map(escape, (*about, " · ".join(ware_facts(ctx.state.rules, line, False)))),
        *prospect_lines(ctx.campaign, odds.forecasts),
    ]
    options = {"item": item, "shop": shop, "character": character}
    call = ActionCall(market.buy, options | {"price": dealing.price_digest(ctx, offer)})
    ways = {"Buy": call}
    if any(each.is_variant for each in odds.forecasts):
        ways |= {f"Take {take}": with_options(call, take=take) for take in TAKES}
    more = {
        f"{count} · {offer.cost_text(ctx.state.rules, count)}": with_options(call, quantity=count)
        for count in QUANTITIES
    }
    controls = _controls(ctx, ways, more, "Buy more than one…", _shelves(shop, character))
    return Page(escape(item), lines, controls=list(controls), shareable=False)


@view(name="selling")
def selling(ctx: ReadContext, page: int, shop: str, character: str) -> Page:
    visit, seller = visit_of(ctx, shop, character), ctx.character(character)
    held, number, count = page_of(wanted_piles(ctx, visit.shop, seller), page, PILES_PER_PAGE)
    where = {"shop": shop, "character": character}
    names = [times(pile.quantity, pile.typed_name) for pile in held]
    links = [
        Link(name, ViewCall(sale, where | {"item": pile.exact_name}))
        for name, pile in zip(names, held, strict=True)
    ]
    lines = [
        buys_line(visit.shop),
        "",
        *(
            [shorten(escape(name), MAX_LINE_LENGTH) for name in names]
            or [render_text(ctx.campaign, f"{seller} has none to sell.")]
        ),
    ]
    controls: list[Control] = [Link("Back", _shelves(shop, character)), LinkMenu("Sell…", links)]
    title = render_text(ctx.campaign, f"Sell to {visit.shop}")
    return Page(title, lines, number, number + 1 < count, count, controls, shareable=False)


@view(name="sale")
async def sale(ctx: ReadContext, page: int, shop: str, character: str, item: str) -> Page:
    pile = ctx.pile(ctx.character(character).id, item)
    odds = await odds_of(ctx, Question("sell", item, shop=shop), character)
    where = {"shop": shop, "character": character}
    call = ActionCall(market.sell, where | {"item": item})
    counts = [*(count for count in QUANTITIES if count < pile.quantity), pile.quantity]
    more = {f"{each:,}": with_options(call, quantity=each) for each in counts if each > 1}
    controls = _controls(ctx, {"Sell": call}, more, "Sell more than one…", ViewCall(selling, where))
    lines = prospect_lines(ctx.campaign, odds.forecasts)
    title = escape(times(pile.quantity, pile.typed_name))
    return Page(title, lines, controls=list(controls), shareable=False)


def _shelves(shop: str, character: str) -> ViewCall:
    return view_named("shop", {"name": shop, "character": character})


def _controls(
    ctx: ReadContext, ways: Calls, more: Calls, prompt: str, back: ViewCall
) -> Iterator[Control]:
    """Each press posts its receipt, and goes back a page."""
    for number, link in enumerate(_workable(ctx, ways, back)):
        yield link if number else replace(link, style=discord.ButtonStyle.primary)
    yield Link("Back", back)
    yield LinkMenu(prompt, _workable(ctx, more, back))


def _workable(ctx: ReadContext, calls: Calls, back: ViewCall) -> list[Link]:
    return workable(ctx, (Link(label, call, then=back) for label, call in calls.items()))
