"""How a shop charges for a ware under the rules that are on now."""

from bot.model.frozen import Frozen, replace
from bot.model.outcome import Dice, RuleResult, sentences
from bot.model.shops import Price, Shop, Ware
from bot.model.state import GameState, Rules
from bot.rules.buying import economies, stock
from bot.rules.economy import Economy, Purchase
from bot.rules.shops import fixed_prices, payouts
from bot.rules.transfers.sharing import require_member


class Offer(Frozen):
    """A ware that can be bought now: at a fixed price, or else by an economy's rule."""

    shop: Shop
    ware: Ware
    charge: Price | Economy

    def purchase(self, buyer: int, quantity: int = 1) -> Purchase:
        markup = 0 if isinstance(self.charge, Price) else self.shop.markup
        return Purchase(
            buyer, self.ware.definition, quantity, shop=self.shop.id, ware=self.ware, markup=markup
        )

    def cost_text(self, rules: Rules, quantity: int = 1) -> str:
        if isinstance(self.charge, Price):
            return fixed_prices.describe(rules, self.charge, quantity)
        return self.charge.cost_text(rules, self.purchase(0, quantity))


def offer_of(rules: Rules, shop: Shop, ware: Ware) -> Offer | None:
    """None while these rules cannot price it. It stays in the stock, for when they can."""
    if ware.price:
        is_counted = fixed_prices.is_counted(rules, ware.price.amounts + ware.payout)
        return Offer(shop, ware, ware.price) if is_counted else None
    pricing = [each for each in economies.in_use(rules) if each.prices(ware.definition)]
    pricing.sort(key=lambda economy: economy.name != ware.economy)
    for economy in pricing:
        if economy.buy:
            return Offer(shop, ware, economy)
    for economy in pricing:
        if economy.shop_price:
            return Offer(shop, ware, economy.shop_price(ware.definition, shop.markup))
    return None


def buy(state: GameState, dice: Dice, offer: Offer, purchase: Purchase) -> RuleResult:
    state.require_market()
    if offer.shop.channel:  # a shop that a party finds on its way is that party's
        require_member(state, purchase.buyer)
    stock.require_in_stock(state, state.shops[offer.shop.id], offer.ware, purchase.quantity)
    payouts.require_bounded(state, [offer.ware])
    state, outcome = _charge(state, dice, offer.charge, purchase)
    left = state.shops[offer.shop.id].left(offer.ware, state.hour)
    notes = sentences(left is not None and f"The shop has {f'{left:,}' if left else 'none'} left.")
    return RuleResult(state, replace(outcome, notes=(*outcome.notes, *notes)))


def _charge(state: GameState, dice: Dice, price: Price | Economy, purchase: Purchase) -> RuleResult:
    if isinstance(price, Economy):
        return economies.buy(state, dice, purchase, price)
    economies.require_options(purchase, (), "at a fixed price, which has")
    return economies.lawfully(state, purchase, lambda: fixed_prices.buy(state, purchase, price))
