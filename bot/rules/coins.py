"""Plain prices in ¤, from a console-style fantasy game."""

from bot.model.items import Item, Spec
from bot.model.outcome import Dice, Outcome, Ruling, Step, tone_of
from bot.model.state import Table
from bot.model.stats import STATS
from bot.rules import assets
from bot.rules.economy import Economy, Purchase, Sale

_spell = STATS["coins"].spell


def price(spec: Spec) -> str | None:
    return None if spec.coins is None else _spell(spec.coins)


def total(purchase: Purchase) -> str:
    return _spell((purchase.spec.coins or 0) * purchase.quantity)


def buy(table: Table, dice: Dice, purchase: Purchase) -> Ruling:
    who, spec = purchase.buyer, purchase.spec
    cost = (spec.coins or 0) * purchase.quantity
    table = assets.lose(table, who, "coins", cost)
    table = assets.gain_items(table, who, purchase.stack(Item(spec, economy="coins")))
    step = Step(f"{purchase.quantity:,} at {price(spec)}", total=cost)
    return Ruling(table, purchase.outcome(table, f"Bought for {_spell(cost)}", "good", [step]))


def sell(table: Table, dice: Dice, sale: Sale) -> Ruling:
    who, spec, percent = sale.seller, sale.item.spec, table.rules.sell_percent
    paid = (spec.coins or 0) * sale.quantity * percent // 100
    table = assets.gain(assets.lose_items(table, who, sale.stacks), who, "coins", paid)
    step = Step(f"{percent}% of {sale.quantity:,} at {price(spec)}, rounded down", total=paid)
    verdict = f"Sold for {_spell(paid)}" if paid else "Gone, for nothing"
    headline = f"{table[who]} sells {sale.wares}"
    return Ruling(table, Outcome("sell", headline, verdict, tone_of(paid), (step,)))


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
