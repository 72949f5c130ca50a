"""Plain prices in money, from a console-style fantasy game."""

from collections.abc import Sequence

from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, sentences, tone_of
from bot.model.refusals import Refusal
from bot.model.state import GameState, Rules
from bot.model.stats import MAX_COINS, Stat
from bot.rules.buying.supplying import supply
from bot.rules.economy import Economy, Payment, Purchase, Resale, Sale, marked_up
from bot.rules.holdings import assets
from bot.rules.rule_set import RuleSet


def describe_price(rules: Rules, definition: ItemDefinition) -> str:
    return rules.resource("coins").labelled(definition.coins or 0)


def unit_price(purchase: Purchase) -> int:
    return marked_up(purchase.definition.coins or 0, purchase.markup)


def describe_total(rules: Rules, purchase: Purchase) -> str:
    return rules.resource("coins").labelled(unit_price(purchase) * purchase.quantity)


def describe_markup(markup: int) -> str:
    return f"prices in money are {100 + markup}% of the listed ones"


def buy(state: GameState, dice: Dice, purchase: Purchase) -> RuleResult:
    money, each = state.rules.resource("coins"), unit_price(purchase)
    cost, bought = each * purchase.quantity, Stack(Item(purchase.definition), purchase.quantity)
    refund = _refund(bought, cost)
    item = replace(bought.item, economy="coins", lot=None if refund is None else state.stamp)
    state = assets.lose(state, purchase.buyer, "coins", cost)
    state = supply(state, purchase, Stack(item, purchase.quantity))
    for stack in purchase.stack(item):
        state = assets.open_lot(state, stack, refund or 0)
    step = Step(f"{purchase.quantity:,} at {money.labelled(each)}", result=money.labelled(cost))
    verdict = f"Bought for {money.labelled(cost)}"
    return RuleResult(state, purchase.outcome(state, verdict, "good", [step]))


def resale(state: GameState, bought: Stack, payment: Payment) -> Resale:
    """Parts count for what they would have sold for."""
    parts = (stack for stack in payment.parts if stack.item.economy == "coins")
    worth = sum(_proceeds(state, [stack], _usual_percent(state, stack.item)) for stack in parts)
    return Resale(bought.item, _refund(bought, payment.amounts.get("coins", 0) + worth))


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    who, definition, money = sale.seller, sale.item.definition, state.rules.resource("coins")
    percent = _usual_percent(state, sale.item) if sale.percent is None else sale.percent
    worth = (definition.coins or 0) * sale.quantity * percent // 100
    paid = _proceeds(state, sale.stacks, percent)
    if worth and not paid:
        raise Refusal(
            f"{sale.wares} would sell for nothing, since what came from a shop never sells for "
            "more than it cost. Keep it, /trade it, or use /item discard."
        )
    state = assets.gain(assets.cash_in(state, who, sale.stacks), who, "coins", paid)
    step = Step(
        f"{percent}% of {sale.quantity:,} at {describe_price(state.rules, definition)}, rounded "
        "down",
        result=money.labelled(worth),
    )
    verdict = f"Sold for {money.labelled(paid)}" if paid else "Gone, for nothing"
    notes = sentences(paid < worth and "What came from a shop never sells for more than it cost.")
    headline = f"{state[who]} sells {sale.wares}"
    return RuleResult(state, Outcome("sell", headline, verdict, tone_of(paid), (step,), notes))


def _usual_percent(state: GameState, item: Item) -> int:
    return 100 if item.definition.kind == "valuable" else state.rules.sell_percent


def _refund(bought: Stack, paid: int) -> int | None:
    """No buyer pays over the listed price, so only what was had for less needs a cap."""
    return paid if paid < (bought.item.definition.coins or 0) * bought.quantity else None


def _proceeds(state: GameState, stacks: Sequence[Stack], percent: int) -> int:
    hundredths = 0
    for stack in stacks:
        worth = (stack.item.definition.coins or 0) * stack.quantity * percent
        hundredths += (
            min(worth, 100 * assets.refund_share(state, stack)) if stack.item.lot else worth
        )
    return hundredths // 100


ECONOMY = Economy(
    name="coins",
    describe_price=describe_price,
    price_columns=("coins", "kind", "weight"),
    sell=sell,
    buy=buy,
    options=("percent",),
    describe_total=describe_total,
    describe_markup=describe_markup,
    resale=resale,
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
