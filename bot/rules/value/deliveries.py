"""Orders that arrive by the clock."""

from bot.model import limits
from bot.model.character import Order
from bot.model.frozen import with_key, without
from bot.model.items import Stack
from bot.model.places import CAMPAIGN
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import times
from bot.rules import assets


def place(state: GameState, who: int, stack: Stack, hours: int) -> GameState:
    orders = state[who].orders
    if len(orders) >= limits.MAX_ORDERS:
        raise Refusal(f"A character can await at most {limits.MAX_ORDERS} orders.")
    return state.edit(
        who, orders=with_key(orders, state.stamp, Order(stack, state.hour_of(who) + hours))
    )


def deliver(state: GameState, who: int) -> tuple[GameState, list[str]]:
    notes = []
    for key, order in sorted(state[who].orders.items(), key=lambda pair: pair[1].due):
        if order.due <= state.hour_of(who):
            state, note = _hand_over(state, who, key, order.stack)
            notes.append(note)
    return state, notes


def _hand_over(state: GameState, who: int, key: str, stack: Stack) -> tuple[GameState, str]:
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
