"""What someone who cannot pay could do, judged by what they and their stash really hold."""

from collections.abc import Callable, Iterator

from bot.actions.economies import goods
from bot.actions.items import sharing
from bot.engine.action_context import ActionCall, ActionContext, action_call
from bot.engine.remedies import Remedy, only_workable, remedy_for
from bot.model.character import Character
from bot.model.items import Item
from bot.model.refusals import ShortOf
from bot.model.state import GameState
from bot.model.stats import ORDINARY, resource_stat
from bot.rules.games.barter import WORTH
from bot.rules.games.tiers import project
from bot.rules.games.tiers.economy import MONEY
from bot.rules.games.value.checks import LacksWealth, least_swing
from bot.rules.games.value.economy import sale_value
from bot.rules.holdings import assets

# What a barter can turn into each resource.
_SOURCES: dict[str, list[str]] = {
    **{name: [other for other in ORDINARY if other != name] for name in ORDINARY},
    "currency": ["treasure"],
    "treasure": ["currency"],
}


@remedy_for(ShortOf)
def _raise_more(refusal: ShortOf, ctx: ActionContext) -> list[Remedy]:
    holder = ctx.state.characters.get(refusal.holder)
    is_taken_by_gm = ctx.authority is not None and ctx.authority.how == "ruled"
    if holder is None or holder.id != ctx.acting or is_taken_by_gm:
        has_some = holder and holder.has(refusal.resource)
        refusal.message += " Try a smaller amount." if has_some else " /party shows who has any."
        return []
    ways = [*_barters(refusal, ctx, holder), *_from_stash(refusal, ctx, holder)]
    found = only_workable(ctx.as_started(), ways)
    if ware := _saleable(ctx.state, holder, lambda item: _pays(item, refusal.resource)):
        refusal.message += f" /sell can raise more: {holder} has {ware.name}."
    elif not found:
        refusal.message += f" {_award(ctx, '/gm loot')}"
    if refusal.resource in MONEY.values() and "item" in ctx.call.options:
        refusal.message += " Tier 0 items need no money: see /catalogue browse search:tier 0."
    return found


@remedy_for(LacksWealth)
def _raise_wealth(refusal: LacksWealth, ctx: ActionContext) -> list[Remedy]:
    buyer = ctx.state.characters.get(ctx.acting or -1)
    ware = buyer and _saleable(
        ctx.state, buyer, lambda item: _raises_wealth(ctx.state, buyer, item)
    )
    refusal.message += (
        f" /sell can raise Wealth: {buyer} has {ware.name}."
        if ware
        else f" {_award(ctx, '/gm set')}"
    )
    return []


def _award(ctx: ActionContext, command: str) -> str:
    return f"You can award more with {command}." if ctx.is_gm else "A GM can award more."


def _barters(refusal: ShortOf, ctx: ActionContext, holder: Character) -> Iterator[Remedy]:
    if ctx.call.action is goods.barter:
        return
    wanted = refusal.resource
    for source in _SOURCES.get(wanted, ()):
        amount = -(-refusal.missing * WORTH.get(wanted, 1) // WORTH.get(source, 1))
        if holder.has(source) >= amount:
            stat = resource_stat(source)
            options = {"give": source, "get": wanted, "amount": stat.typed(amount)}
            yield Remedy(
                f"Barter {stat.labelled(amount)} for {resource_stat(wanted).label}",
                ActionCall(goods.barter, options | {"character": str(holder)}),
            )
    if wanted == "fine" and sum(map(holder.has, ORDINARY)) >= refusal.missing * WORTH[wanted]:
        given = resource_stat(wanted).typed(refusal.missing * WORTH[wanted])
        call = action_call(
            goods.barter, give="mixed", get="fine", amount=given, character=str(holder)
        )
        yield Remedy(f"Barter {given} Goods for Fine", call)


def _from_stash(refusal: ShortOf, ctx: ActionContext, holder: Character) -> Iterator[Remedy]:
    if ctx.state.stash.has(refusal.resource) < refusal.missing or ctx.call.action is sharing.stash:
        return
    amount = ctx.state.rules.resource(refusal.resource).labelled(refusal.missing)
    call = action_call(sharing.stash, putting=False, amount=amount, character=str(holder))
    yield Remedy(f"Take {amount} from the stash", call)


def _saleable(state: GameState, seller: Character, pays: Callable[[Item], bool]) -> Item | None:
    if not state.place.is_trading:
        return None
    held = (stack.item for stack in seller.pack.values())
    return next(
        (item for item in held if item.at_hand and not item.is_special and pays(item)), None
    )


def _pays(item: Item, resource: str) -> bool:
    match item.economy:
        case "coins":
            return resource == "coins" and (item.definition.coins or 0) > 1
        case "tiers" if item.definition.tier:
            return resource == MONEY.get(item.definition.tier)
        case "tiers":
            return resource == "currency" and project.can_join(item)
    return resource == item.sells_for


def _raises_wealth(state: GameState, seller: Character, item: Item) -> bool:
    if item.economy != "value" or (item.lot and not assets.refund_left(state, item.lot)):
        return False
    return least_swing(seller["wealth"], sale_value(item.definition, 1, False).total or 0) > 0
