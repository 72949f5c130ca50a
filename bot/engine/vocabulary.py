"""A campaign's words, as the list grammar takes them."""

from collections.abc import Iterable, Mapping

from bot.catalogue.piles import piles
from bot.engine.read_context import ReadContext
from bot.formats.amounts import MONEY, Unit, Units, money_units, units_named
from bot.formats.lists.vocabulary import Vocabulary
from bot.model.character import Character
from bot.model.state import Rules
from bot.model.stats import GOOD, RESOURCES, STATS
from bot.model.text import name_key


def units_of(rules: Rules) -> Units:
    units: Units = {}
    for resource, name in RESOURCES.items():
        stat = STATS[name]
        if rules.uses(stat.module):
            unit = Unit(resource, stat.label, GOOD if stat.form == "halves" else 1)
            units |= money_units(()) if resource == MONEY else units_named(unit, [name])
    return units


def vocabulary_of(
    ctx: ReadContext,
    holders: Iterable[Character] = (),
    settings: Mapping[str, str] = {},
    *,
    secrets: bool | None = None,
) -> Vocabulary:
    """It knows the catalogue, and what `holders` have. Only GMs know secret items, by default.

    `settings` gives the key that each label stands for, in a list that has such lines.
    """
    rules, knows_secrets = ctx.state.rules, ctx.is_gm if secrets is None else secrets
    held = {
        name_key(name): name
        for holder in holders
        for pile in piles(holder)
        for name in (pile.item.name, pile.name)
    }
    keys = {name_key(label): key for label, key in settings.items()}

    def match_name(typed: str) -> str | None:
        definition = ctx.catalogue.find(typed, knows_secrets)
        return definition.name if definition else held.get(name_key(typed))

    stats = {
        name_key(word): name
        for name, stat in STATS.items()
        if rules.uses(stat.module) and name not in RESOURCES.values()
        for word in (name, stat.label)
    }
    return Vocabulary(units_of(rules), match_name, stats, lambda label: keys.get(name_key(label)))
