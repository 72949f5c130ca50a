"""What the controls of a haul's card do, and who may press them."""

from bot.catalogue.piles import Pile
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.formats.numbers import read_whole
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.outcome import RuleResult
from bot.model.refusals import NoCharacter, Refusal
from bot.rules.hauls import contents, selling, sharing
from bot.rules.transfers.sharing import require_member


def enter_haul(ctx: ReadContext, campaign_id: int, haul: int) -> None:
    if campaign_id != ctx.campaign.id:
        raise Refusal("That haul belongs to another campaign. /party lists this one's.")
    if not contents.is_open(ctx.state, haul):
        raise Refusal("That haul is all shared out, or was undone. /history shows what was done.")
    ctx.enter(contents.place_of(ctx.state, haul))


def claimant(ctx: ReadContext) -> Character:
    member = ctx.active_character()
    if member is None:
        if ctx.is_gm:
            raise Refusal(
                "Only a member of the party can claim. To hand something to an absent one, stash "
                "the rest and use /stash take for them."
            )
        raise NoCharacter
    require_member(ctx.state, member.id)
    return member


def pile_in(ctx: ReadContext, haul: int, key: str) -> Pile:
    for pile in ctx.piles(haul):
        if pile.item.appearance.key == key:
            return pile
    raise Refusal("The last of that has just gone. The card shows what is left.")


@action
def claim_from_haul(
    ctx: ActionContext, campaign_id: int, haul: int, key: str, quantity: str = "1"
) -> RuleResult:
    enter_haul(ctx, campaign_id, haul)
    who = _acting_member(ctx)
    stacks = pile_in(ctx, haul, key).first(read_whole(quantity.strip(), "The quantity"))
    return _as_gms_gift(ctx, haul, sharing.claim(ctx.state, haul, who, stacks))


@action
def split_haul(ctx: ActionContext, campaign_id: int, haul: int) -> RuleResult:
    enter_haul(ctx, campaign_id, haul)
    if not ctx.is_gm:
        _acting_member(ctx)
    return _as_gms_gift(ctx, haul, sharing.split(ctx.state, haul))


@action
def stash_haul(ctx: ActionContext, campaign_id: int, haul: int) -> RuleResult:
    _enter_to_finish(ctx, campaign_id, haul)
    return _as_gms_gift(ctx, haul, sharing.stash_rest(ctx.state, haul))


@action(resumable=True)
def sell_haul(ctx: ActionContext, campaign_id: int, haul: int) -> RuleResult:
    _enter_to_finish(ctx, campaign_id, haul)
    selling.require_sale(ctx.state, haul)
    ctx.ask_gm_if_strict(
        "The party wants to sell the rest of a haul:\n{lines}",
        lines=[pile.described(0) for pile in ctx.piles(haul)],
    )
    party = [member.id for member in ctx.state.party]
    wanted = (ctx.acting, ctx.state.hauls[haul].last_to_act)
    leader = next((who for who in wanted if who is not None and who in party), party[0])
    return _as_gms_gift(ctx, haul, selling.sell_rest(ctx.state, ctx.dice, haul, leader))


@action
def leave_haul(ctx: ActionContext, campaign_id: int, haul: int) -> RuleResult:
    enter_haul(ctx, campaign_id, haul)
    ctx.require_gm()
    return _as_gms_gift(ctx, haul, sharing.leave_rest(ctx.state, haul))


def _acting_member(ctx: ActionContext) -> int:
    ctx.acting = claimant(ctx).id
    return ctx.actor(None)


def _enter_to_finish(ctx: ActionContext, campaign_id: int, haul: int) -> None:
    enter_haul(ctx, campaign_id, haul)
    if ctx.is_gm:
        return
    last = ctx.state.characters.get(ctx.state.hauls[haul].last_to_act or -1)
    if last is None or _acting_member(ctx) != last.id:
        who = f"That is {last}." if last else "Claim something first."
        raise Refusal(f"That is for a GM, or for whoever last claimed or split. {who}")


def _as_gms_gift(ctx: ActionContext, haul: int, result: RuleResult) -> RuleResult:
    """Whoever presses, what moves is the gift of the GM who made the haul, for their reason."""
    state, record = result.state, result.state.hauls[haul]
    ctx.credit_gm(record.gm)
    if ctx.acting is not None:
        state = contents.with_haul(state, replace(record, last_to_act=ctx.acting))
    return RuleResult(state, replace(result.outcome, reason=record.reason))
