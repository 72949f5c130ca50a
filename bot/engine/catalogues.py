"""Each campaign's homebrew laid over the shipped catalogue."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.catalogue.index import Catalogue
from bot.model.campaign import Campaign
from bot.model.items import ItemDefinition

MAX_CACHED_DEFINITIONS = 100_000


def homebrew(campaign: Campaign) -> dict[int, ItemDefinition]:
    """The definitions in force, oldest first."""
    return {number: campaign.definitions[number] for number in sorted(campaign.state.homebrew)}


class _Built(NamedTuple):
    in_force: dict[int, bool]
    has_shipped: bool
    catalogue: Catalogue
    size: int


class Catalogues:
    def __init__(self, shipped: Catalogue) -> None:
        self._shipped = shipped
        self._built: LRUCache[int, _Built] = LRUCache(
            MAX_CACHED_DEFINITIONS, lambda built: built.size
        )

    def of(self, campaign: Campaign) -> Catalogue:
        in_force, has_shipped = campaign.state.homebrew, campaign.state.rules.catalogue == "shipped"
        if has_shipped and not in_force:
            return self._shipped
        built = self._built.get(campaign.id)
        if built is None or built.in_force is not in_force or built.has_shipped != has_shipped:
            shipped = self._shipped.definitions(secrets=True) if has_shipped else []
            catalogue = Catalogue(shipped, homebrew(campaign).values())
            size = min(len(shipped) + len(in_force) + 1, MAX_CACHED_DEFINITIONS)
            built = _Built(in_force, has_shipped, catalogue, size)
            self._built[campaign.id] = built
        return built.catalogue
