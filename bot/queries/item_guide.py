"""How to get an item in this campaign, and what its tags mean under its rules."""

from collections.abc import Iterator

from bot.actions.shops import shelves
from bot.engine.read_context import ReadContext
from bot.model.items import ItemDefinition
from bot.model.state import Rules
from bot.model.text import titled
from bot.rules.buying.economies import in_use, ways_to_get
from bot.rules.rule_set import rule_sets_on

MAX_SHOPS_NAMED = 3
_UNDER_ANY_RULES = {"consumed": "One use.", "daily": "Its uses return each game day."}


def how_to_get(ctx: ReadContext, definition: ItemDefinition) -> list[str]:
    """By today's listing, since an owned unit may be older than that."""
    rules, listing = ctx.state.rules, ctx.catalogue.find(definition.name, secrets=False)
    ways = [*(ways_to_get(rules, listing) if listing else ()), *_in_shops(ctx, definition)]
    if ways and listing:
        ways += (line for each in rule_sets_on(rules) for line in each.buying_advice(listing))
    return ways or [_otherwise(rules, definition)]


def tag_meanings(rules: Rules, definition: ItemDefinition) -> dict[str, str]:
    known = dict(_UNDER_ANY_RULES)
    for rule_set in rule_sets_on(rules):
        known |= rule_set.tags
    return {titled(tag): known[tag] for tag in definition.tags if tag in known}


def _in_shops(ctx: ReadContext, definition: ItemDefinition) -> Iterator[str]:
    found = (shelves.offers_called(ctx, shop, definition.name) for shop in shelves.shops_here(ctx))
    for offer in [next(iter(each.values())) for each in found if each][:MAX_SHOPS_NAMED]:
        yield f"{offer.shop} sells it for {offer.cost_text(ctx.state.rules)}: see /shop visit."


def _otherwise(rules: Rules, definition: ItemDefinition) -> str:
    if definition.kind == "junk":
        return "/item add picks it up, for nothing."
    asking = (
        "/buy" if economy.buy else economy.found_by
        for economy in in_use(rules)
        if economy.found_by or rules.buying == "anywhere"
    )
    command = None if definition.secret else next(asking, None)
    return f"{command} asks a GM to price it." if command else "Only a GM can give it."
