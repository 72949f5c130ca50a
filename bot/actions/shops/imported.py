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


def are_shops_sound(campaign: Campaign) -> bool:
    found = campaign.state.shops
    return all(key == shop.id and all(_checks(campaign, shop)) for key, shop in found.items())


def are_amounts_sound(amounts: Amounts) -> bool:
    return all(
        is_stat(stat_of(name))
        and declared(stat_of(name)).resource == name
        and 0 <= amount <= MAX_COINS * limits.MAX_QUANTITY
        for name, amount in amounts
    )


def _checks(campaign: Campaign, shop: Shop) -> Iterator[object]:
    low, high = shops.MARKUP_RANGE
    yield shop.id in campaign.texts and shop.id not in (TITLE, *campaign.state.characters)
    yield low <= shop.markup <= high and 0 <= shop.restock_hours <= _MAX_HOURS
    yield 0 <= shop.stocked_at < 10**15
    yield len(shop.wares) <= shops.MAX_WARES
    yield max(len(shop.tags), len(shop.buys)) <= shops.MAX_SELECTORS
    yield all(map(_is_short, (*shop.tags, *(demand.word for demand in shop.buys))))
    yield all(0 <= (demand.percent or 0) <= 100 for demand in shop.buys)
    yield all(
        _TALLY.fullmatch(key) and sold <= int(key.split()[1]) for key, sold in shop.sold.items()
    )
    for key, ware in shop.wares.items():
        yield key == ware.key and re.fullmatch("[0-9a-f]{8}", key) and _is_sound(campaign, ware)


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
