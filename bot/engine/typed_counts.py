"""A count typed into an `item` option, as in `Candle x3`. It is used or asked about."""

import re
from contextlib import suppress
from inspect import signature

from bot.catalogue.matching import DETAIL
from bot.engine.action_context import ActionCall, ActionContext
from bot.engine.vocabulary import vocabulary_of
from bot.formats.lists.entries import Items
from bot.formats.lists.entry_reader import read_entry
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.plurals import singulars
from bot.model.refusals import NeedsChoice, Refusal
from bot.model.state import STASH
from bot.model.text import name_key, quoted, times

_DIGIT = re.compile(r"\d")


def with_typed_count(ctx: ActionContext) -> ActionCall:
    """The call, with any count moved from its `item` to its `quantity`."""
    call, typed = ctx.call, ctx.call.options.get("item")
    if (
        not isinstance(typed, str)
        or not _DIGIT.search(typed)
        or ctx.catalogue.find(typed, ctx.is_gm)
    ):
        return call
    found = _counted(ctx, typed)
    if found is None or _names_a_ware(ctx, typed):
        return call
    name, count = found
    quantity = call.options.get("quantity")
    if "quantity" not in signature(call.action).parameters:
        if count != 1:
            raise NeedsChoice(f"This takes one item, not {count:,}. Go on with one?", typed, [name])
        return replace(call, options=call.options | {"item": name})
    if quantity not in (None, 1, count):
        raise Refusal(f"{quoted(typed)} says {count:,}, but the quantity is {quantity}. Give one.")
    return replace(call, options=call.options | {"item": name, "quantity": count})


def _counted(ctx: ActionContext, typed: str) -> tuple[str, int] | None:
    holders, text = _holders(ctx), typed.partition(DETAIL)[0]
    held = [pile for holder in holders for pile in ctx.piles(holder.id)]
    # A suggestion's label says how many there are, and clients sometimes send it as the value.
    if any(
        text == times(pile.quantity, name)
        for pile in held
        for name in (pile.typed_name, pile.exact_name)
    ):
        return None
    vocabulary = vocabulary_of(ctx, holders)
    try:
        items = read_entry(text, replace(vocabulary, units={}, stats={}))
    except Refusal:
        if re.search(
            r"(?:^| )[x×] ?-?\d|\d ?[x×] ", text
        ):  # a count that is wrong, and no part of a name
            raise
        return None
    if not isinstance(items, Items) or not isinstance(items.count, int) or items.note:
        return None
    name = next(filter(vocabulary.match_name, singulars(items.name)), items.name)
    return items.with_marks(name), items.count


def _names_a_ware(ctx: ActionContext, typed: str) -> bool:
    """A shop may sell what no catalogue lists, such as `5 reputation`."""
    key = name_key(typed.partition(DETAIL)[0].partition(" #")[0])
    shops = ctx.state.shops.values()
    return any(ware.definition.key == key for shop in shops for ware in shop.wares.values())


def _holders(ctx: ActionContext) -> list[Character]:
    """Whoever's pack the option may be about."""
    holders = [ctx.state[STASH], *filter(None, [ctx.active_character()])]
    for typed in filter(None, map(ctx.call.options.get, ("character", "carrier"))):
        with suppress(Refusal):
            holders.append(ctx.find_character(typed, stash=True))
    return holders
