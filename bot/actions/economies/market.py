"""Buying and selling."""

from bot.actions.economies.pricing import listed_or_blank, priced
from bot.actions.items.offered import offered_pile
from bot.catalogue.columns import whole_number
from bot.catalogue.piles import Pile, piles
from bot.engine.action_context import Turn, noted, resumable
from bot.engine.read_context import Seat
from bot.engine.typed_options import amount_of
from bot.model import limits
from bot.model.frozen import replace
from bot.model.items import Spec, Stack, count
from bot.model.outcome import Ruling
from bot.model.refusals import Refusal, within
from bot.model.stats import Resource
from bot.model.text import name_key, quoted
from bot.rules import economies, loot
from bot.rules.economy import Market, Portion, Purchase, Sale, Size, Take
from bot.rules.sharing import Parcel
from bot.rules.tiers import project
from bot.rules.tiers.economy import MONEY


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
    buyer = turn.table[who]
    purchase = Purchase(who, spec, quantity, market, rush, take, size, portion)
    is_listed = economy.price(spec)
    request = "{buyer} wants to buy {wares}."
    trading_in = f", paying with {quoted(pay_with)}" if pay_with else ""
    spec = priced(
        turn, spec, economy.name, request, buyer=buyer, wares=f"{purchase}{trading_in}"
    ).spec
    purchase = replace(
        purchase, spec=spec, pay_with=trade_in_named(turn, who, pay_with, spec, quantity)
    )
    if economy is not usual and is_listed:
        turn.ask_gm(
            "{buyer} wants to buy {purchase} at {cost}, instead of {usual}.",
            buyer=buyer,
            purchase=purchase,
            cost=economy.cost(purchase),
            usual=usual.cost(Purchase(who, spec, quantity)),
        )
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
    stacks = offered_pile(turn, who, item, quantity).first(quantity)
    parcel = Parcel(stacks)
    turn.ask_gm_if_strict(
        "{seller} wants to sell {shown}{where}.",
        seller=turn.table[who],
        shown=str(parcel),
        where=" on the black market" if market == "black" else "",
        unit=parcel.item,
    )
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
    spare = set(project.not_yet_offered(seller))
    names = [pile.name for pile in piles(seller) if any(each.item in spare for each in pile.stacks)]
    if not names:
        raise Refusal(f"{seller} has no tier 0 item left to offer. Quit, or come back with some.")
    return names


@resumable
def offer_more(turn: Turn, who: int, stamp: str, item: str, quantity: str = "") -> Ruling:
    _seller(turn, who, stamp)
    units = (
        whole_number("The quantity", quantity)
        if quantity.strip()
        else _all_for_sale(offered_pile(turn, who, item, 1))
    )
    return project.offer_more(turn.table, who, _for_sale(turn, who, item, units))


def _all_for_sale(pile: Pile) -> int:
    return count(stack for stack in pile.stacks if project.can_join(stack.item)) or pile.quantity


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
