"""The one table of economies, through which all buying and selling goes."""

from bot.model import limits
from bot.model.items import Spec
from bot.model.outcome import Dice, Ruling
from bot.model.refusals import Refusal, within
from bot.model.state import Rules, Table
from bot.model.text import listed
from bot.rules import assets, waits
from bot.rules.coins import COINS
from bot.rules.economy import Economy, Purchase, Sale
from bot.rules.goods.economy import GOODS
from bot.rules.score.economy import SCORE
from bot.rules.tiers.economy import TIERS
from bot.rules.value.economy import VALUE
from bot.rules.value.licences import show_licence

# In order of preference, for purchases and for a GM's gifts.
ECONOMIES: dict[str, Economy] = {
    economy.name: economy for economy in (GOODS, VALUE, SCORE, TIERS, COINS)
}


def in_use(rules: Rules) -> list[Economy]:
    return [economy for economy in ECONOMIES.values() if rules.uses(economy.name)]


def games_of(rules: Rules) -> str:
    return listed(economy.game for economy in in_use(rules))


def prices(rules: Rules, spec: Spec) -> str:
    shown = [price for economy in in_use(rules) if (price := economy.price(spec))]
    return ", ".join(
        [*shown, *([f"Special {spec.special}"] if spec.special else []), *["hidden"] * spec.hidden]
    )


def gift_economy(rules: Rules, spec: Spec) -> Economy | None:
    priced = (economy for economy in in_use(rules) if economy.price(spec))
    return None if spec.special else next(priced, None)


def shops(rules: Rules) -> list[Economy]:
    """The economies in which things can be bought here."""
    found = [economy for economy in in_use(rules) if economy.buy]
    if not found:
        raise Refusal(
            "Nothing is bought under this campaign's rules. Use /search to find what you need."
        )
    return found


def usual_shop(rules: Rules, spec: Spec) -> Economy:
    """The first that prices the item, or the first of all if a GM must price it."""
    candidates = shops(rules)
    return next((economy for economy in candidates if economy.price(spec)), candidates[0])


def buy(table: Table, dice: Dice, purchase: Purchase, economy: Economy) -> Ruling:
    who, spec = purchase.buyer, purchase.spec
    table.rules.require(economy.name)
    table.require_market()
    within("The quantity", purchase.quantity, 1, limits.QUANTITY)
    if economy.buy is None or not economy.price(spec):
        raise Refusal(f"{spec.name} is not for sale under the {economy.name} rules.")
    plain = Purchase(who, spec, purchase.quantity)
    for option in Purchase.__struct_fields__:
        if getattr(purchase, option) != getattr(plain, option) and option not in economy.options:
            raise Refusal(
                f"{spec.name} is bought under the {economy.name} rules, which have no "
                f"{option} option."
            )
    waits.require_free_to_buy(table, who, spec, purchase.design)
    if purchase.market == "black":
        return economy.buy(table, dice, purchase)
    show_licence(table, who, spec)
    table, outcome = economy.buy(table, dice, purchase)
    # Only something bought binds a licence that was applied for by kind.
    return Ruling(table if outcome.tone == "bad" else show_licence(table, who, spec), outcome)


def sell(table: Table, dice: Dice, sale: Sale) -> Ruling:
    item = sale.item
    table.require_market()
    assets.require_at_hand(table, sale.seller, sale.stacks)
    if item.is_special:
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
