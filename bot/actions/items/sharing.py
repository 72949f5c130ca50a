"""Giving, and using the stash."""

from typing import Literal

from bot.actions.items.offered import offered_pile
from bot.catalogue.matching import DETAIL
from bot.engine.action_context import Turn, resumable
from bot.engine.typed_options import amount_of
from bot.model.character import Character
from bot.model.outcome import Ruling
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.model.stats import Resource
from bot.model.terms import Terms
from bot.model.text import listed, text_reference
from bot.rules import sharing
from bot.rules.score.wealth_die import score_for
from bot.rules.sharing import Parcel

Giveable = Literal[Resource, "credits"]


@resumable
def give(
    turn: Turn,
    to: str,
    item: str | None = None,
    quantity: int = 1,
    resource: Giveable | None = None,
    amount: float | None = None,
    character: str | None = None,
) -> Ruling:
    who = turn.actor(character)
    giver, receiver = turn.table[who], turn.anyone(to, stash=True)
    if resource == "credits":
        if item is not None or receiver.id == STASH:
            raise Refusal(
                "Credits are shared on their own, and only with a character, as both then roll."
            )
        return _share_credits(turn, giver, receiver, amount)
    parcel, details = _parcel(turn, who, item, quantity, resource, amount)
    if receiver.id == STASH:
        return sharing.put_in_stash(turn.table, who, parcel, turn.person)
    terms = Terms(
        "{giver} offers {shown} to {receiver}{details}.",
        giver=giver,
        receiver=receiver,
        shown=str(parcel),
        details=details,
        unit=parcel.item,
    )
    _ask(turn, giver, receiver, terms)
    return sharing.give(turn.table, who, receiver.id, parcel)


@resumable
def stash(
    turn: Turn,
    putting: bool,
    item: str | None = None,
    quantity: int = 1,
    resource: Resource | None = None,
    amount: float | None = None,
    character: str | None = None,
) -> Ruling:
    who = turn.actor(character)
    parcel, _ = _parcel(turn, who if putting else STASH, item, quantity, resource, amount)
    if putting:
        return sharing.put_in_stash(turn.table, who, parcel, turn.person)
    if others := sharing.others_who_stashed(turn.table, who, turn.person):
        turn.ask_gm(
            "{taker} wants to take {shown} from the stash. The same player put things in it as "
            "{others}.",
            taker=turn.table[who],
            shown=str(parcel),
            others=listed(map(text_reference, others)),
            unit=parcel.item,
        )
    return sharing.take_from_stash(turn.table, who, parcel, turn.person)


def _share_credits(
    turn: Turn, giver: Character, receiver: Character, amount: float | None
) -> Ruling:
    if amount is not None:
        # Only the range matters: the rolls ignore the amount.
        score_for(int(amount) if amount == int(amount) else 0)
    terms = Terms(
        "{giver} offers to share credits with {receiver}, for a spend roll and a gain roll.",
        giver=giver,
        receiver=receiver,
    )
    again = sharing.shared_today(turn.table, giver.id, receiver.id)
    reason = (
        "They have already shared today."
        if again
        else "Gain rolls need a GM here." * (turn.table.rules.oversight == "strict")
    )
    _ask(turn, giver, receiver, terms, reason)
    return sharing.share_credits(turn.table, turn.dice, giver.id, receiver.id)


def _ask(turn: Turn, giver: Character, receiver: Character, terms: Terms, for_gm: str = "") -> None:
    turn.pin(to=str(receiver))
    turn.ask_consent(receiver, "{terms}", terms=terms)
    if turn.plays(receiver) or giver.owner == receiver.owner:
        for_gm = "One player plays both."
    if for_gm:
        turn.ask_gm("{terms} {why}", terms=terms, why=for_gm)


def _parcel(
    turn: Turn,
    holder: int,
    item: str | None,
    quantity: int,
    resource: Resource | None,
    amount: float | None,
) -> tuple[Parcel, str]:
    """Also returns what a receiver should know about the item, such as its uses left."""
    if (resource is None) != (amount is None) or (
        item is None and (resource is None or quantity != 1)
    ):
        raise Refusal("Name an item with its quantity, or a resource with its amount.")
    counted = amount_of(turn.table, resource, amount) if resource and amount is not None else 0
    if item is None:
        return Parcel((), resource, counted), ""
    pile = offered_pile(turn, holder, item, quantity)
    details = "".join(DETAIL + detail for detail in pile.details(turn.table.day))
    return Parcel(pile.first(quantity), resource, counted), details
