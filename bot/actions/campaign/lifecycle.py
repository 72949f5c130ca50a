"""Deleting a campaign, which only sets it aside, and bringing it back.

A campaign is set aside exactly when it has no channel, so both are ordinary ledger entries.
"""

from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model.campaign import TITLE
from bot.model.frozen import replace
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.text import plural, text_reference
from bot.store.directory import RETENTION_DAYS


@action
def set_aside(ctx: ActionContext, campaign_id: int) -> RuleResult:
    if ctx.campaign.id != campaign_id:
        raise Refusal(
            "That button is for a campaign that is no longer in this channel. /campaign restore "
            "brings back a deleted one."
        )
    ctx.require_gm(or_server_manager=True)
    notes = (
        "Until then, /campaign restore brings it back whole, in any channel of this server. "
        "After that, only /campaign import can, from an export.",
    )
    headline = f"{text_reference(TITLE)} is deleted"
    return RuleResult(
        replace(ctx.state, channels={}),
        Outcome("set_aside", headline, f"Kept for {RETENTION_DAYS} days", notes=notes),
    )


@action
def bring_back(ctx: ActionContext) -> RuleResult:
    ctx.require_gm(or_server_manager=True)
    if ctx.state.channels:
        raise Refusal("That campaign has already been restored. /campaign channel adds a channel.")
    headline = f"{text_reference(TITLE)} is back"
    verdict = f"Restored, with {plural(len(ctx.state.people), 'character')}"
    notes = ("Add any other channels with /campaign channel.",)
    return RuleResult(
        replace(ctx.state, channels={ctx.caller.places[0]: True}),
        Outcome("bring_back", headline, verdict, "good", notes=notes),
    )
