"""Recently used campaigns, kept decoded within a memory budget."""

from cachetools import LRUCache

from bot.model.campaign import Campaign

BUDGET = 100_000  # in values of at most about 800 bytes each


def campaign_cache() -> LRUCache[int, Campaign]:
    return LRUCache(BUDGET, _size)


def _size(campaign: Campaign) -> int:
    """One that is over the budget is still kept, alone."""
    sheets = sum(3 + len(character.pack) for character in campaign.table.characters.values())
    rest = len(campaign.definitions) + len(campaign.cards) + len(campaign.texts) // 4
    return min(3 + sheets + rest, BUDGET)
