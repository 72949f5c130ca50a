"""Offering a trade, accepting one, and answering with another."""

from collections.abc import Awaitable

from bot.actions.cards import answers
from bot.actions.cards.trade_sides import TradeList, read_listing, shown_lines
from bot.actions.items.sharing import reason_for_gm
from bot.engine.action_context import ActionCall, ActionContext, Result
from bot.engine.dry_run import dry_run_request
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.model.cards import Request, Requirement
from bot.model.character import Character
from bot.model.frozen import fingerprint, replace
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.model.terms import Terms
from bot.model.text import person_reference, text_reference
from bot.rules.transfers import trades
from bot.rules.transfers.trades import Side

_CARD = "{summary}\n\n{proposer} gives:\n{given}\n\n{other} gives:\n{wanted}"


@action(resumable=True)
def trade(
    ctx: ActionContext,
    offer: str,
    want: str,
    to: str | None = None,
    character: str | None = None,
    taker: int | None = None,
    wanted_digest: str = "",
) -> RuleResult | None:
    """`taker` took an open offer. `wanted_digest` is the other side as the proposer saw it."""
    proposer = ctx.state[ctx.actor(character)]
    other = None if to is None else ctx.find_character(to)
    given = read_listing(ctx, "offer", offer, proposer).side_of(ctx, proposer)
    if other is None:
        return _open_offer(ctx, given, read_listing(ctx, "want", want), taker)
    wanted = read_listing(ctx, "want", want, other).side_of(ctx, other)
    digest = fingerprint([*wanted.parcel.units.items()])
    if wanted_digest not in ("", digest):
        raise Refusal(
            f"What {other} would give is no longer as {proposer} saw it. Press Counter to offer "
            "it as it is now."
        )
    ctx.pin(to=str(other), wanted_digest=digest)
    terms = _terms(ctx, given, wanted)
    ctx.ask_consent(other, "{terms}", terms=terms)
    return _settle(ctx, given, wanted, terms)


def _open_offer(
    ctx: ActionContext, given: Side, wanted: TradeList, taker: int | None
) -> RuleResult | None:
    trades.withdraw_side(ctx.state, given)
    wanted.require_tradable(ctx)
    terms = _terms(ctx, given, wanted)
    ctx.ask(Requirement.of("consent", terms, character=taker))
    if taker is None:
        return None
    taken = wanted.plain_side_of(ctx, ctx.find_character(text_reference(taker)))
    return _settle(ctx, given, taken, _terms(ctx, given, taken))


def _settle(ctx: ActionContext, given: Side, wanted: Side, terms: Terms) -> RuleResult:
    one, other = ctx.state[given.who], ctx.state[wanted.who]
    if why := reason_for_gm(ctx, one, other, shares_credits=given.credits or wanted.credits):
        ctx.ask_gm("{terms}\n\n{why}", terms=terms, why=why)
    return trades.trade(ctx.state, ctx.dice, given, wanted)


def _terms(ctx: ReadContext, given: Side, wanted: Side | TradeList) -> Terms:
    rules, proposer = ctx.state.rules, ctx.state[given.who]
    other = ctx.state[wanted.who] if isinstance(wanted, Side) else None
    summary = Terms(
        "{proposer} offers {given} to {other}, for {wanted}.",
        proposer=proposer,
        other=other or "anyone",
        given=given.described(rules),
        wanted=wanted.described(rules),
    )
    return Terms(
        _CARD,
        summary=summary,
        proposer=proposer,
        other=other or "Whoever accepts",
        given=shown_lines(ctx, given),
        wanted=shown_lines(ctx, wanted) if isinstance(wanted, Side) else wanted.lines(rules),
        units=[*given.parcel.units, *(wanted.parcel.units if isinstance(wanted, Side) else ())],
    )


def is_trade(card: Request) -> bool:
    """It waits for the other player, and not yet for a GM."""
    return card.action == "trade" and card.need.kind == "consent"


def open_trade(ctx: ReadContext, card_id: str) -> Request:
    card = ctx.open_card(card_id)
    if not (isinstance(card, Request) and is_trade(card)):
        raise Refusal(
            "That card is not a trade that waits for an answer. /party lists the open cards."
        )
    ctx.enter(card.place)
    return card if card.need.character is None else answers.answerable(ctx, card_id)


def answering(ctx: ReadContext, card: Request) -> Character:
    """The character that this person would trade as."""
    who = card.need.character
    other = ctx.character(None) if who is None else ctx.character(text_reference(who))
    if other.id == card.character:
        raise Refusal("That is your own offer. Press Withdraw to take it back.")
    return other


@action
def accept_open_offer(
    ctx: ActionContext, card_id: str, shown: str, opener_roles: answers.Roles = None
) -> Result | Awaitable[Result]:
    card = open_trade(ctx, card_id)
    taker = answering(ctx, card).id
    need = answers.current_need(card, dry_run_request(ctx, card))
    if not need.digest.startswith(shown):
        raise Refusal("That offer has changed since it was drawn. Check it, and accept again.")
    options = card.options | {"taker": taker}
    taken = replace(card, options=options, need=replace(need, character=taker))
    return answers.agree_to(ctx, taken, opener_roles)


def counter_draft(ctx: ReadContext, card_id: str) -> dict[str, str]:
    """The trade as the other side would have typed it."""
    card = open_trade(ctx, card_id)
    answering(ctx, card)
    return {"offer": card.options.get("want", ""), "want": card.options.get("offer", "")}


@action
def counter_offer(ctx: ActionContext, card_id: str, offer: str, want: str) -> RuleResult | None:
    """A new card, to which nobody has agreed. An open offer stays open to everyone else."""
    card = open_trade(ctx, card_id)
    other, asked = answering(ctx, card), ctx.call
    options = {"offer": offer, "want": want, "character": str(other)}
    options["to"] = text_reference(card.character or 0)
    if card.need.character is not None:
        ctx.close_card(card, f"Countered by {person_reference(ctx.person)}")
    ctx.call = ActionCall(trade, options)
    try:
        return trade(ctx, offer, want, options["to"], options["character"])
    except Refusal:
        ctx.call = asked  # so that mending it answers the same card
        raise
