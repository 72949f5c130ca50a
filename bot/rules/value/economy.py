"""Buying and selling by Value."""

from collections.abc import Sequence

from bot.model.frozen import replace
from bot.model.items import Item, Spec, Stack
from bot.model.outcome import Dice, Outcome, Ruling, Step, Term, sentences
from bot.model.refusals import Refusal, within
from bot.model.state import Table
from bot.model.text import duration, signed, titled
from bot.rules import assets, waits
from bot.rules.economy import Economy, Purchase, Sale
from bot.rules.value import checks, deliveries, licences
from bot.rules.value.multiples import doubled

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


def price(spec: Spec) -> str | None:
    if spec.value is None:
        return None
    return f"Value {spec.value}" + (f" ({titled(spec.licence)})" if spec.licence else "")


def unit_value(purchase: Purchase) -> int:
    return doubled(
        doubled(purchase.spec.value or 1, SIZES[purchase.size]), -PORTIONS[purchase.portion][0]
    )


def asking_value(purchase: Purchase) -> Step:
    """Size, portion, quantity, black market, then rush."""
    base = purchase.spec.value or 1
    sized, unit = doubled(base, SIZES[purchase.size]), unit_value(purchase)
    black = require_contraband(purchase.spec).black_market if purchase.market == "black" else 0
    terms = (
        ("listed", base),
        (purchase.size, sized - base),
        (f"for one {purchase.portion}", unit - sized),
        (
            f"for buying {purchase.quantity:,}",
            doubled(unit, (purchase.quantity - 1).bit_length()) - unit,
        ),
        ("black market", black),
        ("rush", purchase.rush),
    )
    return _summed("Value", terms)


def total(purchase: Purchase) -> str:
    asking, licence = asking_value(purchase), purchase.spec.licence
    working = ", ".join(f"{signed(amount)} {source}" for source, amount in asking.terms[1:])
    remarks = sentences(
        working and f"{purchase.spec.value} listed, {working}", licence and titled(licence)
    )
    return f"Value {asking.total}" + (f" ({'; '.join(remarks)})" if remarks else "")


def delivery_days(purchase: Purchase) -> int:
    if purchase.market != "black":
        if purchase.rush:
            raise Refusal(
                "Only the black market can be rushed. A lawful purchase is already instant."
            )
        return 0
    days = require_contraband(purchase.spec).days
    return days - within(f"Rush, the days saved out of {days},", purchase.rush, 0, days - 1)


def buy(table: Table, dice: Dice, purchase: Purchase) -> Ruling:
    who, spec = purchase.buyer, purchase.spec
    hours, asking = 24 * delivery_days(purchase), asking_value(purchase)
    value = asking.total or 1
    variant = (
        f"{'' if purchase.size == 'medium' else purchase.size} {PORTIONS[purchase.portion][1]}"
    ).strip()
    item = Item(
        replace(spec, value=unit_value(purchase)), economy="value", lot=table.stamp, variant=variant
    )
    hours += checks.delay_of(table[who], value, purchase.take)
    # Handed over first, so that what would not fit is refused before the dice.
    if hours:
        supplied = deliveries.place(table, who, Stack(item, purchase.quantity), hours)
    else:
        supplied = assets.gain_items(table, who, purchase.stack(item))

    wait = waits.purchase(spec.key)
    supplied, payment = checks.pay(supplied, dice, who, value, purchase.take, wait)
    steps = [*[asking] * (len(asking.terms) > 1), *payment.steps]
    if not payment.paid:
        outcome = purchase.outcome(table, "Not this time", "bad", steps, payment.notes)
        for key in (spec.key, purchase.design or spec.key):
            table = waits.start(table, who, waits.purchase(key), payment.delay)
        return Ruling(table, replace(outcome, due=table.clock + payment.delay))
    for stack in purchase.stack(item):
        supplied = assets.open_lot(supplied, stack, payment.cost)
    verdict = f"Paid for; it arrives in {duration(hours)}" if hours else "Bought"
    outcome = purchase.outcome(table, verdict, "good", steps, payment.notes)
    return Ruling(supplied, replace(outcome, due=table.clock + hours if hours else None))


def _summed(label: str, terms: Sequence[Term]) -> Step:
    shown = tuple(term for term in terms if term[1])
    return Step(label, terms=shown, total=sum(amount for _, amount in shown))


def sale_value(spec: Spec, quantity: int, black: bool) -> Step:
    base = spec.value or 1
    # A sale rounds its quantity down, or three would fetch the price of four.
    terms = (
        ("listed", base),
        (f"for selling {quantity:,}", doubled(base, quantity.bit_length() - 1) - base),
        ("second hand", -SECOND_HAND),
        ("black market", -FENCED * black),
    )
    return _summed("Sale Value", terms)


def sell(table: Table, dice: Dice, sale: Sale) -> Ruling:
    who, spec, black = sale.seller, sale.item.spec, sale.market == "black"
    before = table[who]["wealth"]
    if black:
        require_contraband(spec)
    else:
        licences.show_licence(table, who, spec, bind=False)
    steps: list[Step] = []
    capped = False
    for stack in sale.stacks:  # each lot is a sale of its own, with its own ceiling
        lot, figure = stack.item.lot, sale_value(spec, stack.quantity, black)
        gain, step = checks.wealth_swing(
            dice, "Wealth gained", table[who]["wealth"], figure.total or 0
        )
        allowed = gain if lot is None else min(gain, assets.refund_left(table, lot))
        table = assets.draw_on_lot(table, lot, refund=allowed)
        table, step = checks.shift_wealth(table, who, allowed, step)
        steps += figure, step
        capped |= allowed < gain
    gained = table[who]["wealth"] - before
    return Ruling(
        assets.lose_items(table, who, sale.stacks),
        Outcome(
            "sell",
            f"{table[who]} sells {sale.wares}",
            f"Sold for {gained} Wealth" if gained else "Sold, for too little to change Wealth",
            "good" if gained else "plain",
            tuple(steps),
            sentences(
                capped and "A sale never returns more Wealth than its lot cost, so the gain is cut."
            ),
        ),
    )


def require_contraband(spec: Spec) -> licences.Grounds:
    if spec.licence is None:
        raise Refusal(
            f"The black market deals only in what needs a licence, and {spec.name} does not."
        )
    return licences.KINDS[spec.licence]


VALUE = Economy(
    name="value",
    game="a fantasy game derived from d20 Modern",
    help=(
        "`/buy` rolls d20 + Wealth against the item's Value. Dear things lower your Wealth.",
        "`/licence` gets the papers that restricted things need; the black market asks for none.",
        "`/onhand` finds what you already own, `/invest` pays yearly, `/appraise` prices magic.",
    ),
    price=price,
    price_columns=("value", "licence", "kind"),
    sell=sell,
    buy=buy,
    options=("market", "rush", "take", "size", "portion", "design"),
    total=total,
)
