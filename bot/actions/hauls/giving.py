"""A GM's haul."""

from bot.actions.hauls.confirming import confirm_reading
from bot.actions.hauls.grants import workload_of
from bot.actions.hauls.reading import HaulReader
from bot.actions.hauls.rolling import HaulRoller
from bot.actions.hauls.workload import require_bounded
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.model import size
from bot.model.frozen import replace
from bot.model.hauls import Haul
from bot.model.outcome import RuleResult
from bot.rules.hauls import awards
from bot.rules.hauls.contents import require_room_for_haul
from bot.rules.holdings import shares


def require_may_give(ctx: ReadContext) -> None:
    ctx.require_gm()
    shares.require_party(ctx.state)
    require_room_for_haul(ctx.state)
    size.require_room_for_wordings(ctx.campaign)  # notes are written after the dice


@action
def give_haul(ctx: ActionContext, contents: str = "", reason: str | None = None) -> RuleResult:
    require_may_give(ctx)
    reader = HaulReader(ctx)
    grants = reader.read_haul(contents)
    require_bounded(workload_of(grants))
    reason_id = ctx.write_reason(reason)
    confirm_reading(ctx, reader.to_confirm)

    roller = HaulRoller(ctx)
    roller.roll(grants)
    state, outcome = awards.hand_out(
        ctx.state,
        list(roller.awards()),
        roller.steps,
        lambda: Haul(ctx.new_holder_id("the haul"), ctx.person, reason_id),
    )
    return RuleResult(state, replace(outcome, reason=reason_id))
