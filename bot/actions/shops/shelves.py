"""Finding a shop, and what it has for sale now."""

from collections.abc import Iterable, Iterator

from bot.actions.shops.wares import label_of, shelf_from, whole_shelf
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.model.frozen import replace
from bot.model.plurals import singulars
from bot.model.refusals import Refusal
from bot.model.shops import Shop, Ware
from bot.model.text import REFERENCE, name_key, quoted
from bot.rules.shops.pricing import Offer


def name_of(ctx: ReadContext, shop: Shop) -> str:
    return ctx.campaign.words(shop.id)


def trades_here(ctx: ReadContext, shop: Shop) -> bool:
    """A shop that is tied to a channel does not trade in that channel's threads."""
    return shop.channel in (None, str(ctx.caller.places[0]))


def shops_here(ctx: ReadContext) -> list[Shop]:
    here = (shop for shop in ctx.state.shops.values() if trades_here(ctx, shop))
    return sorted(here, key=lambda shop: name_key(name_of(ctx, shop)))


def find_shop(ctx: ReadContext, typed: str) -> Shop:
    """Any shop, by its name or by the reference that a card or a control holds."""
    shops = ctx.state.shops
    if pinned := REFERENCE.fullmatch(typed):
        if int(pinned[2]) not in shops:
            raise Refusal("That shop has closed. /shop visit lists those that are open.")
        return shops[int(pinned[2])]
    by_key = {name_key(name_of(ctx, shop)): shop for shop in shops.values()}
    if found := next((by_key[key] for key in matching.readings(typed) if key in by_key), None):
        return found
    message = f"There is no shop called {quoted(typed)}."
    names = map(ctx.campaign.words, shops)
    raise matching.not_found(typed, names, message, "/shop visit lists those that are open.")


def find_shop_here(ctx: ReadContext, typed: str) -> Shop:
    shop = find_shop(ctx, typed)
    if not trades_here(ctx, shop):
        raise Refusal(f"{shop} trades only in its own channel. /shop visit shows where that is.")
    return shop


def offers(ctx: ReadContext, shop: Shop) -> dict[str, Offer]:
    """All that can be bought there under these rules, in order, each by a name of its own."""
    shelf = whole_shelf(ctx, shop)
    return {name: Offer(shop, each.ware, each.charge) for name, each in shelf.items()}


def all_offers(ctx: ReadContext, shops: Iterable[Shop]) -> Iterator[tuple[str, Offer]]:
    """Each tag is gone through once, however many of the shops stock it."""
    seen: set[str] = set()
    for shop in shops:
        new_tags = tuple(tag for tag in shop.tags if tag not in seen)
        seen.update(new_tags)
        yield from offers(ctx, replace(shop, tags=new_tags)).items()


def offers_called(ctx: ReadContext, shop: Shop, typed: str) -> dict[str, Offer]:
    """Those that the text names, found without going through the whole catalogue."""
    bare = typed.partition(matching.DETAIL)[0]
    found = (ctx.catalogue.find(name, False) for name in singulars(bare.partition(" #")[0]))
    listing = next(filter(None, found), None)
    listings = [listing] if listing else []
    shelf = shelf_from(ctx, shop, listings) if shop.tags else whole_shelf(ctx, shop)
    keys = dict.fromkeys(map(name_key, (typed, *singulars(bare), *(one.name for one in listings))))
    named = {
        name: Offer(shop, each.ware, each.charge)
        for name, each in shelf.items()
        if not keys.keys().isdisjoint((name_key(name), *_keys(each.ware)))
    }
    for key in keys:
        exact = {name: offer for name, offer in named.items() if name_key(name) == key}
        alike = {name: offer for name, offer in named.items() if key in _keys(offer.ware)}
        if exact or alike:
            return exact or alike
    return {}


def _keys(ware: Ware) -> tuple[str, str]:
    return ware.definition.key, name_key(label_of(ware))
