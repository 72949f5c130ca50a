"""The one table of economies, through which all buying and selling goes."""

from bot.model.items import Spec
from bot.model.outcome import Dice, Ruling
from bot.model.refusals import Refusal
from bot.model.table import Rules, Table
from bot.model.text import listed
from bot.rules import assets
from bot.rules.goods.economy import GOODS
from bot.rules.score.economy import SCORE
from bot.rules.trade import Economy, Sale
from bot.rules.value.economy import VALUE

# In order of preference, for purchases and for a GM's gifts.
ECONOMIES: dict[str, Economy] = {economy.name: economy for economy in (GOODS, VALUE, SCORE)}


def in_use(rules: Rules) -> list[Economy]:
    return [economy for economy in ECONOMIES.values() if rules.uses(economy.name)]


def games_of(rules: Rules) -> str:
    return listed(economy.game for economy in in_use(rules))


def gift_economy(rules: Rules, spec: Spec) -> Economy | None:
    priced = (economy for economy in in_use(rules) if economy.price(spec))
    return None if spec.special else next(priced, None)


def sell(table: Table, dice: Dice, sale: Sale) -> Ruling:
    item = sale.item
    table.require_market()
    assets.require_at_hand(table, sale.seller, sale.stacks)
    if item.spec.special or item.grade in ("SS", "SSS"):
        raise Refusal(f"{item.name} is a Special item, and those cannot be sold.")
    if item.economy is None:
        raise Refusal(f"{item.name} has no price, so nobody buys it. /item discard gets rid of it.")
    if not table.rules.uses(item.economy):
        raise Refusal(f"{item.name} sells only under the {item.economy} rules, which are off here.")
    economy = ECONOMIES[item.economy]
    if sale.market == "black" and "market" not in economy.options:
        raise Refusal(
            f"The black market deals only in Value, and {item.name} sells under the "
            f"{economy.name} rules."
        )
    return economy.sell(table, dice, sale)
