"""A shop as one visitor finds it."""

import asyncio
from collections.abc import Iterable

from bot.actions.shops import dealing, shelves
from bot.catalogue.piles import Pile
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.refusals import Refusal
from bot.model.shops import Shop
from bot.queries.inventory import is_for_sale
from bot.queries.prospects import Prospect, offer_prospect
from bot.rules.shops.pricing import Offer


class Visit(Frozen):
    shop: Shop
    visitor: Character | None
    is_here: bool
    obstacle: str = ""  # why nothing can be bought or sold now, wherever the visitor is

    @property
    def customer(self) -> Character | None:
        return self.visitor if self.is_here and not self.obstacle else None


class ShelfLine(Frozen):
    name: str
    offer: Offer
    left: int | None
    prospect: Prospect | None  # None if it is not possible now, or there is no customer


def visit_of(ctx: ReadContext, shop: str, character: str | None) -> Visit:
    found = shelves.find_shop(ctx, shop)
    visitor = ctx.character(character) if character else ctx.active_character()
    visit = Visit(found, visitor, shelves.trades_here(ctx, found))
    try:
        ctx.state.require_market()
    except Refusal as refusal:
        return replace(visit, obstacle=refusal.message)
    return visit


async def shelf_lines(
    ctx: ReadContext, customer: Character | None, offers: Iterable[tuple[str, Offer]]
) -> list[ShelfLine]:
    state = replace(ctx.state, stamp="odds")

    def line(name: str, offer: Offer) -> ShelfLine:
        prospect = offer_prospect(state, customer.id, offer) if customer else None
        return ShelfLine(name, offer, offer.shop.left(offer.ware, state.hour), prospect)

    return await asyncio.to_thread(lambda: [line(*each) for each in offers])


def wanted_piles(ctx: ReadContext, shop: Shop, seller: Character) -> list[Pile]:
    return [
        pile
        for pile in ctx.piles(seller.id)
        if is_for_sale(ctx.state.rules, pile) and dealing.demand_for(shop, pile.item.definition)
    ]
