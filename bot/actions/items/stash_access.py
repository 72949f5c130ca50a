"""Acting on what the stash holds, under the guards of taking from it."""

from bot.engine.action_context import ActionContext
from bot.model.text import listed, text_reference
from bot.rules.holdings.parcels import Parcel
from bot.rules.transfers import sharing


def actor_and_holder(ctx: ActionContext, character: str | None) -> tuple[int, int]:
    """Who acts, and on whose things. For `stash`, it is the active character that acts.

    A GM needs no character, and then the stash is both.
    """
    if not ctx.means_stash(character):
        who = ctx.actor(character)
        return who, who
    stash = ctx.state.stash.id
    sharing.require_open_stash(ctx.state)
    if ctx.is_gm and ctx.acting is None and not ctx.active_character():
        ctx.credit_gm(ctx.person)
        return stash, stash
    who = ctx.actor(None)
    sharing.require_member(ctx.state, who)
    return who, stash


def ask_to_use_stash(ctx: ActionContext, who: int, verb: str, parcel: Parcel) -> None:
    """Ask a GM where a player would pass things between their own characters."""
    if others := sharing.others_who_stashed(ctx.state, who, ctx.person):
        ctx.ask_gm(
            "{taker} wants to {verb} {shown} from the stash. The same player put things in it "
            "as {others}.",
            taker=ctx.state[who],
            verb=verb,
            shown=parcel.described(ctx.state.rules),
            others=listed(map(text_reference, others)),
            unit=parcel.item,
        )
