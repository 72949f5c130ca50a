"""Buying at a fixed price, which may be a list: a recipe, or a downtime activity."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.items import Item, Stack, count, first_units
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.model.shops import Amounts, Part, Price
from bot.model.state import GameState, Rules
from bot.model.text import listed, name_key, times
from bot.rules.buying import economies
from bot.rules.buying.supplying import supply
from bot.rules.economy import Payment, Purchase
from bot.rules.holdings import assets


class LacksPart(Refusal):
    """The buyer does not hold an item that the price takes."""


def describe(rules: Rules, price: Price, quantity: int = 1) -> str:
    parts = (times(part.count * quantity, part.name) for part in price.parts)
    return listed([*parts, *labelled(rules, price.amounts, quantity)]) or "nothing"


def labelled(rules: Rules, amounts: Amounts, quantity: int = 1) -> Iterator[str]:
    return (rules.resource(name).labelled(amount * quantity) for name, amount in amounts)


def is_counted(rules: Rules, amounts: Amounts) -> bool:
    """Whether the rules still have these resources. They may have changed since stocking."""
    return not amounts or rules.resources.keys() >= dict(amounts).keys()


def buy(state: GameState, purchase: Purchase, price: Price) -> RuleResult:
    who, quantity = purchase.buyer, purchase.quantity
    payment = Payment(
        {name: amount * quantity for name, amount in price.amounts},
        [stack for part in price.parts for stack in _parts(state[who], part, quantity)],
    )
    bought, refund = _resaleable(state, purchase, payment)
    after = supply(_pay(state, who, payment), purchase, bought)
    for stack in purchase.stack(bought.item):
        after = assets.open_lot(after, stack, refund)
    verdict = f"Bought for {describe(state.rules, price, quantity)}"
    return RuleResult(after, purchase.outcome(state, verdict, "good", ()))


def _pay(state: GameState, who: int, payment: Payment) -> GameState:
    state = assets.cash_in(state, who, payment.parts)
    for resource, amount in payment.amounts.items():
        can_come_back = state.rules.resource(resource).is_tradable
        state = (assets.hand_over if can_come_back else assets.lose)(state, who, resource, amount)
    return state


def _parts(buyer: Character, part: Part, quantity: int) -> tuple[Stack, ...]:
    """Loose units go before equipped ones. Junk cannot pass for its namesake, nor a Special go."""
    key, needed = name_key(part.name), part.count * quantity
    held = [
        stack
        for stack in buyer.pack.values()
        if stack.item.definition.key == key and _can_be_a_part(stack.item, part)
    ]
    if count(held) < needed:
        raise LacksPart(
            f"That takes {times(needed, part.name)}, and {buyer} has {count(held):,} at hand."
        )
    return first_units(sorted(held, key=lambda stack: _order_of_use(stack.item)), needed)


def _can_be_a_part(item: Item, part: Part) -> bool:
    is_stand_in = item.definition.kind == "junk" and not part.is_junk
    return item.at_hand and not (item.is_special or item.variant or is_stand_in)


def _order_of_use(item: Item) -> tuple[object, ...]:
    return item.place == "equipped", bool(item.note), "FCAS".index(item.grade or "C")


def _resaleable(state: GameState, purchase: Purchase, payment: Payment) -> tuple[Stack, int]:
    """What is bought, and its lot's refund. It sells only under an economy that was paid."""
    bought = Stack(Item(purchase.definition), purchase.quantity)
    for economy in economies.in_use(state.rules):
        rule = economy.resale if economy.prices(purchase.definition) else None
        if resale := rule and rule(state, bought, payment):
            lot = None if resale.refund is None else state.stamp
            unit = replace(resale.item, economy=economy.name, lot=lot)
            return Stack(unit, purchase.quantity), resale.refund or 0
    return bought, 0
