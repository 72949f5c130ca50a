"""Retiring a seed, so that its rolls can be checked."""

from bot.actions.campaign.reveals import require_revealer
from bot.actions.campaign.seeds import retire_seed
from bot.engine.action_context import ActionContext, noted
from bot.engine.registry import action
from bot.model.outcome import RuleResult


@action
def reveal(ctx: ActionContext) -> RuleResult:
    require_revealer(ctx)
    ctx.campaign, ruling = retire_seed(ctx.campaign, "reveal", "The dice are opened to checking")
    return noted(ruling, "The file that follows holds it, with every entry up to this one.")
