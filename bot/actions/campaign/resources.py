"""Naming a campaign's coins, and keeping counters of a GM's own."""

from typing import Literal

from bot.actions.campaign.rule_change_warnings import with_stranded_noted
from bot.actions.characters.sheet_text import setting_labels
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.formats.amounts import find_unit, money_units
from bot.formats.denominations import read_denominations, unit_name, write_denominations
from bot.model import limits
from bot.model.counters import NamedCounter
from bot.model.frozen import replace
from bot.model.money import Denominations, format_money
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import NeedsChoice, Refusal
from bot.model.state import Rules
from bot.model.stats import RESOURCES
from bot.model.text import name_key, quoted


@action(rule_set="coins")
def set_money(ctx: ActionContext, denominations: str) -> RuleResult:
    ctx.require_gm()
    rules, coins = ctx.state.rules, read_denominations(denominations)
    if coins == rules.denominations:
        raise Refusal("Those are already this campaign's coins.")
    for coin in coins:
        _require_free(rules, coin.name, also_allowed="coins")
    confirm_recount(ctx, coins)
    outcome = Outcome("rules", "The coins change", write_denominations(coins))
    state = replace(ctx.state, rules=replace(rules, denominations=coins))
    return with_stranded_noted(ctx, RuleResult(state, outcome))


def confirm_recount(ctx: ActionContext, coins: Denominations) -> None:
    """Sums keep their number of the smallest coin, which may not be what a GM expects."""
    old = ctx.state.rules.denominations
    for counter in ctx.state.rules.counters:
        if find_unit(counter.name, money_units(coins)):
            raise Refusal(f"{counter.name} would name both a coin and a counter. Remove it first.")
    most = max(holder["coins"] for holder in ctx.state.characters.values())
    if most and format_money(most, old) != format_money(most, coins):
        ctx.confirm(
            "Purses and prices keep their number of the smallest coin, so {old} becomes {new}. "
            "Change the coins?",
            old=format_money(most, old),
            new=format_money(most, coins),
        )


@action
def set_counter(
    ctx: ActionContext, action: Literal["add", "remove"], name: str, tradable: bool = False
) -> RuleResult:
    ctx.require_gm()
    rules, counter = ctx.state.rules, NamedCounter(unit_name(name), tradable)
    counters = {each.stat: each for each in rules.counters}
    if action == "add":
        _require_room_for(ctx, counter)
        counters[counter.stat] = counter
        headline = f"The campaign counts {counter.name}"
        note = "It can be given and traded." if tradable else "It cannot be given or traded."
    elif removed := counters.pop(counter.stat, None):
        headline = f"The campaign no longer counts {removed.name}"
        note = "What characters have is hidden, not lost: add it again to bring it back."
    else:
        names = [each.name for each in rules.counters]
        raise NeedsChoice(f"This campaign has no counter called {quoted(name)}.", name, names)
    state = replace(ctx.state, rules=replace(rules, counters=tuple(counters.values())))
    return with_stranded_noted(ctx, RuleResult(state, Outcome("rules", headline, notes=(note,))))


def _require_room_for(ctx: ActionContext, counter: NamedCounter) -> None:
    rules = ctx.state.rules
    if counter in rules.counters:
        raise Refusal(f"The campaign already counts {counter.name} just so.")
    if sum(each.stat != counter.stat for each in rules.counters) >= limits.MAX_COUNTERS:
        raise Refusal(f"A campaign has at most {limits.MAX_COUNTERS} counters. Remove one first.")
    _require_free(rules, counter.name, also_allowed=counter.stat)
    is_coin = find_unit(counter.name, money_units(rules.denominations))
    if is_coin or name_key(counter.name) == "credits" or ctx.catalogue.find(counter.name, False):
        raise Refusal(
            f"{quoted(counter.name)} already names money or an item. Choose another name."
        )


def _require_free(rules: Rules, name: str, also_allowed: str) -> None:
    """A list could not tell two things of one name apart."""
    for label, key in (setting_labels(rules) | RESOURCES).items():
        if name_key(label) == name_key(name) and key != also_allowed:
            raise Refusal(
                f"{quoted(name)} already names something on a sheet. Choose another name."
            )
