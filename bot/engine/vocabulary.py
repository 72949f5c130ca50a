"""A campaign's words, as the list grammar takes them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from bot.catalogue.piles import piles
from bot.engine.read_context import ReadContext
from bot.formats.amounts import MONEY, Unit, Units, money_units, units_named
from bot.formats.lists.vocabulary import Vocabulary
from bot.model.character import Character
from bot.model.state import Rules
from bot.model.stats import Stat
from bot.model.text import name_key


def units_of_stat(stat: Stat) -> Units:
    if stat.resource == MONEY:
        return money_units(stat.denominations)
    goods = [f"{stat.label} Goods"] if stat.form == "halves" else []
    return units_named(Unit(stat.resource, stat.label, stat.scale), goods)


@lru_cache(maxsize=256)
def units_of(rules: Rules) -> Units:
    stats = rules.resources.values()
    return {key: unit for stat in stats for key, unit in units_of_stat(stat).items()}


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
        for pile in piles(holder, ctx.campaign.words)
        for name in (pile.item.name, pile.typed_name)
    }
    keys = {name_key(label): key for label, key in settings.items()}

    def match_name(typed: str) -> str | None:
        definition = ctx.catalogue.find(typed, knows_secrets)
        return definition.name if definition else held.get(name_key(typed))

    stats = {
        name_key(word): name
        for name, stat in rules.stats.items()
        if not stat.resource
        for word in (name, stat.label)
    }
    return Vocabulary(units_of(rules), match_name, stats, lambda label: keys.get(name_key(label)))
