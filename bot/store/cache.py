"""Recently used campaigns, kept decoded within a memory budget."""

from collections import OrderedDict

from bot.model.campaign import Campaign

BUDGET = 100_000  # in values of at most about 800 bytes each


class Cache:
    def __init__(self, budget: int = BUDGET) -> None:
        self._campaigns: OrderedDict[int, tuple[Campaign, int]] = OrderedDict()
        self._room = budget

    def get(self, campaign_id: int) -> Campaign | None:
        if campaign_id not in self._campaigns:
            return None
        self._campaigns.move_to_end(campaign_id)
        return self._campaigns[campaign_id][0]

    def put(self, campaign: Campaign) -> None:
        self.drop(campaign.id)
        size = _size(campaign)
        self._campaigns[campaign.id] = campaign, size
        self._room -= size
        while self._room < 0 and len(self._campaigns) > 1:
            self.drop(next(iter(self._campaigns)))

    def drop(self, campaign_id: int) -> None:
        if dropped := self._campaigns.pop(campaign_id, None):
            self._room += dropped[1]


def _size(campaign: Campaign) -> int:
    sheets = sum(3 + len(character.pack) for character in campaign.table.characters.values())
    return 3 + sheets + len(campaign.definitions) + len(campaign.cards) + len(campaign.texts) // 4
