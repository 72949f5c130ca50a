"""Splitting the money in the stash."""

from bot.actions.items.stash_access import ask_to_use_stash
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.engine.typed_options import TypedAmount, amount_of
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.rules.holdings.parcels import Parcel
from bot.rules.transfers import sharing, stash_money


@action(resumable=True)
def split_stash(
    ctx: ActionContext,
    resource: str | None = None,
    amount: TypedAmount | None = None,
    character: str | None = None,
) -> RuleResult:
    """With no amount, all that there is of the resource, or of every resource."""
    who, rules = _require_access(ctx, character), ctx.state.rules
    if amount is not None:
        amounts = dict([amount_of(rules, resource, amount)])
    else:
        wanted = rules.resources if resource is None else [amount_of(rules, resource, 1)[0]]
        amounts = {name: held for name in wanted if (held := ctx.state.stash.has(name))}
    if not amounts:
        raise Refusal("The stash has none of that to split. /stash show lists what it has.")
    if who is not None:
        ask_to_use_stash(ctx, who, "split", Parcel(amounts=amounts))
    return stash_money.split(ctx.state, amounts)


def _require_access(ctx: ActionContext, character: str | None) -> int | None:
    """The member who acts. A GM needs none."""
    if ctx.is_gm and character is None:
        ctx.require_gm()
        return None
    who = ctx.actor(character)
    sharing.require_member(ctx.state, who)
    return who
