"""Buying and selling with the wealth die."""

from bot.model.items import Item, ItemDefinition
from bot.model.outcome import Dice, Outcome, RuleResult, Step, sentences
from bot.model.refusals import BeyondOneScore, Refusal
from bot.model.state import GameState, Rules
from bot.rules import assets
from bot.rules.economy import Economy, Purchase, Sale
from bot.rules.score.wealth_die import roll_wealth

NO_GAIN_ROLL = (
    "There is no gain roll. A lot has one at most, and a bought lot only if buying it lowered the "
    "score."
)


def describe_price(rules: Rules, definition: ItemDefinition) -> str:
    return f"score {definition.score}"


def buy(state: GameState, dice: Dice, purchase: Purchase) -> RuleResult:
    who, definition = purchase.buyer, purchase.definition
    score, needed = state[who]["wealth_score"], definition.score or 1
    if score < needed:
        raise BeyondOneScore(
            f"{definition.name} needs Wealth Score {needed}, and {state[who]} has {score}. Pool "
            "with others in a /grouppurchase."
        )
    most = 2 ** (score - needed)
    if purchase.quantity > most:
        raise Refusal(
            f"At Wealth Score {score}, the quantity of {definition.name} must be from 1 to {most}: "
            "each point to spare doubles it."
        )
    stacks = purchase.stack(Item(definition, economy="score", lot=state.stamp))
    state, step = roll_wealth(assets.gain_items(state, who, stacks), dice, who, "spend")
    for stack in stacks:  # selling can win back a point that was lost, and no other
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
)
