"""Finding items in the catalogue."""

from collections import Counter
from collections.abc import Iterator

from bot.engine.catalogues import homebrew
from bot.engine.read_context import ReadContext
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.plurals import singulars
from bot.model.state import Rules
from bot.model.text import listed, name_key, one_line
from bot.queries.visibility import Visible, listings
from bot.rules.buying.economies import in_use
from bot.rules.rule_set import rule_sets_on

MAX_EXAMPLES = 6


def search_catalogue(ctx: ReadContext, search: str, homebrew_only: bool) -> list[Visible]:
    """Shipped items that these rules do not price are left out."""
    rules, economies = ctx.state.rules, in_use(ctx.state.rules)
    readings = [name_key(each) for each in singulars(one_line(search[:200]))]
    own = {definition.key for definition in homebrew(ctx.campaign).values()}

    def belongs(definition: ItemDefinition) -> bool:
        if definition.key in own:
            return True
        return not homebrew_only and (
            definition.secret or any(economy.prices(definition) for economy in economies)
        )

    def is_wanted(definition: ItemDefinition) -> bool:
        if any(wanted in definition.key for wanted in readings):
            return True
        words = (
            *_search_words(rules, definition),
            *_prices(rules, definition),
            *definition.aliases,
        )
        return any(name_key(word) in readings for word in words)

    return [
        each for each in listings(ctx) if belongs(each.definition) and is_wanted(each.definition)
    ]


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


def _search_words(rules: Rules, definition: ItemDefinition) -> Iterator[str]:
    yield from (definition.kind, *definition.tags)
    yield from ["special"] * bool(definition.special) + ["hidden"] * definition.hidden
    for rule_set in rule_sets_on(rules):
        yield from rule_set.search_words(definition)


def _prices(rules: Rules, definition: ItemDefinition) -> Iterator[str]:
    unlicensed = replace(definition, licence=None)  # or `Value 8` would miss `Value 8 (Illegal)`
    return filter(None, (economy.price_text(rules, unlicensed) for economy in in_use(rules)))
