"""Carrying on with a sale of tier 0 items, which takes many rolls."""

from bot.actions.economies.market import is_tiered, stacks_for_sale
from bot.actions.items.offered import offered_pile
from bot.catalogue.piles import Pile
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.formats.numbers import read_whole
from bot.model.items import count
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.rules.games.tiers import project


def _enter_sale(ctx: ActionContext, who: int, stamp: str) -> None:
    ctx.acting = who
    project.require_current(ctx.state, ctx.actor(None), stamp)
    ctx.enter(project.market_of(ctx.state, ctx.state[who]))


@action
def roll_sale(ctx: ActionContext, who: int, stamp: str, until_paid: bool) -> RuleResult:
    _enter_sale(ctx, who, stamp)
    return project.roll_checks(ctx.state, ctx.dice, who, until_paid)


def could_offer(ctx: ReadContext, who: int, stamp: str) -> list[str]:
    project.require_current(ctx.state, who, stamp)
    seller = ctx.require_control(ctx.state[who])
    spare = set(project.not_yet_offered(seller))
    names = [
        pile.typed_name
        for pile in ctx.piles(who)
        if any(each.item in spare for each in pile.stacks)
    ]
    if not names:
        raise Refusal(f"{seller} has no tier 0 item left to offer. Quit, or come back with some.")
    return names


@action(resumable=True)
def offer_more(
    ctx: ActionContext, who: int, stamp: str, item: str, quantity: str = ""
) -> RuleResult:
    _enter_sale(ctx, who, stamp)
    units = (
        read_whole(quantity, "The quantity")
        if quantity.strip()
        else _all_for_sale(offered_pile(ctx, who, item, 1))
    )
    return project.offer_more(ctx.state, who, stacks_for_sale(ctx, who, item, units, is_tiered))


def _all_for_sale(pile: Pile) -> int:
    return count(stack for stack in pile.stacks if project.can_join(stack.item)) or pile.quantity


@action
def quit_sale(ctx: ActionContext, who: int, stamp: str) -> RuleResult:
    _enter_sale(ctx, who, stamp)
    return project.quit_sale(ctx.state, who)
