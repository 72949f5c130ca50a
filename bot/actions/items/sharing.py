"""Giving, and using the stash."""

from bot.actions.items.offered import offered_pile
from bot.actions.items.stash_access import ask_to_use_stash
from bot.catalogue.matching import DETAIL
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.engine.typed_options import TypedAmount, amount_of
from bot.formats.numbers import as_text, read_whole
from bot.model.character import Character
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.model.terms import Terms
from bot.model.text import name_key
from bot.rules.games.score.wealth_die import score_for
from bot.rules.holdings.parcels import Parcel
from bot.rules.transfers import sharing

CREDITS = "credits"


@action(resumable=True)
def give(
    ctx: ActionContext,
    to: str,
    item: str | None = None,
    quantity: int = 1,
    resource: str | None = None,
    amount: TypedAmount | None = None,
    character: str | None = None,
) -> RuleResult:
    who = ctx.actor(character)
    giver, receiver = ctx.state[who], ctx.find_character(to, stash=True)
    if name_key(resource or "") == CREDITS:
        if item is not None or not receiver.is_person:
            raise Refusal(
                "Credits are shared on their own, and only with a character, as both then roll. "
                "Name a character, and no item."
            )
        return _share_credits(ctx, giver, receiver, amount)
    parcel, details = _parcel(ctx, who, item, quantity, resource, amount)
    if not receiver.is_person:
        return sharing.put_in_stash(ctx.state, who, parcel, ctx.person)
    terms = Terms(
        "{giver} offers {shown} to {receiver}{details}.",
        giver=giver,
        receiver=receiver,
        shown=parcel.described(ctx.state.rules),
        details=details,
        unit=parcel.item,
    )
    _ask(ctx, giver, receiver, terms)
    return sharing.give(ctx.state, who, receiver.id, parcel)


@action(resumable=True)
def stash(
    ctx: ActionContext,
    putting: bool,
    item: str | None = None,
    quantity: int = 1,
    resource: str | None = None,
    amount: TypedAmount | None = None,
    character: str | None = None,
) -> RuleResult:
    who = ctx.actor(character)
    parcel, _ = _parcel(
        ctx, who if putting else ctx.state.stash.id, item, quantity, resource, amount
    )
    if putting:
        return sharing.put_in_stash(ctx.state, who, parcel, ctx.person)
    ask_to_use_stash(ctx, who, "take", parcel)
    return sharing.take_from_stash(ctx.state, who, parcel, ctx.person)


def _share_credits(
    ctx: ActionContext, giver: Character, receiver: Character, amount: TypedAmount | None
) -> RuleResult:
    if amount is not None:
        # Only the range matters: the rolls ignore the amount.
        score_for(read_whole(as_text(amount), "The amount of credits"))
    terms = Terms(
        "{giver} offers to share credits with {receiver}, for a spend roll and a gain roll.",
        giver=giver,
        receiver=receiver,
    )
    _ask(ctx, giver, receiver, terms, shares_credits=True)
    return sharing.share_credits(ctx.state, ctx.dice, giver.id, receiver.id)


def _ask(
    ctx: ActionContext,
    giver: Character,
    receiver: Character,
    terms: Terms,
    shares_credits: bool = False,
) -> None:
    ctx.pin(to=str(receiver))
    ctx.ask_consent(receiver, "{terms}", terms=terms)
    if why := reason_for_gm(ctx, giver, receiver, shares_credits):
        ctx.ask_gm("{terms} {why}", terms=terms, why=why)


def reason_for_gm(
    ctx: ActionContext, giver: Character, receiver: Character, shares_credits: bool
) -> str:
    """Why a gift or a trade between these two needs a GM's yes, if it does."""
    if ctx.plays(receiver) or giver.owner == receiver.owner:
        return "One player plays both."
    if shares_credits and sharing.shared_today(ctx.state, giver.id, receiver.id):
        return "They have already shared today."
    is_strict = ctx.state.rules.oversight == "strict"
    return "Gain rolls need a GM here." if shares_credits and is_strict else ""


def _parcel(
    ctx: ActionContext,
    holder: int,
    item: str | None,
    quantity: int,
    resource: str | None,
    amount: TypedAmount | None,
) -> tuple[Parcel, str]:
    """Also returns what a receiver should know about the item, such as its uses left."""
    if (resource and amount is None) or (item is None and (amount is None or quantity != 1)):
        raise Refusal("Name an item with its quantity, or a resource with its amount.")
    amounts = {} if amount is None else dict([amount_of(ctx.state.rules, resource, amount)])
    if item is None:
        return Parcel((), amounts), ""
    pile = offered_pile(ctx, holder, item, quantity)
    details = "".join(DETAIL + detail for detail in pile.details(ctx.state.day_of(holder)))
    return Parcel(pile.first(quantity), amounts), details
