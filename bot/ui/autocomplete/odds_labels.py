"""Suggestions for /search and /buy that show each item's cost and chance."""

import asyncio
from collections.abc import Callable

from discord import app_commands

from bot.catalogue.index import Filter
from bot.engine.read_context import ReadContext
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.stats import GOOD
from bot.queries.prospects import prospect_of, purchase_prospect
from bot.queries.visibility import suggested
from bot.rules.buying.economies import in_use, usual_economy
from bot.rules.economy import Purchase
from bot.rules.odds import choices
from bot.rules.rule_set import ECONOMIES
from bot.ui.autocomplete import shops
from bot.ui.autocomplete.completers import Suggestions, completer, labelled
from bot.ui.render.figures import percent

SHORT = ", cannot pay yet"


@completer
async def searchable(ctx: ReadContext, typed: str, options: app_commands.Namespace) -> Suggestions:
    state = ctx.state
    state.rules.require("goods")

    def is_treasure(definition: ItemDefinition) -> bool:
        return bool(options.treasure) and definition.category != ("fine",)

    def price(definition: ItemDefinition) -> str:
        if is_treasure(definition):
            return state.rules.resource("fine").labelled(GOOD)
        return ECONOMIES["goods"].price_text(state.rules, definition)

    def prospect(who: int, definition: ItemDefinition) -> str:
        categories = [
            each for each in definition.category if each == options.category
        ] or definition.category
        rules = (
            choices.searching(who, definition, each, is_treasure(definition) and each != "fine")
            for each in categories
        )
        best = max(
            (prospect_of(state, who, rule, definition) for rule in rules),
            key=lambda found: (not found.is_short, found.chance),
        )
        return f"{percent(best.chance)} for Common or better{SHORT * best.is_short}"

    return await _labels(ctx, typed, options, ECONOMIES["goods"].prices, price, prospect)


@completer
async def buyable(ctx: ReadContext, typed: str, options: app_commands.Namespace) -> Suggestions:
    state = ctx.state

    def prospect(who: int, definition: ItemDefinition) -> str:
        economy = usual_economy(state.rules, definition)
        purchase = Purchase(
            who, definition, market="black" if options.market == "black" else "legal"
        )
        found = purchase_prospect(state, purchase, economy)
        how = " once licensed" * found.is_unlicensed + " on the black market" * (
            purchase.market == "black"
        )
        return f"{percent(found.chance)} to succeed{how}{SHORT * found.is_short}"

    if (
        options.shop
        or state.rules.buying == "shops"
        or not any(each.buy for each in in_use(state.rules))
    ):
        return await shops.wares(ctx, typed, options.shop, options.character)
    return await _labels(
        ctx,
        typed,
        options,
        lambda definition: usual_economy(state.rules, definition).prices(definition),
        lambda each: usual_economy(state.rules, each).price_text(state.rules, each),
        prospect,
    )


async def _labels(
    ctx: ReadContext,
    typed: str,
    options: app_commands.Namespace,
    keep: Filter,
    price: Callable[[ItemDefinition], str],
    prospect: Callable[[int, ItemDefinition], str],
) -> Suggestions:
    definitions = suggested(ctx, typed, keep, secrets_for_gms=False)
    try:
        who = ctx.character(options.character).id
    except Refusal:
        return [labelled(definition.name, price(definition)) for definition in definitions]

    def label(definition: ItemDefinition) -> tuple[str, str]:
        try:
            return labelled(definition.name, f"{price(definition)}, {prospect(who, definition)}")
        except Refusal:
            return labelled(definition.name, f"{price(definition)}, not possible now")

    return await asyncio.to_thread(lambda: [label(definition) for definition in definitions])
