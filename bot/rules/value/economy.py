"""Buying and selling by Value."""

from bot.model.items import Spec
from bot.model.outcome import Dice, Outcome, Ruling, Step, sentences
from bot.model.refusals import Refusal
from bot.model.table import Table
from bot.model.text import titled
from bot.rules import assets
from bot.rules.trade import Economy, Sale
from bot.rules.value import checks, licences
from bot.rules.value.multiples import doubled

SECOND_HAND = 3
FENCED = 3


def price(spec: Spec) -> str | None:
    if spec.value is None:
        return None
    return f"Value {spec.value}" + (f" ({titled(spec.licence)})" if spec.licence else "")


def sale_value(spec: Spec, quantity: int, black: bool) -> Step:
    base = spec.value or 1
    # A sale rounds its quantity down, or three would fetch the price of four.
    terms = (
        ("Value", base),
        (f"for {quantity:,}", doubled(base, quantity.bit_length() - 1) - base),
        ("second hand", -SECOND_HAND),
        ("black market", -FENCED * black),
    )
    shown = tuple(term for term in terms if term[1])
    return Step("Sale Value", terms=shown, total=sum(amount for _, amount in shown))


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
        table = assets.shift(assets.draw_on_lot(table, lot, refund=allowed), who, "wealth", allowed)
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
    help=("`/licence` applies for the papers that restricted things need.",),
    price=price,
    price_columns=("value", "licence", "kind"),
    sell=sell,
    options=("market",),
)
