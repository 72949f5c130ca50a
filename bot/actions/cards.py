"""Answering a card, and knowing whose answer it waits for."""

from collections.abc import Awaitable, Mapping

from bot.actions.pricing import keep_listed
from bot.actions.seat import Seat
from bot.actions.turn import Result, Turn
from bot.catalogue.columns import parse_row, to_row, whole_number
from bot.model import limits
from bot.model.cards import Card, GroupPurchase, Quote, Request
from bot.model.frozen import replace
from bot.model.items import Spec
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal, Unlicensed, within
from bot.model.text import person_reference
from bot.rules.economies import ECONOMIES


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


def agree(turn: Turn, card_id: str) -> Result | Awaitable[Result]:
    request = answerable(turn, card_id)
    turn.close(request, f"Agreed by {person_reference(turn.person)}")
    return turn.resume(replace(request, granted=(*request.granted, request.need)), request.roles)


def price(
    turn: Turn, card_id: str, cells: Mapping[str, str], keep: bool = False
) -> Result | Awaitable[Result]:
    turn.require_gm()
    request = answerable(turn, card_id)
    name, economy = request.need.item or "", ECONOMIES[request.need.economy or ""]
    filled = {column: cell for column, cell in cells.items() if cell.strip()}
    quantity = within(
        "The quantity", whole_number("quantity", filled.pop("quantity", "1")), 1, limits.QUANTITY
    )
    known = turn.catalogue.find(name, secrets=False) or Spec(name)
    spec = parse_row(to_row(known) | filled | ({"kind": "gear"} if known.kind == "junk" else {}))
    if not economy.price(spec):
        raise Refusal(f"Fill in the {economy.price_columns[0]}.")
    turn.close(request, f"Priced by {person_reference(turn.person)}")
    try:
        return turn.resume(
            replace(
                request, granted=(*request.granted, request.need), quote=Quote(spec, quantity, keep)
            ),
            request.roles,
        )
    except Unlicensed as refusal:
        # A licence is for a listed item, and only the player can choose it or the black market.
        keep_listed(turn, spec)
        advice = "Type the command again to choose between the licence and the black market."
        outcome = Outcome(
            "catalogue",
            f"{name} joins the catalogue",
            economy.price(spec) or "",
            notes=(refusal.message, advice),
            subject=name,
        )
        return Ruling(turn.table, outcome)


def decline(turn: Turn, card_id: str) -> None:
    card = open_card(turn, card_id)
    if card.opener != turn.person:
        answerable(turn, card_id)
    turn.close(
        card,
        f"{'Withdrawn' if card.opener == turn.person else 'Declined'} by "
        f"{person_reference(turn.person)}",
    )
