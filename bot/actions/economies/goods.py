"""Searching, boosting and bartering."""

from fractions import Fraction

from bot.actions.economies.pricing import listed_or_blank, priced
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model.frozen import replace
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.model.stats import GOOD, GOODS_CAP, ORDINARY, Category, resource_stat
from bot.rules.games import barter as exchange
from bot.rules.games.barter import Bundle, Side
from bot.rules.games.goods import search as searching
from bot.rules.holdings import assets


class NeedsMix(Refusal):
    def __init__(self, message: str, side: str) -> None:
        super().__init__(message)
        self.side = side  # the option that should be `mixed`


@action(rule_set="goods", resumable=True)
def search(
    ctx: ActionContext,
    item: str,
    category: Category | None = None,
    treasure: bool = False,
    character: str | None = None,
    unlisted: bool = False,
) -> RuleResult:
    who = ctx.actor(character)
    definition, quantity = listed_or_blank(ctx, item, unlisted), 1
    if not definition.category and definition.kind != "service":
        if treasure:
            assets.lose(ctx.state, who, "fine", GOOD)  # refuse before troubling a GM
        hint = " with Treasure" if treasure else f" in {category.title()}" if category else ""
        request = "{who} wants to search for {item}{hint}."
        quote = priced(
            ctx, definition, "goods", request, who=ctx.state[who], item=definition.name, hint=hint
        )
        definition, category = quote.definition, None
        quantity = quote.quantity if treasure else 1
    else:
        category = searching.pick_category(definition, category)
        ctx.ask_gm_if_strict(
            "{who} wants to search for {item}, for {price}{how}.",
            who=ctx.state[who],
            item=definition.name,
            price=resource_stat("fine" if treasure else category).labelled(GOOD),
            how=f" as {category.title()} Treasure" if treasure else "",
            listing=definition,
        )
    return searching.search(ctx.state, ctx.dice, who, definition, category, treasure, quantity)


@action(rule_set="goods")
def boost(ctx: ActionContext, who: int, stamp: str, halves: int) -> RuleResult:
    state = ctx.state  # from before the character acts, which would end the Boost
    ctx.acting = who
    return searching.boost(state, ctx.actor(None), stamp, halves)


@action
def barter(
    ctx: ActionContext,
    give: Side,
    get: Side,
    amount: float | None = None,
    general: float | None = None,
    grey: float | None = None,
    obscure: float | None = None,
    character: str | None = None,
) -> RuleResult:
    stat = resource_stat(exchange.unit_of(give))
    for side in (give, get):
        ctx.state.rules.require(resource_stat(exchange.unit_of(side)).module)
    who = ctx.actor(character)
    mix = _typed_mix(general, grey, obscure)
    if mix and "mixed" not in (give, get):
        raise Refusal(
            "The general, grey and obscure options spell out a mix. Give or get mixed to use them."
        )
    if amount is not None:
        _require_one_category_holds(give, get, stat.exact(amount))
        most = stat.high * (len(ORDINARY) if give == "mixed" else 1)
        given = replace(stat, label="The amount").within(stat.exact(amount), 1, most)
    elif mix:
        given = (
            sum(mix.values())
            if give == "mixed"
            else exchange.in_return(get, give, sum(mix.values()))
        )
    else:
        given = exchange.usual_amount(give, get)
    returned = exchange.in_return(give, get, given)

    sheet = ctx.state[who]
    gives: Bundle = {give: given}
    gets: Bundle = {get: returned}
    if give == "mixed":
        gives = mix or exchange.propose_mix(sheet, given, get, giving=True)
    if get == "mixed":
        gets = mix or exchange.propose_mix(sheet, returned, give, giving=False)
    if sum(gives.values()) != given:
        raise Refusal(
            f"The mix, {exchange.describe(gives)}, does not add up to {stat.figure(given)}. Leave "
            "out the amount."
        )
    if "mixed" in (give, get) and not mix:
        ctx.confirm(
            "Barter {gives} for {gets}? For another mix, fill in the general, grey and obscure "
            "options.",
            gives=exchange.describe(gives),
            gets=exchange.describe(gets),
        )
    elif amount is None and "fine" in (give, get) and not mix:
        ctx.confirm(
            "Barter {gives} for {gets}? For more, fill in the amount; mixed draws on every "
            "category.",
            gives=exchange.describe(gives),
            gets=exchange.describe(gets),
        )
    return exchange.barter(ctx.state, who, gives, gets)


def _require_one_category_holds(give: Side, get: Side, halves: Fraction) -> None:
    if give in ORDINARY and get == "fine" and halves > GOODS_CAP:
        side = "give"
    elif give == "fine" and get in ORDINARY and halves * exchange.WORTH[give] > GOODS_CAP:
        side = "get"
    else:
        return
    raise NeedsMix(
        f"One category holds at most {GOODS_CAP // GOOD} Goods, and 1 Fine is worth "
        f"{exchange.WORTH['fine']}. Choose {side}:mixed to use General, Grey and Obscure together.",
        side,
    )


def _typed_mix(*amounts: float | None) -> Bundle:
    typed = zip(ORDINARY, amounts, strict=True)
    return {name: resource_stat(name).parse(amount) for name, amount in typed if amount}
