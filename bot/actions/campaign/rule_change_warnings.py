"""Telling a GM which shops and loot tables a change of the rules leaves unable to work."""

import re

from bot.engine.action_context import noted
from bot.engine.read_context import ReadContext
from bot.engine.vocabulary import units_of
from bot.formats.amounts import find_unit
from bot.model.hauls import LootTable
from bot.model.outcome import RuleResult, sentences
from bot.model.shops import Shop
from bot.model.state import Rules
from bot.model.text import listed_first
from bot.rules.shops.pricing import offer_of

MAX_NAMED = 10

_AFTER_A_NUMBER = re.compile(r"(?<=[\d½]) ?([^\W\d_]+)(?: ([^\W\d_]+))?")


def with_stranded_noted(ctx: ReadContext, result: RuleResult) -> RuleResult:
    before, after = ctx.state.rules, result.state.rules
    shops = [shop for shop in ctx.state.shops.values() if _loses_wares(shop, before, after)]
    tables = _tables_naming_lost_units(ctx, before, after)
    of_shops, of_tables = listed_first(shops, MAX_NAMED), listed_first(tables, MAX_NAMED)
    notes = sentences(
        of_shops and f"Wares that these rules cannot price leave the shelves of {of_shops}.",
        of_tables and f"Loot tables name what is no longer counted. Edit {of_tables}.",
    )
    return noted(result, *notes)


def _loses_wares(shop: Shop, before: Rules, after: Rules) -> bool:
    wares = shop.wares.values()
    return any(not offer_of(after, shop, ware) and offer_of(before, shop, ware) for ware in wares)


def _tables_naming_lost_units(ctx: ReadContext, before: Rules, after: Rules) -> list[LootTable]:
    """A table's lines are text, and reading them all in full could take seconds."""
    kept = units_of(after)
    lost = {word: unit for word, unit in units_of(before).items() if word not in kept}

    def names_one(line: str) -> bool:
        found = _AFTER_A_NUMBER.findall(line)
        return any(find_unit(each, lost) for pair in found for each in (pair[0], " ".join(pair)))

    return [
        table
        for table in (ctx.state.loot_tables.values() if lost else ())
        if any(names_one(ctx.campaign.words(line.text)) for line in table.lines)
    ]
