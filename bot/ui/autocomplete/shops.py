"""Suggestions of shops, and of what one sells."""

from discord import app_commands

from bot.actions.shops import shelves
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.model.shops import Shop
from bot.model.text import name_key
from bot.queries.shops import shelf_lines, visit_of
from bot.ui.autocomplete.completers import Suggestions, completer, labelled
from bot.ui.render.wares import ware_facts


def _named(ctx: ReadContext, typed: str, shops: list[Shop]) -> Suggestions:
    names = {name_key(name): name for name in (shelves.name_of(ctx, shop) for shop in shops)}
    return [labelled(names[key], "") for key in matching.suggestions(typed, list(names))]


@completer
def shops_here(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _named(ctx, typed, shelves.shops_here(ctx))


@completer
def all_shops(ctx: ReadContext, typed: str, _: app_commands.Namespace) -> Suggestions:
    return _named(ctx, typed, list(ctx.state.shops.values()))


async def wares(
    ctx: ReadContext, typed: str, shop: str | None, character: str | None
) -> Suggestions:
    """Those of the named shop, or else of all that trade here."""
    visited = [shelves.find_shop(ctx, shop)] if shop else shelves.shops_here(ctx)
    if not visited:
        return []
    offers = {name_key(name): (name, offer) for name, offer in shelves.all_offers(ctx, visited)}
    customer = visit_of(ctx, str(visited[0]), character).customer
    found = (offers[key] for key in matching.suggestions(typed, list(offers)))
    return [
        labelled(line.name, ", ".join(ware_facts(ctx.state.rules, line, bool(customer))))
        for line in await shelf_lines(ctx, customer, found)
    ]
