"""A shop's stock as the text that a GM edits. It reads back as the same stock."""

from collections.abc import Iterator

from bot.actions.shops.stock_reader import SETTINGS
from bot.actions.shops.wares import as_listed_now
from bot.engine.read_context import ReadContext
from bot.engine.vocabulary import vocabulary_of
from bot.formats.lists.entries import Clause, Items
from bot.formats.lists.quoting import quote
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.lists.writer import write_clause
from bot.model.items import ItemDefinition
from bot.model.shops import Demand, Price, Shop, Ware
from bot.model.text import duration, name_key
from bot.rules.rule_set import ECONOMIES
from bot.rules.shops.fixed_prices import labelled
from bot.rules.shops.pricing import offer_of


def write_stock(ctx: ReadContext, shop: Shop) -> str:
    vocabulary = vocabulary_of(ctx, settings=SETTINGS)
    wares = sorted(shop.wares.values(), key=lambda ware: (name_key(ware.definition.name), ware.key))
    return "\n".join([*(_line(ctx, vocabulary, ware) for ware in wares), *_settings(shop)])


def lines_off_the_shelf(ctx: ReadContext, shop: Shop) -> dict[str, Ware]:
    """The wares that are hidden now, or that these rules cannot price, by their lines."""
    vocabulary, rules = vocabulary_of(ctx, settings=SETTINGS), ctx.state.rules
    return {
        _line(ctx, vocabulary, ware): ware
        for ware in shop.wares.values()
        if not ((now := as_listed_now(ctx, ware)) and offer_of(rules, shop, now))
    }


def _settings(shop: Shop) -> Iterator[str]:
    if shop.tags:
        yield f"tag: {', '.join(shop.tags)}"
    if shop.restock_hours:
        yield f"restock: {duration(shop.restock_hours)}"
    if shop.buys != Shop(0).buys:
        yield from map(_buys_line, shop.buys) if shop.buys else ["buys: nothing"]


def _buys_line(demand: Demand) -> str:
    word = quote(demand.word) if demand.by == "name" else demand.word or "anything"
    return f"buys: {word}" + ("" if demand.percent is None else f" at {demand.percent}%")


def _line(ctx: ReadContext, vocabulary: Vocabulary, ware: Ware) -> str:
    if ware.payout:
        named = " + ".join(labelled(ctx.state.rules, ware.payout))
    else:
        named = write_clause(Clause(_items(ctx, as_listed_now(ctx, ware) or ware)), vocabulary)
    price = f" = {_price(ctx, vocabulary, ware.price)}" if ware.price else ""
    return named + price + (f", takes {duration(ware.hours)}" if ware.hours else "")


def _items(ctx: ReadContext, ware: Ware) -> Items:
    """Its brackets hold whatever prices differ from the catalogue's."""
    definition = ware.definition
    listing = ctx.catalogue.named(definition.key) or ItemDefinition(definition.name)
    prices = {
        economy.price_column: price
        for name, economy in ECONOMIES.items()
        if isinstance(price := definition.column(economy.price_column), int)
        and (name == ware.economy or price != listing.column(economy.price_column))
    }
    category = definition.category[:1] if definition.category != listing.category else ()
    marks = (*([ware.grade] if ware.grade else []), *category)
    note = ctx.campaign.words(ware.note) if ware.note else ""
    return Items(definition.name, ware.count, marks, prices, note)


def _price(ctx: ReadContext, vocabulary: Vocabulary, price: Price) -> str:
    parts = (Items(part.name, part.count if part.count > 1 else None) for part in price.parts)
    written = (write_clause(Clause(items), vocabulary) for items in parts)
    return " + ".join([*written, *labelled(ctx.state.rules, price.amounts)])
