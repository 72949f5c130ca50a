"""Taking wares off a shop's shelf."""

from bot.model.frozen import replace, with_key
from bot.model.refusals import Refusal
from bot.model.shops import Shop, Ware
from bot.model.state import GameState
from bot.model.text import duration


def with_shop(state: GameState, shop: Shop) -> GameState:
    return replace(state, shops=with_key(state.shops, shop.id, shop))


def hours_to_restock(state: GameState, shop: Shop) -> int | None:
    if not shop.restock_hours:
        return None
    return shop.last_restock(state.hour) + shop.restock_hours - state.hour


def require_in_stock(state: GameState, shop: Shop, ware: Ware, quantity: int) -> None:
    left = shop.left(ware, state.hour)
    if left is None or quantity <= left:
        return
    wait, name = hours_to_restock(state, shop), ware.definition.name
    lack = f"{shop} has only {left:,} of {name}." if left else f"{shop} has sold out of {name}."
    more = f"It restocks in {duration(wait)}." if wait else "A GM can refill it with /shop edit."
    raise Refusal(f"{lack} {more}")


def take(state: GameState, shop: Shop, ware: Ware, quantity: int) -> GameState:
    require_in_stock(state, shop, ware, quantity)
    if ware.count is None:
        return state
    sold, tally = shop.current_sales(state.hour), shop.tally(ware, state.hour)
    sold[tally] = sold.get(tally, 0) + quantity
    return with_shop(state, replace(shop, sold={key: each for key, each in sold.items() if each}))
