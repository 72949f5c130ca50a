"""Running an action, and turning what it decided into what will be saved."""

from inspect import isawaitable

from bot.engine.action_context import ActionContext, Result, Unpriced
from bot.engine.commit import ActionResult, record
from bot.engine.typed_counts import with_typed_count
from bot.model.campaign import Campaign
from bot.model.cards import Requirement
from bot.model.frozen import replace
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal


class Unconfirmed(Refusal):
    def __init__(self, need: Requirement) -> None:
        super().__init__(need.terms)
        self.need = need


async def decide(ctx: ActionContext, before: Campaign | None) -> ActionResult:
    result = await _run(ctx)
    if ctx.unmet and before:
        if ctx.unmet.kind == "confirmation":
            raise Unconfirmed(ctx.unmet)
        ctx.campaign = replace(ctx.campaign, texts=before.texts, definitions=before.definitions)
        result = ctx.request(ctx.unmet)
        if ctx.resumed and any(need.kind == ctx.unmet.kind for need in result.granted):
            ctx.close_card(ctx.resumed, "The terms have changed, so it is asked again below")
    if isinstance(result, RuleResult):
        return await record(ctx, before, result)
    if before:
        ctx.update(ctx.started.state.at(ctx.state.here))  # only an entry changes the state
    if result:
        result = ctx.keep_card(result)
    return ActionResult(ctx.campaign, card=result, closed=ctx.closed)


async def _run(ctx: ActionContext) -> Result:
    try:
        ctx.call = with_typed_count(ctx)
        result = ctx.run()
        return await result if isawaitable(result) else result
    except Unpriced:
        return None
    except Refusal as refusal:
        if ctx.drawn:
            raise RuntimeError("a rule refused after drawing a die") from refusal
        raise
