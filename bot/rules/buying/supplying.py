"""The one way that something bought reaches its buyer, under every economy."""

from collections.abc import Sequence

from bot.model.frozen import replace
from bot.model.items import Item, Stack
from bot.model.state import GameState
from bot.rules.buying import stock
from bot.rules.economy import Purchase
from bot.rules.holdings import assets
from bot.rules.time import deliveries


def supply(
    state: GameState,
    purchase: Purchase,
    bought: Stack,
    *,
    hours: int = 0,
    trade_in: Sequence[Stack] = (),
) -> GameState:
    """Off the shop's shelf if there is one, and into the pack or on order. It may refuse."""
    who, ware = purchase.buyer, purchase.ware
    payout = tuple((name, each * bought.quantity) for name, each in ware.payout) if ware else ()
    if ware and purchase.shop:
        state = stock.take(state, state.shops[purchase.shop], ware, bought.quantity)
        item: Item = replace(bought.item, grade=ware.grade or bought.item.grade, note=ware.note)
        bought, hours = Stack(item, bought.quantity), hours + ware.hours
    if hours:
        return deliveries.place(assets.repack(state, who, trade_in), who, bought, hours, payout)
    for resource, amount in payout:
        state = assets.gain(state, who, resource, amount)
    return assets.repack(state, who, trade_in, purchase.stack(bought.item, bought.quantity))
