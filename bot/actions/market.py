"""Buying and selling."""

from bot.actions.pricing import listed_or_blank, priced
from bot.actions.seat import Seat
from bot.actions.turn import Turn, noted, resumable
from bot.actions.typed import amount_of
from bot.catalogue.columns import whole_number
from bot.catalogue.piles import piles
from bot.model import limits
from bot.model.items import Spec, Stack
from bot.model.outcome import Ruling
from bot.model.refusals import Refusal, within
from bot.model.stats import Resource
from bot.model.text import name_key, times
from bot.rules import economies, loot
from bot.rules.tiers import project
from bot.rules.tiers.economy import MONEY
from bot.rules.trade import Market, Portion, Purchase, Sale, Size, Take


@resumable
def buy(
    turn: Turn,
    item: str,
    quantity: int = 1,
    using: str | None = None,
    market: Market = "legal",
    rush: int = 0,
    take: Take | None = None,
    size: Size = "medium",
    portion: Portion = "whole",
    pay_with: str | None = None,
    character: str | None = None,
    unlisted: bool = False,
) -> Ruling:
    rules = turn.table.rules
    economies.shops(rules)
    rules.require(using)
    turn.table.require_market()
    who = turn.actor(character)
    within("The quantity", quantity, 1, limits.QUANTITY)
    spec = listed_or_blank(turn, item, unlisted)
    usual = economies.usual_shop(rules, spec)
    economy = economies.ECONOMIES[using] if using else usual
    terms = f"{turn.table[who]} wants to buy {times(quantity, spec.name)}"
    if economy is not usual and economy.price(spec):
        turn.ask_gm(f"{terms} at {economy.price(spec)}, instead of {usual.price(spec)}.")
    spec = priced(turn, spec, economy.name, f"{terms}.").spec
    trade_in = trade_in_named(turn, who, pay_with, spec, quantity)
    purchase = Purchase(who, spec, quantity, market, rush, take, size, portion, trade_in)
    return economies.buy(turn.table, turn.dice, purchase, economy)


def trade_in_named(
    seat: Seat, who: int, typed: str | None, spec: Spec, quantity: int
) -> tuple[Stack, ...]:
    if typed is None:
        return ()
    if name_key(typed) not in MONEY.values():
        return seat.pile(who, typed).first(quantity)
    if name_key(typed) != MONEY.get(spec.tier or 0):
        raise Refusal(
            "Currency pays for tier 1 and Treasure for tier 2. /barter swaps one for the other."
        )
    return ()


@resumable
def sell(
    turn: Turn, item: str, quantity: int = 1, market: Market = "legal", character: str | None = None
) -> Ruling:
    who = turn.actor(character)
    sale = Sale(who, _for_sale(turn, who, item, quantity, market), market)
    return economies.sell(turn.table, turn.dice, sale)


def _for_sale(
    turn: Turn, who: int, item: str, quantity: int, market: Market = "legal"
) -> tuple[Stack, ...]:
    pile = turn.pile(who, item)
    stacks = pile.first(quantity)
    where = " on the black market" if market == "black" else ""
    turn.ask_gm_if_strict(
        f"{turn.table[who]} wants to sell {times(quantity, pile.item.label)}{where}."
    )
    turn.pin(item=pile.name)
    return stacks


def _seller(turn: Turn, who: int, stamp: str) -> int:
    turn.acting = who
    project.require_current(turn.table, turn.actor(None), stamp)
    return who


def roll_sale(turn: Turn, who: int, stamp: str, until_paid: bool) -> Ruling:
    _seller(turn, who, stamp)
    return project.press_on(turn.table, turn.dice, who, until_paid)


def could_offer(seat: Seat, who: int, stamp: str) -> list[str]:
    project.require_current(seat.table, who, stamp)
    seller = seat.require_control(seat.table[who])
    names = [
        pile.name for pile in piles(seller) if project.can_join(pile.item) and pile.item.at_hand
    ]
    if not names:
        raise Refusal(f"{seller} has no tier 0 item left to offer. Quit, or come back with some.")
    return names


@resumable
def offer_more(turn: Turn, who: int, stamp: str, item: str, quantity: str = "") -> Ruling:
    _seller(turn, who, stamp)
    units = (
        whole_number("The quantity", quantity)
        if quantity.strip()
        else turn.pile(who, item).quantity
    )
    return project.offer_more(turn.table, who, _for_sale(turn, who, item, units))


def quit_sale(turn: Turn, who: int, stamp: str) -> Ruling:
    _seller(turn, who, stamp)
    return project.give_up(turn.table, who)


def spend(
    turn: Turn,
    resource: Resource,
    amount: float,
    reason: str | None = None,
    character: str | None = None,
) -> Ruling:
    who = turn.actor(character)
    ruling = loot.charge(
        turn.table, who, resource, amount_of(turn.table, resource, amount), "spends"
    )
    return noted(ruling, *turn.reason(reason))
