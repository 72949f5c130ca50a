"""Plain prices in ¤, from a console-style fantasy game."""

from bot.model.items import Item, ItemDefinition
from bot.model.outcome import Dice, Outcome, RuleResult, Step, tone_of
from bot.model.state import GameState
from bot.model.stats import STATS
from bot.rules import assets
from bot.rules.economy import Economy, Purchase, Sale

_labelled = STATS["coins"].labelled


def price(definition: ItemDefinition) -> str | None:
    return None if definition.coins is None else _labelled(definition.coins)


def total(purchase: Purchase) -> str:
    return _labelled((purchase.definition.coins or 0) * purchase.quantity)


def buy(state: GameState, dice: Dice, purchase: Purchase) -> RuleResult:
    who, definition = purchase.buyer, purchase.definition
    cost = (definition.coins or 0) * purchase.quantity
    state = assets.lose(state, who, "coins", cost)
    state = assets.gain_items(state, who, purchase.stack(Item(definition, economy="coins")))
    step = Step(f"{purchase.quantity:,} at {price(definition)}", total=cost)
    return RuleResult(
        state, purchase.outcome(state, f"Bought for {_labelled(cost)}", "good", [step])
    )


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    who, definition, percent = sale.seller, sale.item.definition, state.rules.sell_percent
    paid = (definition.coins or 0) * sale.quantity * percent // 100
    state = assets.gain(assets.lose_items(state, who, sale.stacks), who, "coins", paid)
    step = Step(f"{percent}% of {sale.quantity:,} at {price(definition)}, rounded down", total=paid)
    verdict = f"Sold for {_labelled(paid)}" if paid else "Gone, for nothing"
    headline = f"{state[who]} sells {sale.wares}"
    return RuleResult(state, Outcome("sell", headline, verdict, tone_of(paid), (step,)))


COINS = Economy(
    name="coins",
    game="a console-style fantasy game",
    help=("`/buy` at the listed price. A sale pays part of it back, usually half.",),
    price=price,
    price_columns=("coins", "kind", "weight"),
    sell=sell,
    buy=buy,
    total=total,
)
