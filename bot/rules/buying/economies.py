"""Buying and selling under whichever economy applies."""

from collections.abc import Callable, Collection
from functools import lru_cache

from bot.model import limits
from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition
from bot.model.outcome import Dice, RuleResult
from bot.model.refusals import NotSold, Refusal, within
from bot.model.state import GameState, Rules
from bot.model.stats import Stat
from bot.model.text import listed, text_reference
from bot.rules.economy import Economy, Market, Purchase, Sale
from bot.rules.holdings import assets
from bot.rules.rule_set import ECONOMIES, rule_sets_on
from bot.rules.time import waits

_OPTIONS = ("market", "rush", "take", "size", "portion", "pay_with", "design")


@lru_cache(maxsize=256)
def in_use(rules: Rules) -> tuple[Economy, ...]:
    return tuple(each.economy for each in rule_sets_on(rules) if each.economy)


def has_grades(rules: Rules) -> bool:
    return any(economy.usual_grade for economy in in_use(rules))


def measures_of_wealth(rules: Rules) -> dict[str, Stat]:
    """What is earned and spent, and the standing of an economy that counts nothing out."""
    stats = rules.stats
    counted = {name for name, stat in stats.items() if stat.resource or stat.is_earned}
    uncounted = set(rules.economies) - {stats[name].module for name in counted}
    return {
        name: stat for name, stat in stats.items() if name in counted or stat.module in uncounted
    }


def games_of(rules: Rules) -> str:
    return listed(rule_set.game for rule_set in rule_sets_on(rules) if rule_set.game)


def prices(rules: Rules, definition: ItemDefinition) -> str:
    shown = [price for economy in in_use(rules) if (price := economy.price_text(rules, definition))]
    return ", ".join(
        [
            *shown,
            *([f"Special {definition.special}"] if definition.special else []),
            *["hidden"] * definition.hidden,
        ]
    )


def ways_to_get(rules: Rules, definition: ItemDefinition) -> list[str]:
    """A sentence for each economy in which a player can get it without a shop or a GM."""
    priced = [] if definition.secret else [e for e in in_use(rules) if e.prices(definition)]
    sellers = [each for each in priced if each.buy and rules.buying == "anywhere"]
    ways = [
        f"{each.found_by} finds it, for {each.price_text(rules, definition)}."
        for each in priced
        if each.found_by
    ]
    return ways + [f"/buy it, at {each.price_text(rules, definition)}." for each in sellers[:1]]


def gift_economy(rules: Rules, definition: ItemDefinition) -> Economy | None:
    priced = (economy for economy in in_use(rules) if economy.prices(definition))
    return None if definition.special else next(priced, None)


def buying_economies(rules: Rules) -> list[Economy]:
    """The economies in which things can be bought here."""
    found = [economy for economy in in_use(rules) if economy.buy]
    if not found:
        raise NotSold(
            "Nothing is bought under this campaign's rules. Use /search to find what you need."
        )
    return found


def usual_economy(rules: Rules, definition: ItemDefinition) -> Economy:
    """The first that prices the item, or the first of all if a GM must price it."""
    candidates = buying_economies(rules)
    return next((economy for economy in candidates if economy.prices(definition)), candidates[0])


def buy(state: GameState, dice: Dice, purchase: Purchase, economy: Economy) -> RuleResult:
    definition, rule = purchase.definition, economy.buy
    state.rules.require(economy.name)
    state.require_market()
    if not purchase.shop:
        require_open_market(state.rules, definition.name)
    if rule is None or not economy.prices(definition):
        raise NotSold(
            f"{definition.name} is not for sale under the {economy.name} rules. /item info says "
            "how to get it."
        )
    require_options(purchase, economy.options, f"under the {economy.name} rules, which have")
    return lawfully(state, purchase, lambda: rule(state, dice, purchase))


def require_open_market(rules: Rules, name: str) -> None:
    if rules.buying == "shops":
        raise NotSold(
            f"This campaign buys only from shops, and none here sells {name}. /shop visit shows "
            "what they have."
        )


def require_options(purchase: Purchase, understood: Collection[str], how_bought: str) -> None:
    within("The quantity", purchase.quantity, 1, limits.MAX_QUANTITY)
    plain = Purchase(purchase.buyer, purchase.definition)
    for option in _OPTIONS:
        if getattr(purchase, option) != getattr(plain, option) and option not in understood:
            raise Refusal(
                f"{purchase.definition.name} is bought {how_bought} no {option} option. Leave it "
                "out."
            )


def lawfully(state: GameState, purchase: Purchase, settle: Callable[[], RuleResult]) -> RuleResult:
    """Settle a purchase, once no wait and no missing licence stands in its way."""
    who, definition = purchase.buyer, purchase.definition
    waits.require_free_to_buy(state, who, definition, purchase.design)
    if purchase.market == "black":
        return settle()
    _permitted(state, who, definition)
    state, outcome = settle()
    # Only something bought binds a licence that was applied for by kind.
    return RuleResult(
        state if outcome.tone == "bad" else _permitted(state, who, definition), outcome
    )


def can_sell(rules: Rules, item: Item, market: Market) -> bool:
    """Whether its economy is on, and has that market."""
    if item.economy is None or not rules.uses(item.economy):
        return False
    return market == "legal" or "market" in ECONOMIES[item.economy].options


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    item = sale.item
    state.require_market()
    assets.require_at_hand(state, sale.seller, sale.stacks)
    if any(stack.item.economy != item.economy for stack in sale.stacks):
        raise Refusal(f"Those {item.name} sell under different rules. Sell them separately.")
    if item.is_special:
        raise Refusal(
            f"{item.name} is a Special item, and those cannot be sold. /give passes it on."
        )
    if item.economy is None:
        why = (
            "did not come by the rules that price it"
            if gift_economy(state.rules, item.definition)
            else "has no price"
        )
        raise Refusal(f"{item.name} {why}, so nobody buys it. /item discard gets rid of it.")
    if not state.rules.uses(item.economy):
        raise Refusal(
            f"{item.name} sells only under the {item.economy} rules, which are off here. A GM can "
            "switch them on with /campaign rules."
        )
    economy = ECONOMIES[item.economy]
    if sale.market == "black" and "market" not in economy.options:
        raise Refusal(
            f"The black market deals only in Value, and {item.name} sells under the "
            f"{economy.name} rules. Leave out the market option."
        )
    state, outcome = economy.sell(state, dice, sale)
    if sale.shop:
        outcome = replace(outcome, headline=f"{outcome.headline} at {text_reference(sale.shop)}")
    return RuleResult(state, outcome)


def _permitted(state: GameState, who: int, definition: ItemDefinition) -> GameState:
    for rule_set in rule_sets_on(state.rules):
        if rule_set.permit_purchase:
            state = rule_set.permit_purchase(state, who, definition)
    return state
