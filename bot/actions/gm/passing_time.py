"""A GM passing time: for the campaign, for an expedition's party, or for one character."""

from bot.actions.gm.adjustments import gm_target
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model import limits
from bot.model.outcome import Dice, RuleResult
from bot.model.places import CAMPAIGN
from bot.model.refusals import Outdated, Refusal, within
from bot.model.text import duration, moment
from bot.rules.odds.enumeration import loaded
from bot.rules.time import clock

MAX_UNCONFIRMED_HOURS = 7 * 24


@action
def advance_time(
    ctx: ActionContext, days: int = 0, hours: int = 0, character: str | None = None
) -> RuleResult:
    ctx.require_gm()
    within("Days", days, 0, limits.MAX_CLOCK_STEP_DAYS)
    within("Hours", hours, 0, limits.MAX_CLOCK_STEP_DAYS * 24)
    only = _party_here(ctx) if character is None else [gm_target(ctx, character)]
    return _advance(ctx, days * 24 + hours, only)


@action
def advance_to(ctx: ActionContext, campaign_id: int, hour: int) -> RuleResult:
    """The button on a receipt that was made outside any expedition."""
    _require_own_receipt(ctx, campaign_id)
    ctx.enter(CAMPAIGN)
    return _advance(ctx, _hours_until(hour, ctx.state.hour), None)


@action
def advance_for(
    ctx: ActionContext, campaign_id: int, hour: int, who: int, place: int
) -> RuleResult:
    """The button where the character keeps their own time, or that of their party."""
    _require_own_receipt(ctx, campaign_id)
    ctx.enter(place)
    if who not in ctx.state.characters:
        raise Outdated("The character that this was for no longer exists.")
    only = _party_here(ctx) if ctx.state[who].expedition == place else [who]
    return _advance(ctx, _hours_until(hour, ctx.state.hour_of(who)), only)


def _require_own_receipt(ctx: ActionContext, campaign_id: int) -> None:
    ctx.require_gm()
    if campaign_id != ctx.campaign.id:
        raise Refusal("That receipt belongs to another campaign. Use /gm time for this one.")


def _hours_until(hour: int, now: int) -> int:
    if hour <= now:
        raise Outdated("The clock has already reached that time.")
    return hour - now


def _party_here(ctx: ActionContext) -> list[int] | None:
    """None outside an expedition, where time passes for everyone."""
    if not (expedition := ctx.state.expedition):
        return None
    if party := [member.id for member in ctx.state.party]:
        return party
    raise Refusal(
        f"Time here passes only for those on {expedition}, and nobody is on it yet. For the "
        "campaign's clock, use /gm time outside it."
    )


def _advance(ctx: ActionContext, hours: int, only: list[int] | None) -> RuleResult:
    def advanced(dice: Dice) -> RuleResult:
        if only is None:
            return clock.advance(ctx.state, dice, hours)
        return clock.advance_only(ctx.state, dice, hours, only)

    if hours > MAX_UNCONFIRMED_HOURS:
        after, outcome = advanced(loaded())
        # A real clock moves on while the GM reads this, so the terms cannot name an hour.
        is_fixed = only is None and after.rules.clock == "gm"
        ctx.confirm(
            "Advance the clock {span}{then}{whom}? {undo}",
            span=duration(hours),
            then=f", to {moment(after.hour)}" * is_fixed,
            whom=f" for {clock.whose(after, only)}" if only else "",
            undo="It rolls dice for returns, so it cannot be undone."
            if outcome.dice
            else "/gm undo can take it back.",
        )
    return advanced(ctx.dice)
