"""Buying and selling by Value."""

from collections.abc import Sequence

from bot.model.frozen import replace
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.outcome import Dice, Outcome, RuleResult, Step, Term, sentences
from bot.model.refusals import Refusal, within
from bot.model.state import GameState, Rules
from bot.model.text import plural, signed, titled
from bot.rules.buying.supplying import supply
from bot.rules.economy import Economy, Purchase, Sale, doublings_of
from bot.rules.games.value import checks, licences
from bot.rules.games.value.multiples import doubled
from bot.rules.holdings import assets
from bot.rules.time import waits

SECOND_HAND = 3
FENCED = 3
SIZES = {"small": -1, "medium": 0, "large": 1}
PORTIONS = {
    "whole": (0, ""),
    "half": (1, "½"),
    "quarter": (2, "¼"),
    "eighth": (3, "⅛"),
    "sixteenth": (4, "1/16"),
}


def describe_price(rules: Rules, definition: ItemDefinition) -> str:
    return f"Value {definition.value}" + (
        f" ({titled(definition.licence)})" if definition.licence else ""
    )


def unit_value(purchase: Purchase) -> int:
    return doubled(
        doubled(purchase.definition.value or 1, SIZES[purchase.size]),
        -PORTIONS[purchase.portion][0],
    )


def asking_value(purchase: Purchase) -> Step:
    """Size, portion, quantity, markup, black market, then rush."""
    base = purchase.definition.value or 1
    sized, unit = doubled(base, SIZES[purchase.size]), unit_value(purchase)
    black = (
        require_black_market_item(purchase.definition).black_market
        if purchase.market == "black"
        else 0
    )
    bulk = doubled(unit, (purchase.quantity - 1).bit_length())
    terms = (
        ("listed", base),
        (purchase.size, sized - base),
        (f"for one {purchase.portion}", unit - sized),
        (f"for buying {purchase.quantity:,}", bulk - unit),
        ("markup", doubled(bulk, purchase.doublings) - bulk),
        ("black market", black),
        ("rush", purchase.rush),
    )
    return _summed("Value", terms)


def describe_total(rules: Rules, purchase: Purchase) -> str:
    asking, licence = asking_value(purchase), purchase.definition.licence
    working = ", ".join(f"{signed(amount)} {source}" for source, amount in asking.terms[1:])
    remarks = sentences(
        working and f"{purchase.definition.value} listed, {working}", licence and titled(licence)
    )
    return f"Value {asking.total}" + (f" ({'; '.join(remarks)})" if remarks else "")


def delivery_days(purchase: Purchase) -> int:
    if purchase.market != "black":
        if purchase.rush:
            raise Refusal(
                "Only the black market can be rushed. A lawful purchase is already instant, so "
                "leave out rush."
            )
        return 0
    days = require_black_market_item(purchase.definition).days
    return days - within(f"Rush, the days saved out of {days},", purchase.rush, 0, days - 1)


def buy(state: GameState, dice: Dice, purchase: Purchase) -> RuleResult:
    who, definition = purchase.buyer, purchase.definition
    hours, asking = 24 * delivery_days(purchase), asking_value(purchase)
    value = asking.total or 1
    variant = (
        f"{'' if purchase.size == 'medium' else purchase.size} {PORTIONS[purchase.portion][1]}"
    ).strip()
    item = Item(
        replace(definition, value=unit_value(purchase)),
        economy="value",
        lot=state.stamp,
        variant=variant,
    )
    hours += checks.delay_of(state[who], value, purchase.take)
    # Handed over first, so that what would not fit is refused before the dice.
    supplied = supply(state, purchase, Stack(item, purchase.quantity), hours=hours)

    wait = waits.purchase(definition.key)
    supplied, payment = checks.pay(supplied, dice, who, value, purchase.take, wait)
    steps = [*[asking] * (len(asking.terms) > 1), *payment.steps]
    if not payment.paid:
        outcome = purchase.outcome(state, "Not this time", "bad", steps, payment.notes)
        for key in (definition.key, purchase.design or definition.key):
            state = waits.start(state, who, waits.purchase(key), payment.delay)
        return RuleResult(state, replace(outcome, due=state.hour_of(who) + payment.delay))
    for stack in purchase.stack(item):
        supplied = assets.open_lot(supplied, stack, payment.cost)
    verdict = "Paid for" if hours else "Bought"
    return RuleResult(
        supplied, purchase.outcome(state, verdict, "good", steps, payment.notes, hours)
    )


def describe_markup(markup: int) -> str:
    steps = doublings_of(markup)
    if not steps:
        return "too little to change a Value"
    return (
        f"Values rise by {plural(steps, 'doubling')}"
        if steps > 0
        else f"Values fall by {plural(-steps, 'halving')}"
    )


def _summed(label: str, terms: Sequence[Term]) -> Step:
    shown = tuple(term for term in terms if term[1])
    return Step(label, terms=shown, total=sum(amount for _, amount in shown))


def sale_value(definition: ItemDefinition, quantity: int, black: bool) -> Step:
    base = definition.value or 1
    # A sale rounds its quantity down, or three would fetch the price of four.
    terms = (
        ("listed", base),
        (f"for selling {quantity:,}", doubled(base, quantity.bit_length() - 1) - base),
        ("second hand", -SECOND_HAND),
        ("black market", -FENCED * black),
    )
    return _summed("Sale Value", terms)


def sell(state: GameState, dice: Dice, sale: Sale) -> RuleResult:
    who, definition, black = sale.seller, sale.item.definition, sale.market == "black"
    before = state[who]["wealth"]
    if black:
        require_black_market_item(definition)
    else:
        licences.show_licence(state, who, definition, bind=False)
    steps: list[Step] = []
    capped = False
    for stack in sale.stacks:  # each lot is a sale of its own, with its own ceiling
        lot, figure = stack.item.lot, sale_value(definition, stack.quantity, black)
        gain, step = checks.wealth_swing(
            dice, "Wealth gained", state[who]["wealth"], figure.total or 0
        )
        allowed = gain if lot is None else min(gain, assets.refund_left(state, lot))
        state = assets.draw_on_lot(state, lot, refund=allowed)
        state, step = checks.shift_wealth(state, who, allowed, step)
        steps += figure, step
        capped |= allowed < gain
    gained = state[who]["wealth"] - before
    return RuleResult(
        assets.lose_items(state, who, sale.stacks),
        Outcome(
            "sell",
            f"{state[who]} sells {sale.wares}",
            f"Sold for {gained} Wealth" if gained else "Sold, for too little to change Wealth",
            "good" if gained else "plain",
            tuple(steps),
            sentences(
                capped and "A sale never returns more Wealth than its lot cost, so the gain is cut."
            ),
        ),
    )


def require_black_market_item(definition: ItemDefinition) -> licences.LicenceTerms:
    if definition.licence is None:
        raise Refusal(
            f"The black market deals only in what needs a licence, and {definition.name} does not. "
            "Leave out the market option."
        )
    return licences.KINDS[definition.licence]


ECONOMY = Economy(
    name="value",
    describe_price=describe_price,
    price_columns=("value", "licence", "kind"),
    sell=sell,
    buy=buy,
    options=("market", "rush", "take", "size", "portion", "design"),
    describe_total=describe_total,
    describe_markup=describe_markup,
)
