"""Plain prices in money, from a console-style fantasy game."""

from bot.model.items import Item, ItemDefinition
from bot.model.outcome import Dice, Outcome, RuleResult, Step, tone_of
from bot.model.state import GameState, Rules
from bot.model.stats import MAX_COINS, Stat
from bot.rules import assets
from bot.rules.economy import Economy, Purchase, Sale
from bot.rules.rule_set import RuleSet


def describe_price(rules: Rules, definition: ItemDefinition) -> str:
    return rules.resource("coins").labelled(definition.coins or 0)


def describe_total(rules: Rules, purchase: Purchase) -> str:
    return rules.resource("coins").labelled((purchase.definition.coins or 0) * purchase.quantity)


def buy(state: GameState, dice: Dice, purchase: Purchase) -> RuleResult:
    who, definition = purchase.buyer, purchase.definition
    cost = (definition.coins or 0) * purchase.quantity
    state = assets.lose(state, who, "coins", cost)
    state = assets.gain_items(state, who, purchase.stack(Item(definition, economy="coins")))
    total = describe_total(state.rules, purchase)
    step = Step(f"{purchase.quantity:,} at {describe_price(state.rules, definition)}", result=total)
    return RuleResult(state, purchase.outcome(state, f"Bought for {total}", "good", [step]))


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    who, definition = sale.seller, sale.item.definition
    percent = 100 if definition.kind == "valuable" else state.rules.sell_percent
    paid = (definition.coins or 0) * sale.quantity * percent // 100
    state = assets.gain(assets.lose_items(state, who, sale.stacks), who, "coins", paid)
    price, total = (
        describe_price(state.rules, definition),
        state.rules.resource("coins").labelled(paid),
    )
    step = Step(f"{percent}% of {sale.quantity:,} at {price}, rounded down", result=total)
    verdict = f"Sold for {total}" if paid else "Gone, for nothing"
    headline = f"{state[who]} sells {sale.wares}"
    return RuleResult(state, Outcome("sell", headline, verdict, tone_of(paid), (step,)))


ECONOMY = Economy(
    name="coins",
    describe_price=describe_price,
    price_columns=("coins", "kind", "weight"),
    sell=sell,
    buy=buy,
    describe_total=describe_total,
)

COINS = RuleSet(
    name="coins",
    title="Coins",
    game="a console-style fantasy game",
    help=(
        "`/buy` at the listed price. A sale pays part of it back, usually half.",
        "A valuable, such as a gem, sells for its whole price.",
    ),
    economy=ECONOMY,
    stats={"coins": Stat("Coins", "coins", 0, MAX_COINS, 0, "coins", resource="coins")},
    house_rules={"sell_percent": (0, 100)},
)
