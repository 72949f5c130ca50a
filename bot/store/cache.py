"""Recently used campaigns, kept decoded within a memory budget."""

from cachetools import LRUCache

from bot.model.campaign import Campaign
from bot.model.size import stack_count

BUDGET = 100_000  # in values of at most about 800 bytes each
# The most that one campaign counts for. If any small one could push a huge one out, the huge one
# would be read again while a long job still held it.
MAX_SHARE = 80_000


def campaign_cache() -> LRUCache[int, Campaign]:
    return LRUCache(BUDGET, _size)


def _size(campaign: Campaign) -> int:
    sheets = 3 * len(campaign.state.characters) + stack_count(campaign.state)
    rest = len(campaign.definitions) + len(campaign.cards) + len(campaign.texts) // 4
    return min(3 + sheets + rest, MAX_SHARE)
