"""Answering a card, and knowing whose answer it waits for."""

from collections.abc import Awaitable, Mapping

from bot.actions.characters.sheet_edit import secret_items_added
from bot.actions.economies.pricing import keep_listed
from bot.catalogue.columns import parse_row, to_row, whole_number
from bot.engine.action_context import Result, Turn
from bot.engine.dry_run import Rehearsal, rehearse_request
from bot.engine.read_context import Seat
from bot.model import limits
from bot.model.cards import Card, GroupPurchase, Need, Quote, Request
from bot.model.frozen import replace
from bot.model.items import Spec
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal, Unlicensed, within
from bot.model.terms import Terms
from bot.model.text import person_reference
from bot.rules.economies import ECONOMIES
from bot.rules.economy import Economy

# The opener's roles at the moment of the press, or None if Discord would not say.
Roles = tuple[int, ...] | None


def open_card(seat: Seat, card_id: str) -> Card:
    card = seat.campaign.cards.get(card_id)
    if card is None:
        raise Refusal("That card is already settled or withdrawn. /history shows what was done.")
    return card


def waits_on(seat: Seat, card: Card) -> bool:
    """Whether this person is the one who is expected to act."""
    if isinstance(card, GroupPurchase):
        return card.opener == seat.person
    receiver = seat.table.characters.get(card.need.character or -1)
    return seat.plays(receiver) if receiver and receiver.owner else seat.is_gm


def answerable(seat: Seat, card_id: str) -> Request:
    card = open_card(seat, card_id)
    if not isinstance(card, Request) or not (seat.is_gm or waits_on(seat, card)):
        whom = (
            "the player that it is offered to"
            if isinstance(card, Request) and card.need.character
            else "a GM"
        )
        raise Refusal(f"That card is for {whom} to answer.")
    return card


def current_need(request: Request, rehearsal: Rehearsal) -> Need:
    """The yes that the card waits for, with its terms as they stand now."""
    was, now = request.need, rehearsal.need
    return now if now and (now.kind, now.character) == (was.kind, was.character) else was


def agree(
    turn: Turn, card_id: str, shown: str = "", opener_roles: Roles = None
) -> Result | Awaitable[Result]:
    """`shown` is the digest of the terms on the message, if it was redrawn since it was stored."""
    request = answerable(turn, card_id)
    if shown and not request.need.digest.startswith(shown):
        need = current_need(request, rehearse_request(turn, request))
        is_current = need.digest.startswith(shown)
        request = replace(request, need=need if is_current else replace(need, digest=shown))
    if secrets := secret_items_added(turn, request):
        turn.confirm(
            "This sheet names items that players cannot see:\n{lines}\nApproving gives the real "
            "ones. Approve it?",
            lines=secrets,
        )
        if turn.unmet:
            return None
    turn.close(request, f"Agreed by {person_reference(turn.person)}")
    return _resume(turn, request, opener_roles)


def agree_on_black_market(
    turn: Turn, card_id: str, opener_roles: Roles = None
) -> Result | Awaitable[Result]:
    request = on_black_market(answerable(turn, card_id))
    if request is None:
        raise Refusal("That card is not for something that the black market sells.")
    turn.close(request, f"Taken to the black market by {person_reference(turn.person)}")
    return _resume(turn, request, opener_roles)


def on_black_market(request: Request) -> Request | None:
    """The same purchase without a licence, if this card is a GM's price for a buyer to accept."""
    if request.action != "buy" or request.need.kind != "consent":
        return None
    return replace(request, options=request.options | {"market": "black"})


def price(
    turn: Turn,
    card_id: str,
    cells: Mapping[str, str],
    keep: bool = False,
    opener_roles: Roles = None,
) -> Result | Awaitable[Result]:
    turn.require_gm()
    request = answerable(turn, card_id)
    economy = ECONOMIES[request.need.economy or ""]
    quote = _quote(turn, request.need.item or "", economy, cells, keep)
    turn.close(request, f"Priced by {person_reference(turn.person)}")
    try:
        return _resume(turn, replace(request, quote=quote), opener_roles)
    except Unlicensed as refusal:
        # Only the buyer can choose between the licence and the black market.
        if keep and keep_listed(turn, quote.spec):
            return _listed(turn, quote.spec, economy, refusal)
        turn.unmet = Need.of(
            "consent", _offer(turn, quote.spec, economy), character=request.character
        )
        return None


def decline(turn: Turn, card_id: str) -> None:
    """Whoever asked may withdraw a card, and so may the player whose character it acts for."""
    card = open_card(turn, card_id)
    acting = turn.table.characters.get(card.character or -1) if isinstance(card, Request) else None
    if card.opener != turn.person and not (acting and turn.plays(acting)):
        answerable(turn, card_id)
    fate = "Withdrawn" if card.opener == turn.person else "Declined"
    turn.close(card, f"{fate} by {person_reference(turn.person)}")


def _resume(turn: Turn, request: Request, roles: Roles) -> Result | Awaitable[Result]:
    request = replace(request, granted=(*request.granted, request.need))
    if roles is None and not turn.is_gm and _rests_on_a_role(turn, request):
        terms = Terms(
            "{terms}\n{opener} asked this as a GM by role, and Discord does not say whether they "
            "still have it.",
            terms=request.need.terms,
            opener=person_reference(request.opener),
        )
        turn.unmet = Need.of("approval", terms)
    return turn.resume(request, request.roles if roles is None else roles)


def _rests_on_a_role(seat: Seat, request: Request) -> bool:
    if not request.roles:
        return False
    without_roles = rehearse_request(seat, replace(request, roles=()))
    return bool(without_roles.refusal or without_roles.need)


def _quote(turn: Turn, name: str, economy: Economy, cells: Mapping[str, str], keep: bool) -> Quote:
    filled = {column: cell for column, cell in cells.items() if cell.strip()}
    quantity = whole_number("quantity", filled.pop("quantity", "1"))
    within("The quantity", quantity, 1, limits.QUANTITY)
    known = turn.catalogue.find(name, secrets=False) or Spec(name)
    # Terms that another card has set since must not fill this form's blanks.
    stale = economy.price_columns if economy.price(known) else ()
    kept = {column: cell for column, cell in to_row(known).items() if column not in stale}
    spec = parse_row(kept | ({"kind": "gear"} if known.kind == "junk" else {}) | filled)
    if not economy.price(spec):
        raise Refusal(f"Fill in the {economy.price_columns[0]}.")
    return Quote(spec, quantity, keep)


def _listed(turn: Turn, spec: Spec, economy: Economy, refusal: Refusal) -> Ruling:
    advice = "Type the command again to choose between the licence and the black market."
    outcome = Outcome(
        "catalogue",
        f"{spec.name} joins the catalogue",
        economy.price(spec) or "",
        notes=(refusal.message, advice),
        subject=spec.name,
    )
    return Ruling(turn.table, outcome)


def _offer(turn: Turn, spec: Spec, economy: Economy) -> Terms:
    return Terms(
        "{request}\n{gm} prices it at {price}. A licence by kind will do: /licence kind:{kind}",
        request=turn.intent.granted[-1].terms,
        gm=person_reference(turn.answered_by or 0),
        price=economy.price(spec),
        kind=spec.licence,
    )
