"""What the grammar must be told about a campaign and about the kind of list."""

from collections.abc import Callable

from bot.formats.amounts import Unit, Units
from bot.model.frozen import Frozen
from bot.model.plurals import singulars


class Vocabulary(Frozen):
    units: Units  # of the campaign's resources
    match_name: Callable[[str], str | None]  # the known item that the text names
    stats: dict[str, str] = {}  # those that a list can raise, by the name_key of each word for one
    match_setting: Callable[[str], str | None] = lambda label: None  # gives its key
    has_skills: bool = False  # then `Tinkering: +2` is a setting, under any name that is free

    @property
    def main_coin(self) -> Unit | None:
        return self.units.get("coin")

    def item_named(self, typed: str) -> str | None:
        """Matching ignores punctuation, but `Water, Bottle` is not one Water Bottle."""
        name = next(filter(None, map(self.match_name, singulars(typed))), None)
        return name if name and ("," not in typed or "," in name or "(" in name) else None
