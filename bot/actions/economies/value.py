"""What only the `value` rules allow: licences, looking on hand and investing."""

from bot.actions.economies.pricing import listed_or_blank, priced
from bot.catalogue.piles import matches
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model.items import LicenceKind
from bot.model.outcome import RuleResult
from bot.rules.economy import Take
from bot.rules.games.value import investments, licences
from bot.rules.games.value.on_hand import on_hand


@action(rule_set="value", resumable=True)
def licence(
    ctx: ActionContext,
    kind: LicenceKind | None = None,
    item: str | None = None,
    expedite: bool = False,
    take: Take | None = None,
    character: str | None = None,
) -> RuleResult:
    who = ctx.actor(character)
    # Something owned may be unlisted, and still need a licence to be sold.
    owned = matches(ctx.piles(who), item or "")
    definition = (
        None if item is None else owned[0].item.definition if owned else ctx.definition(item)
    )
    if licences.kind_needed(ctx.state[who], kind, definition) == "illegal":
        ctx.ask_gm(
            "{who} wants to apply for an Illegal licence for {item}, at Value {value}{how}.",
            who=ctx.state[who],
            item=definition.name if definition else "the first such item that they buy",
            value=licences.KINDS["illegal"].value,
            how=", expedited" * expedite + (f", taking {take}" if take else ""),
        )
    return licences.apply(ctx.state, ctx.dice, who, kind, definition, expedite, take)


@action(rule_set="value", resumable=True)
def onhand(
    ctx: ActionContext, item: str, character: str | None = None, unlisted: bool = False
) -> RuleResult:
    who = ctx.actor(character)
    definition = listed_or_blank(ctx, item, unlisted)
    request = "{who} may have {item} on hand."
    definition = priced(
        ctx, definition, "value", request, who=ctx.state[who], item=definition.name
    ).definition
    return on_hand(ctx.state, ctx.dice, who, definition)


@action(rule_set="value")
def invest(
    ctx: ActionContext, value: int, take: Take | None = None, character: str | None = None
) -> RuleResult:
    who = ctx.actor(character)
    investor = ctx.state[who]
    if investments.returns_nothing(investor, value):
        after = investments.wealth_after(investor, value)
        ctx.confirm(
            "Investing at Value {value} costs {who} {cost} Wealth. {prospects} Invest anyway?",
            value=value,
            who=investor,
            cost=investor["wealth"] - after,
            prospects=investments.prospects(after, value),
        )
    return investments.invest(ctx.state, ctx.dice, who, value, take)
