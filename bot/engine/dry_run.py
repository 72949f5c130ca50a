"""Trying an action with loaded dice and throwing the result away, to see what it would meet."""

from bot.engine.action_context import ActionCall, ActionContext, Unpriced
from bot.engine.read_context import ReadContext
from bot.model.cards import Request, Requirement
from bot.model.frozen import Frozen
from bot.model.outcome import Dice, RuleResult
from bot.model.refusals import Refusal
from bot.rules.odds.enumeration import loaded


class DryRun(Frozen):
    ctx: ActionContext
    result: RuleResult | None = None
    refusal: Refusal | None = None

    @property
    def need(self) -> Requirement | None:
        return self.ctx.unmet


def dry_run(reader: ReadContext, call: ActionCall, dice: Dice | None = None) -> DryRun:
    """Run a synchronous action on a copy. Without `dice`, every die shows 1."""
    ctx = ActionContext(
        reader.campaign, reader.caller, reader.catalogue, reader.records, call, dice or loaded()
    )
    try:
        result = ctx.run()
    except Unpriced:
        return DryRun(ctx)
    except Refusal as refusal:
        return DryRun(ctx, refusal=refusal.with_traceback(None))  # which holds every caller
    return DryRun(ctx, result if isinstance(result, RuleResult) else None)


def dry_run_request(reader: ReadContext, request: Request) -> DryRun:
    """Run a card's action up to its unmet requirement, to get that one's current terms."""
    return dry_run(
        reader, ActionCall(ActionContext.resume, {"request": request, "roles": request.roles})
    )
