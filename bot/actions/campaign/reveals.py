"""Retiring and revealing a seed, so that its rolls can be checked."""

from bot.engine.action_context import ActionContext, noted
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.ledger.dice import commitment, new_seed
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.store.reveals import Reveal

PAGE = 100


@action
def reveal(ctx: ActionContext) -> RuleResult:
    require_revealer(ctx)
    ctx.campaign, result = retire_seed(ctx.campaign, "reveal", "The dice are opened to checking")
    return noted(result, "The file that follows holds it, with every entry up to this one.")


def retire_seed(campaign: Campaign, kind: str, headline: str) -> tuple[Campaign, RuleResult]:
    """The campaign with its next seed, and the result that commits to it. Save both together."""
    seed, state = new_seed(), campaign.state
    committed = replace(state, seed=state.seed + 1, commitment=commitment(seed))
    outcome = Outcome(kind, headline, f"Seed {state.seed} is retired")
    return replace(campaign, seed=seed), RuleResult(committed, outcome)


def require_revealer(ctx: ReadContext) -> None:
    if not (ctx.is_gm or any(map(ctx.plays, ctx.all_characters()))):
        raise Refusal(
            "Only this campaign's players and GMs can reveal its seed. Join with /character create."
        )


async def covers_every_roll(ctx: ReadContext, last: Reveal) -> bool:
    """Whether no die has been rolled since that reveal."""
    below = ctx.campaign.head.number + 1
    while (left := below - 1 - last.number) > 0:
        records = await ctx.records.latest(ctx.campaign.id, min(left, PAGE), below=below)
        if any(record.sealed.entry.outcome.dice for record in records):
            return False
        below -= PAGE
    return True
