"""Retiring a campaign's seed."""

from bot.ledger.dice import commitment, new_seed
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.outcome import Outcome, Ruling


def retire_seed(campaign: Campaign, kind: str, headline: str) -> tuple[Campaign, Ruling]:
    """The campaign with its next seed, and the ruling that commits to it. Save both together."""
    seed, table = new_seed(), campaign.table
    committed = replace(table, seed=table.seed + 1, commitment=commitment(seed))
    outcome = Outcome(kind, headline, f"Seed {table.seed} is retired")
    return replace(campaign, seed=seed), Ruling(committed, outcome)
