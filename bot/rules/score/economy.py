"""Buying and selling with the wealth die."""

from bot.model.items import Item, Spec
from bot.model.outcome import Dice, Outcome, Ruling, Step, sentences
from bot.model.refusals import BeyondOneScore, Refusal
from bot.model.state import Table
from bot.rules import assets
from bot.rules.economy import Economy, Purchase, Sale
from bot.rules.score.wealth_die import roll_wealth

NO_GAIN_ROLL = (
    "There is no gain roll. A lot has one at most, and a bought lot only if buying it lowered the "
    "score."
)


def price(spec: Spec) -> str | None:
    return None if spec.score is None else f"score {spec.score}"


def buy(table: Table, dice: Dice, purchase: Purchase) -> Ruling:
    who, spec = purchase.buyer, purchase.spec
    score, needed = table[who]["wealth_score"], spec.score or 1
    if score < needed:
        raise BeyondOneScore(
            f"{spec.name} needs Wealth Score {needed}, and {table[who]} has {score}. Pool with "
            "others in a /grouppurchase."
        )
    most = 2 ** (score - needed)
    if purchase.quantity > most:
        raise Refusal(
            f"At Wealth Score {score}, the quantity of {spec.name} must be from 1 to {most}: each "
            "point to spare doubles it."
        )
    stacks = purchase.stack(Item(spec, economy="score", lot=table.stamp))
    table, step = roll_wealth(assets.gain_items(table, who, stacks), dice, who, "spend")
    for stack in stacks:  # selling can win back a point that was lost, and no other
        table = assets.open_lot(table, stack, score - table[who]["wealth_score"])
    means = Step(f"Score {score}, needs {needed}", result=f"enough for {most}")
    return Ruling(table, purchase.outcome(table, "Bought", "good", [means, step]))


def sell(table: Table, dice: Dice, sale: Sale) -> Ruling:
    who = sale.seller
    steps = []
    for lot in dict.fromkeys(stack.item.lot for stack in sale.stacks):
        if lot and assets.refund_left(table, lot):
            table, step = roll_wealth(assets.draw_on_lot(table, lot, refund=1), dice, who, "gain")
            steps.append(step)
    notes = sentences(not steps and NO_GAIN_ROLL)
    outcome = Outcome(
        "sell", f"{table[who]} sells {sale.wares}", "Sold", steps=tuple(steps), notes=notes
    )
    return Ruling(assets.lose_items(table, who, sale.stacks), outcome)


SCORE = Economy(
    name="score",
    game="Immortal Freedom RPG",
    help=(
        "`/wealthroll` when credits come or go: the top face raises your score, a 1 lowers it.",
        "`/buy` anything up to your score, for one spend roll.",
        "`/grouppurchase` pools scores: two equal ones make the next one up.",
    ),
    price=price,
    price_columns=("score", "credits"),
    sell=sell,
    buy=buy,
    gift_refund=1,
)
