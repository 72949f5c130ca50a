"""Finding items in the catalogue."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from bot.engine.read_context import ReadContext
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.outcome import sentences
from bot.model.plurals import singulars
from bot.model.state import Rules
from bot.model.text import listed, name_key, one_line
from bot.queries.visibility import Visible, listings
from bot.rules.buying.economies import in_use
from bot.rules.rule_set import rule_sets_on

MAX_EXAMPLES = 6


def search_catalogue(ctx: ReadContext, search: str, homebrew_only: bool) -> list[Visible]:
    """Shipped items that these rules do not price are left out."""
    economies, own = in_use(ctx.state.rules), ctx.catalogue.homebrew_keys
    is_wanted = _matcher(ctx.state.rules, search)

    def is_offered(definition: ItemDefinition) -> bool:
        return definition.secret or any(economy.prices(definition) for economy in economies)

    def keep(key: str, definition: ItemDefinition) -> bool:
        belongs = key in own or (not homebrew_only and is_offered(definition))
        return belongs and (not search or is_wanted(key, definition))

    return listings(ctx, keep)


def _matcher(rules: Rules, search: str) -> Callable[[str, ItemDefinition], bool]:
    """It matches part of a name, or the whole of an alias, a search word or a price."""
    readings = [name_key(each) for each in singulars(one_line(search[:200]))]
    in_name = re.compile("|".join(map(re.escape, readings))).search
    is_meant = cache(lambda word: name_key(word) in readings)
    may_be_price = any(map(str.isnumeric, search))  # writing out every price is slow

    def is_wanted(key: str, definition: ItemDefinition) -> bool:
        words = _search_words(rules, definition) + definition.aliases
        if may_be_price:
            words += _prices(rules, definition)
        return bool(in_name(key)) or any(map(is_meant, words))

    return is_wanted


def no_match_advice(ctx: ReadContext, search: str, homebrew_only: bool) -> str:
    """Searches that would find something, for a reader whose own found nothing."""
    rules = ctx.state.rules
    found = [each.definition for each in search_catalogue(ctx, "", homebrew_only)]
    if not found:
        who = "You" if ctx.is_gm else "A GM"
        return f"Nothing is listed yet. {who} can add items with /catalogue add."
    if name_key(search) == "special" and not ctx.is_gm:
        return "Special items are not listed: only a GM gives them. Try another search."
    if near := ctx.catalogue.near_misses(search, ctx.is_gm):
        names = [each.name for each in near if any(each.key == other.key for other in found)]
        if names:
            return f"No item matches. Did you mean {listed(names, 'or')}?"
    sorts = Counter(word for each in found for word in _search_words(rules, each))
    examples = [word for word, _ in sorts.most_common(MAX_EXAMPLES)]
    prices = Counter(price for each in found for price in _prices(rules, each))
    examples += (price for price, _ in prices.most_common(1))
    return f"No item matches. Try part of a name, or one of these: {', '.join(examples)}."


def _search_words(rules: Rules, definition: ItemDefinition) -> tuple[str, ...]:
    words = (definition.kind, *definition.tags)
    if definition.secret:
        words += sentences(definition.special and "special", definition.hidden and "hidden")
    for rule_set in rule_sets_on(rules):
        words += rule_set.search_words(definition)
    return words


def _prices(rules: Rules, definition: ItemDefinition) -> tuple[str, ...]:
    if definition.licence:  # or `Value 8` would miss `Value 8 (Illegal)`
        definition = replace(definition, licence=None)
    return sentences(*[economy.price_text(rules, definition) for economy in in_use(rules)])
