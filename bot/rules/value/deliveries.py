"""Orders that arrive by the clock."""

from bot.model import limits
from bot.model.character import Order
from bot.model.frozen import with_key, without
from bot.model.items import Stack
from bot.model.refusals import Refusal
from bot.model.state import STASH, Table
from bot.model.text import times
from bot.rules import assets


def place(table: Table, who: int, stack: Stack, hours: int) -> Table:
    orders = table[who].orders
    if len(orders) >= limits.PAPERS_PER_CHARACTER:
        raise Refusal(f"A character can await at most {limits.PAPERS_PER_CHARACTER} orders.")
    return table.edit(who, orders=with_key(orders, table.stamp, Order(stack, table.clock + hours)))


def deliver(table: Table, who: int) -> tuple[Table, list[str]]:
    notes = []
    for key, order in sorted(table[who].orders.items(), key=lambda pair: pair[1].due):
        if order.due <= table.clock:
            table, note = _hand_over(table, who, key, order.stack)
            notes.append(note)
    return table, notes


def _hand_over(table: Table, who: int, key: str, stack: Stack) -> tuple[Table, str]:
    buyer, wares = table[who], times(stack.quantity, stack.item.name)
    settled = table.edit(who, orders=without(buyer.orders, key))
    if stack.item.spec.kind == "service":
        return settled, f"{wares} is carried out for {buyer}."
    for receiver, note in (
        (who, f"{wares} arrives for {buyer}."),
        (STASH, f"{wares} does not fit {buyer}, so it goes to the stash."),
    ):
        try:
            return assets.gain_items(settled, receiver, [stack]), note
        except Refusal:
            continue
    return (
        table,
        f"{wares} fits neither {buyer} nor the stash, and waits for the clock to move again.",
    )
