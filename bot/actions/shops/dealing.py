"""Which shop and which ware a purchase means, and what a shop pays."""

from bot.actions.shops import shelves
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.model.frozen import fingerprint, replace
from bot.model.items import ItemDefinition
from bot.model.refusals import NeedsChoice, Refusal
from bot.model.shops import Demand, Shop
from bot.model.text import listed, quoted
from bot.rules.buying import economies
from bot.rules.economy import Market, Sale
from bot.rules.shops.pricing import Offer

_PLURAL_KINDS = {"weapon": "weapons", "accessory": "accessories", "valuable": "valuables"}


class SoldInShops(Refusal):
    """Several shops have it, and the buyer named none."""

    def __init__(self, message: str, offers: list[Offer]) -> None:
        super().__init__(message)
        self.offers = offers


def find_offer(ctx: ReadContext, item: str, shop: str | None) -> Offer | None:
    """With no shop named, one is looked for only if the open market cannot sell the item."""
    if shop is not None:
        return offer_in(ctx, shelves.find_shop_here(ctx, shop), item)
    if not ctx.state.shops or _is_on_open_market(ctx, item):
        return None
    stocking = {
        each.id: next(iter(found.values()))
        for each in shelves.shops_here(ctx)
        if (found := shelves.offers_called(ctx, each, item))
    }
    if len(stocking) > 1:
        raise SoldInShops(f"More than one shop sells {quoted(item)}. Which?", [*stocking.values()])
    return next((offer_in(ctx, offer.shop, item) for offer in stocking.values()), None)


def offer_in(ctx: ReadContext, shop: Shop, item: str) -> Offer:
    found, rules = shelves.offers_called(ctx, shop, item), ctx.state.rules
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        lines = (f"{name}: {offer.cost_text(rules)}" for name, offer in found.items())
        raise NeedsChoice("\n".join([f"{shop} has more than one. Which?", *lines]), item, [*found])
    names, message = shelves.offers(ctx, shop), f"{shop} does not sell {quoted(item)}."
    raise matching.not_found(item, names, message, "/shop visit shows what it has.")


def price_digest(ctx: ReadContext, offer: Offer) -> str:
    """What a control carries, so that it never charges a price that it did not show."""
    return fingerprint((offer.ware, offer.cost_text(ctx.state.rules)))[:8]


def require_terms(ctx: ReadContext, offer: Offer, using: str | None, shown_price: str) -> None:
    if using:
        raise Refusal(f"{offer.shop} chooses how it is paid. Leave out using.")
    if shown_price not in ("", price_digest(ctx, offer)):
        raise Refusal(
            f"The terms for {offer.ware.definition.name} have changed: it is now "
            f"{offer.cost_text(ctx.state.rules)}. Go back, and choose it again."
        )


def demand_for(shop: Shop, definition: ItemDefinition) -> Demand | None:
    """The line that names the item, else the best paying for a tag, else that for anything."""
    return max(
        (demand for demand in shop.buys if demand.covers(definition)),
        key=lambda demand: (("anything", "tag", "name").index(demand.by), demand.percent or 0),
        default=None,
    )


def sale_to(ctx: ReadContext, typed: str, sale: Sale, *, from_anywhere: bool = False) -> Sale:
    """The sale on that shop's terms."""
    shop = (shelves.find_shop if from_anywhere else shelves.find_shop_here)(ctx, typed)
    require_lawful(sale.market)
    if demand := demand_for(shop, sale.item.definition):
        return replace(sale, shop=shop.id, percent=demand.percent)
    raise Refusal(
        f"{shop} does not buy {sale.item.name}: it buys {demands_text(shop)}. Leave out shop to "
        "sell on the open market."
    )


def require_lawful(market: Market) -> None:
    if market == "black":
        raise Refusal("A shop is not the black market. Leave out one or the other.")


def demands_text(shop: Shop) -> str:
    """Those at one rate are named together: `weapons and valuables at 60%`."""
    by_rate: dict[int | None, list[str]] = {}
    for demand in shop.buys:
        word = _PLURAL_KINDS.get(demand.word, demand.word) if demand.by == "tag" else demand.word
        by_rate.setdefault(demand.percent, []).append(word or "anything")
    rated = (
        listed(words) + ("" if percent is None else f" at {percent}%")
        for percent, words in by_rate.items()
    )
    return "; ".join(rated) or "nothing"


def _is_on_open_market(ctx: ReadContext, item: str) -> bool:
    rules, listing = ctx.state.rules, ctx.catalogue.find(item, secrets=False)
    if rules.buying == "shops" or listing is None:
        return False
    return any(economy.buy and economy.prices(listing) for economy in economies.in_use(rules))
