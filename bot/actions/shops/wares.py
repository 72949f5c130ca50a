"""Working out a shop's wares from its lines, its tags, the catalogue and the rules."""

from collections import Counter
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple
from weakref import ref

from cachetools import LRUCache

from bot.catalogue.index import Catalogue
from bot.engine.read_context import ReadContext
from bot.model.frozen import Frozen, fingerprint, replace
from bot.model.items import Item, ItemDefinition
from bot.model.shops import Price, Shop, Ware, with_any_tag
from bot.rules.economy import Economy
from bot.rules.shops.pricing import offer_of

MAX_CACHED_WARES = 40_000


class Shelved(Frozen, gc=False):
    ware: Ware
    charge: Price | Economy


Shelf = dict[str, Shelved]  # in order, each by a name of its own


class _Built(NamedTuple):
    lines: dict[str, Ware]
    catalogue: ref[Catalogue]  # weak, so that the cache keeps no catalogue in memory
    shelf: Shelf


_built: LRUCache[object, _Built] = LRUCache(MAX_CACHED_WARES, lambda each: len(each.shelf) + 1)
_lock = Lock()


def ware_key(ware: Ware, number: int = 0) -> str:
    """A key that outlasts changes of price. `number` tells apart lines for the same thing."""
    return fingerprint((ware.definition.key, ware.grade, ware.note, number))[:8]


def as_listed_now(ctx: ReadContext, ware: Ware) -> Ware | None:
    """The ware as the catalogue has it today, or None if the catalogue has since hidden it."""
    listing = ctx.catalogue.named(ware.definition.key)
    if listing is None or not (ware.is_listed or ware.definition.is_unlisted):
        return ware
    if listing.secret:
        return None if ware.is_listed else ware
    return replace(ware, definition=listing)


def label_of(ware: Ware) -> str:
    return Item(ware.definition, ware.grade).label if ware.grade else ware.definition.name


def whole_shelf(ctx: ReadContext, shop: Shop) -> Shelf:
    """Cached, since a tag can cover thousands of items, and a sale changes none of them."""
    key, catalogue = (
        (ctx.campaign.id, shop.id, shop.tags, shop.markup, ctx.state.rules),
        ctx.catalogue,
    )
    with _lock:
        built = _built.get(key)
    if built is None or built.lines is not shop.wares or built.catalogue() is not catalogue:
        listings = catalogue.definitions(False) if shop.tags else ()
        built = _Built(shop.wares, ref(catalogue), shelf_from(ctx, shop, listings))
        with _lock:
            _built[key] = built
    return built.shelf


def shelf_from(ctx: ReadContext, shop: Shop, listings: Iterable[ItemDefinition]) -> Shelf:
    """Its lines, and after them whichever of `listings` its tags cover."""
    wares = _wares(ctx, shop, listings)
    wares.sort(key=lambda ware: (ware.key not in shop.wares, ware.definition.key, ware.key))
    priced = [offer for ware in wares if (offer := offer_of(ctx.state.rules, shop, ware))]
    namesakes = Counter(label_of(offer.ware) for offer in priced)
    shelf: Shelf = {}
    for offer in priced:
        label = label_of(offer.ware)
        name = label if namesakes[label] == 1 else f"{label} #{offer.ware.key[:4]}"
        shelf[name] = Shelved(offer.ware, offer.charge)
    return shelf


def _wares(ctx: ReadContext, shop: Shop, listings: Iterable[ItemDefinition]) -> list[Ware]:
    """A line of its own takes an item out from under the shop's tags."""
    wares = [now for ware in shop.wares.values() if (now := as_listed_now(ctx, ware))]
    lined = {ware.definition.key for ware in wares}
    for listing in with_any_tag(listings, shop.tags):
        if listing.key not in lined:
            tagged = Ware("", listing, is_listed=True)
            wares.append(replace(tagged, key=ware_key(tagged)))
    return wares
