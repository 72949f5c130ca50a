"""Orders that arrive by the clock, under any economy."""

from collections.abc import Iterable, Iterator

from bot.model import limits
from bot.model.character import Character, Order
from bot.model.frozen import with_key, without
from bot.model.items import Stack
from bot.model.outcome import Dice
from bot.model.places import CAMPAIGN
from bot.model.refusals import Refusal
from bot.model.shops import Amounts
from bot.model.state import GameState
from bot.model.text import duration, times
from bot.rules.holdings import assets
from bot.rules.rule_set import FallenDue, RuleSet

_OVERDUE = {
    "gm": "is due when the clock next moves",
    "real": "is due, and comes as soon as anyone acts",
}


def place(state: GameState, who: int, stack: Stack, hours: int, payout: Amounts = ()) -> GameState:
    """What one action orders is one order, even if it is bought unit by unit."""
    orders = state[who].orders
    if earlier := orders.get(state.stamp):
        stack = Stack(stack.item, stack.quantity + earlier.stack.quantity)
    elif len(orders) >= limits.MAX_ORDERS:
        raise Refusal(
            f"A character can await at most {limits.MAX_ORDERS} orders. Wait for one to arrive."
        )
    order = Order(stack, state.hour_of(who) + hours, payout)
    return state.edit(who, orders=with_key(orders, state.stamp, order))


def _awaited(state: GameState, character: Character) -> Iterator[str]:
    for order in character.orders.values():
        wait = order.due - state.hour_of(character.id)
        when = f"arrives in {duration(wait)}" if wait > 0 else _OVERDUE[state.rules.clock]
        yield f"📦 {times(order.stack.quantity, order.stack.item.name)} {when}"


def _due_hours(character: Character) -> Iterable[int]:
    if character.retired or not character.orders:
        return ()
    return [order.due for order in character.orders.values()]


def _deliver(state: GameState, dice: Dice, who: int, then: int) -> FallenDue:
    notes = []
    for key, order in sorted(state[who].orders.items(), key=lambda pair: pair[1].due):
        if order.due <= state.hour_of(who) and not state[who].retired:
            state, note = (_pay_out if order.payout else _hand_over)(state, who, key, order)
            notes.append(note)
    return FallenDue(state, (), notes, bool(notes))


def _pay_out(state: GameState, who: int, key: str, order: Order) -> tuple[GameState, str]:
    state, notes = state.edit(who, orders=without(state[who].orders, key)), []
    for resource, amount in order.payout:
        state, left_behind = assets.gain_what_fits(state, who, resource, amount)
        paid = f"{state[who]} is paid {state.rules.resource(resource).labelled(amount)}."
        notes += [paid, left_behind]
    return state, " ".join(filter(None, notes))


def _hand_over(state: GameState, who: int, key: str, order: Order) -> tuple[GameState, str]:
    stack = order.stack
    buyer, wares = state[who], times(stack.quantity, stack.item.name)
    settled = state.edit(who, orders=without(buyer.orders, key))
    if stack.item.definition.kind == "service":
        return settled, f"{wares} is carried out for {buyer}."
    for receiver, note in (
        (who, f"{wares} arrives for {buyer}."),
        (
            state.at(buyer.expedition or CAMPAIGN).stash.id,
            f"{wares} does not fit {buyer}, so it goes to the stash.",
        ),
    ):
        try:
            return assets.gain_items(settled, receiver, [stack]), note
        except Refusal:
            continue
    return (
        state,
        f"{wares} fits neither {buyer} nor the stash, and waits for the clock to move again.",
    )


# Every campaign has orders, so these hooks run whatever is switched on.
ORDERS = RuleSet(
    name="orders",
    title="Orders",
    help=(),
    awaited=_awaited,
    on_clock=_deliver,
    due_hours=_due_hours,
)
