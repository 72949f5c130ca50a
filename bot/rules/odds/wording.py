"""Naming each result of a forecast, from the fields of what the rule did."""

from collections.abc import Callable

from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.items import GRADE_NAMES
from bot.model.outcome import RuleResult
from bot.model.state import Rules
from bot.model.stats import Stat, counter_bounds
from bot.model.text import duration, listed

STRAPPED = "strapped"


class Wording(Frozen):
    words: str
    covers: tuple[str, ...] = ()  # the stats, or STRAPPED, whose change the words state


# Given the character as it was before the rule ran.
Describe = Callable[[Character, RuleResult], Wording]


def verdict(_before: Character, result: RuleResult) -> Wording:
    return Wording(result.outcome.verdict)


def effects_only(_before: Character, _ruling: RuleResult) -> Wording:
    return Wording("")


def grade_found(before: Character, result: RuleResult) -> Wording:
    for key, stack in result.state[before.id].pack.items():
        if stack.item.grade and stack != before.pack.get(key):
            return Wording(f"{stack.item.grade} ({GRADE_NAMES[stack.item.grade]})")
    return verdict(before, result)


def licence_wait(before: Character, result: RuleResult) -> Wording:
    state, outcome = result
    if outcome.tone != "good" or outcome.due is None:
        return verdict(before, result)
    return Wording(f"Granted: issued in {duration(outcome.due - state.hour_of(before.id))}")


def purchase(before: Character, result: RuleResult) -> Wording:
    if result.state[before.id].strapped > before.strapped:
        return Wording("Bought, but Strapped", (STRAPPED,))
    return verdict(before, result)


def proceeds(before: Character, result: RuleResult) -> Wording:
    after = result.state[before.id]
    gains = {
        stat: after[stat] - before[stat]
        for stat in result.state.rules.stats
        if counter_bounds(stat) and after[stat] > before[stat]
    }
    if not gains:
        return verdict(before, result)
    paid = listed(counted(result.state.rules, stat).labelled(gain) for stat, gain in gains.items())
    return Wording(f"Sold for {paid}", tuple(gains))


def counted(rules: Rules, stat: str) -> Stat:
    """A bonus is written with a sign, but an amount of it is not."""
    about = rules.stat(stat)
    return replace(about, form="number") if about.form == "bonus" else about
