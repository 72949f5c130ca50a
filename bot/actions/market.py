"""Buying and selling."""

from bot.actions.turn import Turn, resumable
from bot.catalogue.piles import find_pile
from bot.model.outcome import Ruling
from bot.rules import economies
from bot.rules.trade import Market, Sale


@resumable
def sell(
    turn: Turn, item: str, quantity: int = 1, market: Market = "legal", character: str | None = None
) -> Ruling:
    who = turn.actor(character)
    pile = find_pile(turn.table[who], item, prefer=lambda held: held.place == "pack")
    sale = Sale(who, pile.first(quantity), market)
    where = " on the black market" if market == "black" else ""
    turn.ask_gm_if_strict(f"{turn.table[who]} wants to sell {sale.wares}{where}.")
    return economies.sell(turn.table, turn.dice, sale)
