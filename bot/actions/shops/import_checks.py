"""Checking that the shops of a campaign from a file are ones that the rules can run on."""

import re
from collections.abc import Iterator

from bot.model import limits, shops
from bot.model.campaign import TITLE, Campaign
from bot.model.shops import Amounts, Shop, Ware
from bot.model.stats import MAX_COINS, declared, is_stat, stat_of
from bot.model.text import is_one_line

_MAX_HOURS = 24 * limits.MAX_CLOCK_STEP_DAYS
_TALLY = re.compile(r"-?\d{1,15} \d{1,7} [0-9a-f]{8}")


def shop_checks(campaign: Campaign) -> Iterator[tuple[str, object]]:
    """Each with what it checks, as `require_sound` takes them."""
    for number, shop in campaign.state.shops.items():
        yield "a shop's name", number == shop.id and number in campaign.texts
        yield from _checks(campaign, shop)


def are_amounts_sound(amounts: Amounts) -> bool:
    return all(
        is_stat(stat_of(name))
        and declared(stat_of(name)).resource == name
        and 0 <= amount <= MAX_COINS * limits.MAX_QUANTITY
        for name, amount in amounts
    )


def _checks(campaign: Campaign, shop: Shop) -> Iterator[tuple[str, object]]:
    low, high = shops.MARKUP_RANGE
    words = (*shop.tags, *(demand.word for demand in shop.buys))
    yield "a shop's id", shop.id not in (TITLE, *campaign.state.characters)
    yield "a shop's markup", low <= shop.markup <= high
    yield (
        "a shop's restocking",
        0 <= shop.restock_hours <= _MAX_HOURS and 0 <= shop.stocked_at < 10**15,
    )
    yield "a shop's size", len(shop.wares) <= shops.MAX_WARES
    yield "a shop's size", max(len(shop.tags), len(shop.buys)) <= shops.MAX_SELECTORS
    yield "a shop's tags", all(map(_is_short, words))
    yield "a shop's rates", all(0 <= (demand.percent or 0) <= 100 for demand in shop.buys)
    for tally, sold in shop.sold.items():
        yield "a shop's sales", _TALLY.fullmatch(tally) and sold <= int(tally.split()[1])
    for key, ware in shop.wares.items():
        is_keyed = key == ware.key and re.fullmatch("[0-9a-f]{8}", key)
        yield "a shop's wares", is_keyed and _is_sound(campaign, ware)


def _is_sound(campaign: Campaign, ware: Ware) -> bool:
    price = ware.price or shops.Price()
    return (
        (ware.note is None or ware.note in campaign.texts)
        and (ware.count is None or 0 < ware.count <= limits.MAX_STACK_SIZE)
        and 0 <= ware.hours <= _MAX_HOURS
        and not ware.definition.secret
        and (ware.price is not None or not ware.payout)
        and are_amounts_sound(price.amounts + ware.payout)
        and len(price.parts) <= shops.MAX_PARTS
        and all(
            _is_short(each.name) and 0 < each.count <= limits.MAX_QUANTITY for each in price.parts
        )
    )


def _is_short(word: str) -> bool:
    return len(word) <= limits.MAX_NAME_LENGTH and is_one_line(word)
