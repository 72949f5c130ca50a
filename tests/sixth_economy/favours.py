"""A sixth economy, whole in one file: its own price, currency, d3, and a debt that falls due."""

from bot.model.frozen import with_key
from bot.model.items import Item, NumberColumn
from bot.model.outcome import Outcome, RuleResult, Step, roll
from bot.model.stats import Stat
from bot.rules.economy import Economy
from bot.rules.holdings import assets
from bot.rules.rule_set import FallenDue, RuleSet

CALLED_IN = "favour called in"


def buy(state, dice, purchase):
    who, cost = purchase.buyer, purchase.definition.column("boons") * purchase.quantity
    state = assets.lose(state, who, "favours", cost)
    unit = Item(purchase.definition, economy="favours")
    state = assets.gain_items(state, who, purchase.stack(unit))
    (days,) = roll(dice, 3)
    due = state.hour_of(who) + 24 * days.face
    state = state.edit(who, waits=with_key(state[who].waits, CALLED_IN, due))
    outcome = purchase.outcome(state, "Had on trust", "good", [Step("Days of grace", (days,))])
    return RuleResult(state, outcome)


def sell(state, dice, sale):
    state = assets.lose_items(state, sale.seller, sale.stacks)
    state = assets.gain(state, sale.seller, "favours", sale.quantity)
    return RuleResult(state, Outcome("sell", "A favour is repaid"))


def call_in(state, dice, who, then):
    if not then < state[who].waits.get(CALLED_IN, 0) <= state.hour_of(who):
        return FallenDue(state)
    (lost,) = roll(dice, 3)
    step = Step(f"Favours called in from {state[who]}", (lost,))
    return FallenDue(assets.shift(state, who, "favours", -lost.face), [step])


def awaited(state, character):
    return ["A favour will be called in"] * (CALLED_IN in character.waits)


FAVOURS = RuleSet(
    name="favours",
    title="Favours",
    game="a game of debts",
    help=("Ask nicely.",),
    economy=Economy(
        name="favours",
        price_columns=("boons",),
        describe_price=lambda rules, definition: f"{definition.column('boons')} Favours",
        sell=sell,
        buy=buy,
    ),
    stats={"favours": Stat("Favours", "favours", 0, 99, 5, resource="favours")},
    columns={"boons": NumberColumn("The Favours that it costs", 1, 9)},
    awaited=awaited,
    on_clock=call_in,
)
