"""Buying and selling with the wealth die."""

from bot.model.items import Spec
from bot.model.outcome import Dice, Outcome, Ruling, sentences
from bot.model.table import Table
from bot.rules import assets
from bot.rules.score.wealth_die import roll_wealth
from bot.rules.trade import Economy, Sale


def price(spec: Spec) -> str | None:
    return None if spec.score is None else f"score {spec.score}"


def sell(table: Table, dice: Dice, sale: Sale) -> Ruling:
    who = sale.seller
    steps = []
    for lot in dict.fromkeys(stack.item.lot for stack in sale.stacks):
        if lot and assets.refund_left(table, lot):
            table, step = roll_wealth(assets.draw_on_lot(table, lot, refund=1), dice, who, "gain")
            steps.append(step)
    notes = sentences(not steps and "There is no gain roll: this lot has had its one.")
    outcome = Outcome(
        "sell", f"{table[who]} sells {sale.wares}", "Sold", steps=tuple(steps), notes=notes
    )
    return Ruling(assets.lose_items(table, who, sale.stacks), outcome)


SCORE = Economy(
    name="score",
    game="Immortal Freedom RPG",
    help=(
        "`/wealthroll` when credits come or go: the top face raises your score, a 1 lowers it.",
        "`/grouppurchase` pools scores: two equal ones make the next one up.",
    ),
    price=price,
    price_columns=("score", "credits"),
    sell=sell,
    gift_refund=1,
)
