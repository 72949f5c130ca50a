"""Buying and selling under whichever economy applies."""

from bot.model import limits
from bot.model.items import Item, ItemDefinition
from bot.model.outcome import Dice, RuleResult
from bot.model.refusals import Refusal, within
from bot.model.state import GameState, Rules
from bot.model.text import listed
from bot.rules import assets, waits
from bot.rules.economy import Economy, Market, Purchase, Sale
from bot.rules.rule_set import ECONOMIES, rule_sets_on


def in_use(rules: Rules) -> list[Economy]:
    return [economy for economy in ECONOMIES.values() if rules.uses(economy.name)]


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


def gift_economy(rules: Rules, definition: ItemDefinition) -> Economy | None:
    priced = (economy for economy in in_use(rules) if economy.prices(definition))
    return None if definition.special else next(priced, None)


def buying_economies(rules: Rules) -> list[Economy]:
    """The economies in which things can be bought here."""
    found = [economy for economy in in_use(rules) if economy.buy]
    if not found:
        raise Refusal(
            "Nothing is bought under this campaign's rules. Use /search to find what you need."
        )
    return found


def usual_economy(rules: Rules, definition: ItemDefinition) -> Economy:
    """The first that prices the item, or the first of all if a GM must price it."""
    candidates = buying_economies(rules)
    return next((economy for economy in candidates if economy.prices(definition)), candidates[0])


def buy(state: GameState, dice: Dice, purchase: Purchase, economy: Economy) -> RuleResult:
    who, definition = purchase.buyer, purchase.definition
    state.rules.require(economy.name)
    state.require_market()
    within("The quantity", purchase.quantity, 1, limits.MAX_QUANTITY)
    if economy.buy is None or not economy.prices(definition):
        raise Refusal(f"{definition.name} is not for sale under the {economy.name} rules.")
    plain = Purchase(who, definition, purchase.quantity)
    for option in Purchase.__struct_fields__:
        if getattr(purchase, option) != getattr(plain, option) and option not in economy.options:
            raise Refusal(
                f"{definition.name} is bought under the {economy.name} rules, which have no "
                f"{option} option."
            )
    waits.require_free_to_buy(state, who, definition, purchase.design)
    if purchase.market == "black":
        return economy.buy(state, dice, purchase)
    _permitted(state, who, definition)
    state, outcome = economy.buy(state, dice, purchase)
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
        raise Refusal(f"{item.name} is a Special item, and those cannot be sold.")
    if item.economy is None:
        raise Refusal(f"{item.name} has no price, so nobody buys it. /item discard gets rid of it.")
    if not state.rules.uses(item.economy):
        raise Refusal(f"{item.name} sells only under the {item.economy} rules, which are off here.")
    economy = ECONOMIES[item.economy]
    if sale.market == "black" and "market" not in economy.options:
        raise Refusal(
            f"The black market deals only in Value, and {item.name} sells under the "
            f"{economy.name} rules."
        )
    return economy.sell(state, dice, sale)


def _permitted(state: GameState, who: int, definition: ItemDefinition) -> GameState:
    for rule_set in rule_sets_on(state.rules):
        if rule_set.permit_purchase:
            state = rule_set.permit_purchase(state, who, definition)
    return state
