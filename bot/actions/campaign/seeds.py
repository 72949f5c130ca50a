"""Retiring a campaign's seed."""

from bot.ledger.dice import commitment, new_seed
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.outcome import Outcome, RuleResult


def retire_seed(campaign: Campaign, kind: str, headline: str) -> tuple[Campaign, RuleResult]:
    """The campaign with its next seed, and the result that commits to it. Save both together."""
    seed, state = new_seed(), campaign.state
    committed = replace(state, seed=state.seed + 1, commitment=commitment(seed))
    outcome = Outcome(kind, headline, f"Seed {state.seed} is retired")
    return replace(campaign, seed=seed), RuleResult(committed, outcome)
