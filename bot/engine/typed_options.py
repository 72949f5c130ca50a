"""Reading the amounts, resources and stat names that people type."""

from fractions import Fraction
from functools import lru_cache

from bot.catalogue import matching
from bot.catalogue.matching import MAX_TYPED_LENGTH
from bot.engine.vocabulary import units_of, units_of_stat
from bot.formats.amounts import MONEY, Unit, find_unit, read_money, read_terms, split_sign
from bot.formats.numbers import as_text, fold, read_number
from bot.model.refusals import NeedsChoice, Refusal
from bot.model.state import Rules
from bot.model.stats import RESOURCES, STATS, Stat
from bot.model.text import listed, name_key, quoted

TypedAmount = str | float  # text from a form, or a number from a command's option


def amount_of(
    rules: Rules, resource: str | None, typed: TypedAmount, shares: int = 1
) -> tuple[str, int]:
    """The resource, and how much of it as stored. `3 gp 5 sp` needs no resource to be named."""
    named = resource and resource[:MAX_TYPED_LENGTH]
    return _amount_of(rules, named, fold(as_text(typed)), shares)


@lru_cache(maxsize=1_024)  # a long text is refused, so is never kept
def _amount_of(rules: Rules, resource: str | None, typed: str, shares: int) -> tuple[str, int]:
    units = units_of(rules)
    bare = None if resource is None else _unit_named(rules, resource)
    sign, text = split_sign(typed)
    terms = read_terms(text, units, bare if bare and bare.resource == MONEY else None)
    named = {term.unit.resource for term in terms} | ({bare.resource} if bare else set())
    if not terms and not bare:
        raise Refusal(f"Say what {quoted(typed)} counts, with the resource option.")
    if len(named) > 1:
        raise Refusal(f"{quoted(text)} must count one resource, and the one that you name.")
    (name,) = named
    stat = rules.resource(name)
    amount = sum(term.amount for term in terms) if terms else _exact(stat, text)
    return name, stat.within(-amount if sign == "-" else amount, 1, stat.high * shares)


def read_stat(stat: Stat, typed: str) -> int:
    """The number as stored. It may be out of range, since `-5` can be a change."""
    amount = _exact(stat, typed)
    return int(amount) if amount == int(amount) else stat.within(amount)


def _exact(stat: Stat, typed: str) -> Fraction | int:
    if stat.resource == MONEY:
        return read_money(typed, stat.denominations)
    sign, text = split_sign(typed)
    if terms := read_terms(text, units_of_stat(stat)):
        return sum(term.amount for term in terms) * (-1 if sign == "-" else 1)
    return read_number(typed, "thousands" if stat.scale == 1 else "decimal") * stat.scale


def stat_named(rules: Rules, typed: str) -> tuple[str, Stat] | None:
    """The stat's key and declaration, even if its rule set is switched off."""
    keys, stats = set(matching.readings(typed)), STATS | rules.stats
    found = (each for each in stats.items() if keys & {name_key(each[0]), name_key(each[1].label)})
    return next(found, None)


@lru_cache(maxsize=1_024)
def _unit_named(rules: Rules, typed: str) -> Unit:
    name = typed.partition(matching.DETAIL)[0]
    if unit := find_unit(name, units_of(rules)):
        return unit
    if known := RESOURCES.get(name.lower()):
        rules.require(STATS[known].module)
    labels = [stat.label for stat in rules.resources.values()]
    counted = f"It has {listed(labels)}." if labels else "A GM adds one with /campaign counter."
    raise NeedsChoice(
        f"This campaign has no resource called {quoted(name)}. {counted}", typed, labels
    )
