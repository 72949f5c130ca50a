"""Each campaign's homebrew laid over the shipped catalogue."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.catalogue.index import Catalogue
from bot.model.campaign import Campaign
from bot.model.items import Spec

MAX_CACHED_SPECS = 100_000


def homebrew(campaign: Campaign) -> dict[int, Spec]:
    """The definitions in force, oldest first."""
    return {number: campaign.definitions[number] for number in sorted(campaign.table.homebrew)}


class _Built(NamedTuple):
    in_force: dict[int, bool]
    catalogue: Catalogue
    size: int


class Catalogues:
    def __init__(self, shipped: Catalogue) -> None:
        self._shipped = shipped
        self._built: LRUCache[int, _Built] = LRUCache(MAX_CACHED_SPECS, lambda built: built.size)

    def of(self, campaign: Campaign) -> Catalogue:
        in_force = campaign.table.homebrew
        if not in_force:
            return self._shipped
        built = self._built.get(campaign.id)
        if built is None or built.in_force is not in_force:
            specs = [*self._shipped.specs(secrets=True), *homebrew(campaign).values()]
            built = _Built(in_force, Catalogue(specs), min(len(specs), MAX_CACHED_SPECS))
            self._built[campaign.id] = built
        return built.catalogue
