"""Finding the owned item that a card is about, though it was equipped or written on since."""

from collections import defaultdict
from functools import lru_cache

from bot.catalogue.piles import Pile
from bot.engine.action_context import ActionContext
from bot.model.cards import OfferedItem
from bot.model.frozen import fingerprint, replace
from bot.model.items import CACHED_ITEMS, Item, Stack, count
from bot.model.refusals import Refusal
from bot.model.text import times


def offered_pile(ctx: ActionContext, who: int, typed: str, quantity: int) -> Pile:
    """The pile that was named, or for a card, the one that it has become."""
    if ctx.offered is None:
        pile = ctx.pile(who, typed)
        ctx.pin(item=pile.name)
    else:
        pile = _find_again(ctx, who, ctx.offered, typed, quantity)
    ctx.offered = _fingerprints(pile.item)
    return pile


def _find_again(
    ctx: ActionContext, who: int, offered: OfferedItem, name: str, quantity: int
) -> Pile:
    by_state: defaultdict[str, list[Stack]] = defaultdict(list)
    for pile in ctx.piles(who):
        if _identity(pile.item) == offered.identity:
            by_state[_fingerprints(pile.item).state] += pile.stacks
    for state in sorted(by_state, key=lambda state: state != offered.state):
        if count(by_state[state]) >= quantity:
            return Pile(name, tuple(sorted(by_state[state], key=_order_of_offer)), name)
    raise Refusal(
        f"{ctx.state[who]} no longer has {times(quantity, name)}. Withdraw this, and offer what "
        "they have."
    )


def _order_of_offer(stack: Stack) -> tuple[bool, bool]:
    return not stack.item.at_hand, stack.item.place == "equipped"


def _fingerprints(item: Item) -> OfferedItem:
    return OfferedItem(_identity(item), fingerprint(replace(item.appearance, place="pack")))


@lru_cache(CACHED_ITEMS)
def _identity(item: Item) -> str:
    return fingerprint((item.definition, item.grade, item.variant, item.fancy))
