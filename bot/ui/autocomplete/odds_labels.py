"""Suggestions for /search and /buy that show each item's cost and chance."""

import asyncio
from collections.abc import Callable
from fractions import Fraction
from threading import Lock

from cachetools import LRUCache, cached
from discord import app_commands

from bot.engine.read_context import Seat
from bot.model.items import Spec
from bot.model.refusals import Refusal
from bot.model.state import Table
from bot.model.stats import GOOD, resource_stat
from bot.rules.economies import ECONOMIES, usual_shop
from bot.rules.economy import Purchase
from bot.rules.odds import choices
from bot.rules.odds.forecast import Rule, affordable, forecast
from bot.ui.autocomplete.completers import Suggestions, completer, labelled
from bot.ui.panels.odds import percent

SHORT = ", cannot pay yet"


@completer
async def searchable(seat: Seat, typed: str, options: app_commands.Namespace) -> Suggestions:
    table = seat.table
    table.rules.require("goods")

    def is_treasure(spec: Spec) -> bool:
        return bool(options.treasure) and spec.category != ("fine",)

    def price(spec: Spec) -> str | None:
        listed = ECONOMIES["goods"].price(spec)
        return listed and (resource_stat("fine").spell(GOOD) if is_treasure(spec) else listed)

    def prospect(who: int, spec: Spec) -> str:
        categories = [each for each in spec.category if each == options.category] or spec.category
        rules = (
            choices.searching(who, spec, each, is_treasure(spec) and each != "fine")
            for each in categories
        )
        chance, is_short = max(
            (_chance(table, who, rule, spec) for rule in rules),
            key=lambda found: (not found[1], found[0]),
        )
        return f"{percent(chance)} for Common or better{SHORT * is_short}"

    return await _labels(seat, typed, options, price, prospect)


@completer
async def buyable(seat: Seat, typed: str, options: app_commands.Namespace) -> Suggestions:
    table = seat.table

    def prospect(who: int, spec: Spec) -> str:
        economy = usual_shop(table.rules, spec)
        purchase = Purchase(who, spec, market="black" if options.market == "black" else "legal")
        if unlicensed := choices.lacks_licence(table, purchase):
            purchase = choices.as_if_licensed(purchase)
        chance, is_short = _chance(table, who, choices.buying(purchase, economy), economy.name)
        how = " once licensed" * unlicensed + " on the black market" * (purchase.market == "black")
        return f"{percent(chance)} to succeed{how}{SHORT * is_short}"

    return await _labels(
        seat, typed, options, lambda spec: usual_shop(table.rules, spec).price(spec), prospect
    )


async def _labels(
    seat: Seat,
    typed: str,
    options: app_commands.Namespace,
    price: Callable[[Spec], str | None],
    prospect: Callable[[int, Spec], str],
) -> Suggestions:
    specs = seat.catalogue.suggest(typed, False, price)
    try:
        who = seat.character(options.character).id
    except Refusal:
        return [labelled(spec.name, price(spec) or "") for spec in specs]

    def label(spec: Spec) -> tuple[str, str]:
        try:
            return labelled(spec.name, f"{price(spec)}, {prospect(who, spec)}")
        except Refusal:
            return labelled(spec.name, f"{price(spec)}, not possible now")

    return await asyncio.to_thread(lambda: [label(spec) for spec in specs])


def _chance(table: Table, who: int, rule: Rule, kind: object) -> tuple[Fraction, bool]:
    """The chance of a good result, and whether the character is short of the price."""
    table, trial, lacking = affordable(table, who, rule)
    # A trial's working shows every target and modifier, so like workings have like chances.
    likeness = kind, table.rules, trial.outcome.steps, trial.outcome.tone
    return _success(likeness, table, who, rule), bool(lacking)


@cached(LRUCache(5_000), key=lambda likeness, *_: likeness, lock=Lock())
def _success(_likeness: object, table: Table, who: int, rule: Rule) -> Fraction:
    unburdened = table.edit(who, pack={})  # the trial fitted, and weighing a full pack is slow
    return forecast("", unburdened, who, rule).success
