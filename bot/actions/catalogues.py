"""Each campaign's homebrew laid over the shipped catalogue."""

from bot.catalogue.index import Catalogue
from bot.model.campaign import Campaign
from bot.model.items import Spec

MOST_KEPT_SPECS = 100_000


def homebrew(campaign: Campaign) -> dict[int, Spec]:
    """The definitions in force, oldest first."""
    return {number: campaign.definitions[number] for number in sorted(campaign.table.homebrew)}


class Catalogues:
    def __init__(self, shipped: Catalogue) -> None:
        self._shipped = shipped
        self._built: dict[int, tuple[object, Catalogue]] = {}
        self._kept = 0

    def of(self, campaign: Campaign) -> Catalogue:
        in_force = campaign.table.homebrew
        if not in_force:
            return self._shipped
        built_for, catalogue = self._built.get(campaign.id, (None, self._shipped))
        if built_for is not in_force:
            specs = [*self._shipped.specs(secrets=True), *homebrew(campaign).values()]
            self._kept += len(specs)
            if self._kept > MOST_KEPT_SPECS:
                self._built, self._kept = {}, len(specs)
            catalogue = Catalogue(specs)
            self._built[campaign.id] = in_force, catalogue
        return catalogue
