"""What one reader may do with a card or a haul."""

from collections.abc import Iterator
from typing import Literal

from bot.actions.cards.answers import may_withdraw, waits_on
from bot.engine.read_context import ReadContext
from bot.model.cards import Card, GroupPurchase

Right = Literal["answer", "take_up", "withdraw", "join", "leave", "claim", "settle", "gm"]


def card_rights(ctx: ReadContext, card: Card) -> set[Right]:
    held: dict[Right, object] = {"gm": ctx.is_gm}
    is_opener, mine = card.opener == ctx.person, ctx.active_character()
    if isinstance(card, GroupPurchase):
        sheets = (ctx.state.characters.get(who) for who in card.members)
        is_member = any(each and ctx.plays(each) for each in sheets)
        held |= {"join": not is_member, "leave": is_member and not is_opener}
        held["settle"] = is_opener or ctx.is_gm
    else:
        held["answer"] = ctx.is_gm or waits_on(ctx, card)
        is_own = mine is not None and mine.id == card.character
        held["take_up"] = not is_own if card.need.is_open else held["answer"]
        held["withdraw"] = may_withdraw(ctx, card)
    return {right for right, is_held in held.items() if is_held}


def haul_rights(ctx: ReadContext, haul: int) -> Iterator[Right]:
    """A player with no character may try to claim, as that offers them one."""
    mine = ctx.active_character()
    if mine or not ctx.is_gm:
        yield "claim"
    if ctx.is_gm:
        yield from ("settle", "gm")
    elif mine and mine.id == ctx.state.hauls[haul].last_to_act:
        yield "settle"
