"""Buying and selling with the wealth die."""

from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, sentences
from bot.model.refusals import BeyondOneScore, Refusal
from bot.model.state import GameState, Rules
from bot.model.text import signed
from bot.rules.buying.supplying import supply
from bot.rules.economy import Economy, Purchase, Sale, doublings_of
from bot.rules.games.score.wealth_die import WEALTH_LEVELS, roll_wealth
from bot.rules.holdings import assets

NO_GAIN_ROLL = (
    "There is no gain roll. A lot has one at most, and a bought lot only if buying it lowered the "
    "score."
)


def describe_price(rules: Rules, definition: ItemDefinition) -> str:
    return f"score {definition.score}"


def asking_score(purchase: Purchase) -> int:
    """Each doubling of a shop's markup asks for one more."""
    return max(1, min(max(WEALTH_LEVELS), (purchase.definition.score or 1) + purchase.doublings))


def describe_total(rules: Rules, purchase: Purchase) -> str:
    return f"score {asking_score(purchase)}{' each' * (purchase.quantity > 1)}"


def describe_markup(markup: int) -> str:
    steps = doublings_of(markup)
    return f"the score needed moves by {signed(steps)}" if steps else "too little to change a score"


def buy(state: GameState, dice: Dice, purchase: Purchase) -> RuleResult:
    who, definition = purchase.buyer, purchase.definition
    score, needed = state[who]["wealth_score"], asking_score(purchase)
    if score < needed:
        raise BeyondOneScore(
            f"{definition.name} needs Wealth Score {needed}, and {state[who]} has {score}."
        )
    most = 2 ** (score - needed)
    if purchase.quantity > most:
        raise Refusal(
            f"At Wealth Score {score}, one purchase can have at most {most} of {definition.name}: "
            "each point to spare doubles that. Buy fewer at a time."
        )
    bought = Stack(Item(definition, economy="score", lot=state.stamp), purchase.quantity)
    state, step = roll_wealth(supply(state, purchase, bought), dice, who, "spend")
    for stack in purchase.stack(
        bought.item
    ):  # selling can win back a point that was lost, and no other
        state = assets.open_lot(state, stack, score - state[who]["wealth_score"])
    means = Step(f"Score {score}, needs {needed}", result=f"enough for {most}")
    return RuleResult(state, purchase.outcome(state, "Bought", "good", [means, step]))


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    who = sale.seller
    steps = []
    for lot in dict.fromkeys(stack.item.lot for stack in sale.stacks):
        if lot and assets.refund_left(state, lot):
            state, step = roll_wealth(assets.draw_on_lot(state, lot, refund=1), dice, who, "gain")
            steps.append(step)
    notes = sentences(not steps and NO_GAIN_ROLL)
    outcome = Outcome(
        "sell", f"{state[who]} sells {sale.wares}", "Sold", steps=tuple(steps), notes=notes
    )
    return RuleResult(assets.lose_items(state, who, sale.stacks), outcome)


ECONOMY = Economy(
    name="score",
    describe_price=describe_price,
    price_columns=("score", "credits"),
    sell=sell,
    buy=buy,
    gift_refund=1,
    describe_total=describe_total,
    describe_markup=describe_markup,
)
