"""Answering a card, and knowing whose answer it waits for."""

from collections.abc import Awaitable, Mapping

from bot.actions.characters.sheet_edit import secret_items_added
from bot.actions.economies.pricing import keep_listed
from bot.engine.action_context import ActionContext, Result
from bot.engine.dry_run import DryRun, dry_run_request
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.formats.catalogue.columns import whole_number
from bot.formats.catalogue.rows import parse_row, to_row
from bot.model import limits
from bot.model.cards import Card, GroupPurchase, Quote, Request, Requirement
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import CannotAfford, Refusal, within
from bot.model.terms import Terms
from bot.model.text import person_reference
from bot.rules.economy import Economy
from bot.rules.games.value.licences import Unlicensed
from bot.rules.rule_set import ECONOMIES

# The opener's roles at the moment of the press, or None if Discord would not say.
Roles = tuple[int, ...] | None


def waits_on(ctx: ReadContext, card: Card) -> bool:
    """Whether this person is the one who is expected to act."""
    if isinstance(card, GroupPurchase):
        return card.opener == ctx.person
    if card.need.is_open:
        return False
    receiver = ctx.state.characters.get(card.need.character or -1)
    return ctx.plays(receiver) if receiver and receiver.owner else ctx.is_gm


def may_withdraw(ctx: ReadContext, card: Card) -> bool:
    """Whoever asked may, and so may the player whose character it acts for."""
    acting = ctx.state.characters.get(card.character or -1) if isinstance(card, Request) else None
    return card.opener == ctx.person or bool(acting and ctx.plays(acting))


def answerable(ctx: ReadContext, card_id: str) -> Request:
    card = ctx.open_card(card_id)
    if not isinstance(card, Request) or not (ctx.is_gm or waits_on(ctx, card)):
        if isinstance(card, Request) and card.need.is_open:
            raise Refusal("That offer is open to everyone, so only its maker or a GM can end it.")
        receiver = ctx.state.characters.get(
            (card.need.character or -1) if isinstance(card, Request) else -1
        )
        whom = f"the player of {receiver}" if receiver and receiver.owner else "a GM"
        raise Refusal(f"That card is for {whom} to answer. /party lists the open cards.")
    return card


def current_need(request: Request, trial: DryRun) -> Requirement:
    """The yes that the card waits for, with its terms as they stand now."""
    was, now = request.need, trial.need
    return now if now and (now.kind, now.character) == (was.kind, was.character) else was


@action
def agree(
    ctx: ActionContext, card_id: str, shown: str = "", opener_roles: Roles = None
) -> Result | Awaitable[Result]:
    """`shown` is the digest of the terms on the message, if it was redrawn since it was stored."""
    request = answerable(ctx, card_id)
    if shown and not request.need.digest.startswith(shown):
        need = current_need(request, dry_run_request(ctx, request))
        is_current = need.digest.startswith(shown)
        request = replace(request, need=need if is_current else replace(need, digest=shown))
    return agree_to(ctx, request, opener_roles)


def agree_to(
    ctx: ActionContext, request: Request, opener_roles: Roles
) -> Result | Awaitable[Result]:
    if secrets := secret_items_added(ctx, request):
        ctx.confirm(
            "This sheet names items that players cannot see:\n{lines}\nApproving gives the real "
            "ones. Approve it?",
            lines=secrets,
        )
        if ctx.unmet:
            return None
    ctx.close_card(request, f"Agreed by {person_reference(ctx.person)}")
    return _resume(ctx, request, opener_roles)


@action
def agree_on_black_market(
    ctx: ActionContext, card_id: str, opener_roles: Roles = None
) -> Result | Awaitable[Result]:
    request = on_black_market(answerable(ctx, card_id))
    if request is None:
        raise Refusal(
            "That card is not for something that the black market sells. /party lists the open "
            "cards."
        )
    ctx.close_card(request, f"Taken to the black market by {person_reference(ctx.person)}")
    return _resume(ctx, request, opener_roles)


def on_black_market(request: Request) -> Request | None:
    """The same purchase without a licence, if this card is a GM's price for a buyer to accept."""
    if request.action != "buy" or request.need.kind != "consent":
        return None
    return replace(request, options=request.options | {"market": "black"})


@action
def price(
    ctx: ActionContext,
    card_id: str,
    cells: Mapping[str, str],
    keep: bool = False,
    opener_roles: Roles = None,
) -> Result | Awaitable[Result]:
    ctx.require_gm()
    request = answerable(ctx, card_id)
    economy = ECONOMIES[request.need.economy or ""]
    quote = _quote(ctx, request.need.item or "", economy, cells, keep)
    ctx.close_card(request, f"Priced by {person_reference(ctx.person)}")
    try:
        return _resume(ctx, replace(request, quote=quote), opener_roles)
    except (Unlicensed, CannotAfford) as refusal:
        # Only the buyer can raise the price, or choose between a licence and the black market.
        if keep and isinstance(refusal, Unlicensed) and keep_listed(ctx, quote.definition):
            return _listed(ctx, quote.definition, economy, refusal)
        ctx.unmet = Requirement.of(
            "consent", _offer(ctx, quote.definition, economy), character=request.character
        )
        return None


@action
def decline(ctx: ActionContext, card_id: str) -> None:
    card = ctx.open_card(card_id)
    if not may_withdraw(ctx, card):
        answerable(ctx, card_id)
    fate = "Withdrawn" if card.opener == ctx.person else "Declined"
    ctx.close_card(card, f"{fate} by {person_reference(ctx.person)}")


def _resume(ctx: ActionContext, request: Request, roles: Roles) -> Result | Awaitable[Result]:
    request = replace(request, granted=(*request.granted, request.need))
    if roles is None and not ctx.is_gm and _rests_on_a_role(ctx, request):
        terms = Terms(
            "{terms}\n{opener} asked this as a GM by role, and Discord does not say whether they "
            "still have it.",
            terms=request.need.terms,
            opener=person_reference(request.opener),
        )
        ctx.unmet = Requirement.of("approval", terms)
    return ctx.resume(request, request.roles if roles is None else roles)


def _rests_on_a_role(ctx: ReadContext, request: Request) -> bool:
    if not request.roles:
        return False
    without_roles = dry_run_request(ctx, replace(request, roles=()))
    return bool(without_roles.refusal or without_roles.need)


def _quote(
    ctx: ActionContext, name: str, economy: Economy, cells: Mapping[str, str], keep: bool
) -> Quote:
    filled = {column: cell for column, cell in cells.items() if cell.strip()}
    quantity = whole_number("quantity", filled.pop("quantity", "1"))
    within("The quantity", quantity, 1, limits.MAX_QUANTITY)
    known = ctx.catalogue.find(name, secrets=False) or ItemDefinition(name)
    # Terms that another card has set since must not fill this form's blanks.
    stale = economy.price_columns if economy.prices(known) else ()
    coins = ctx.state.rules.denominations
    kept = {column: cell for column, cell in to_row(known, coins).items() if column not in stale}
    definition = parse_row(
        kept | ({"kind": "gear"} if known.kind == "junk" else {}) | filled, coins
    )
    if not economy.prices(definition):
        raise Refusal(f"Fill in the {economy.price_column}.")
    return Quote(definition, quantity, keep)


def _listed(
    ctx: ActionContext, definition: ItemDefinition, economy: Economy, refusal: Refusal
) -> RuleResult:
    advice = "Type the command again to choose between the licence and the black market."
    outcome = Outcome(
        "catalogue",
        f"{definition.name} joins the catalogue",
        economy.price_text(ctx.state.rules, definition),
        notes=(refusal.message, advice),
        subject=definition.name,
    )
    return RuleResult(ctx.state, outcome)


def _offer(ctx: ActionContext, definition: ItemDefinition, economy: Economy) -> Terms:
    return Terms(
        "{request}\n{gm} prices it at {price}. A licence by kind will do: /licence kind:{kind}"
        if definition.licence
        else "{request}\n{gm} prices it at {price}.",
        request=ctx.call.granted[-1].terms,
        gm=person_reference(ctx.answered_by or 0),
        price=economy.price_text(ctx.state.rules, definition),
        kind=definition.licence,
    )
