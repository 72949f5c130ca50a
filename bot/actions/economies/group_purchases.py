"""Opening, joining and confirming a group purchase."""

from bot.actions.cards.answers import open_card
from bot.actions.economies.pricing import listed_or_blank, priced
from bot.engine.action_context import Turn, new_card_id, resumable
from bot.engine.read_context import Seat
from bot.model import limits
from bot.model.cards import GroupPurchase
from bot.model.frozen import fingerprint, replace
from bot.model.items import Spec
from bot.model.outcome import Dice, Ruling
from bot.model.refusals import Refusal, within
from bot.model.text import person_reference, text_reference
from bot.rules import waits
from bot.rules.odds.enumeration import loaded
from bot.rules.score import group, wealth_die


@resumable
def grouppurchase(
    turn: Turn,
    item: str,
    score: int | None = None,
    credits: int | None = None,
    character: str | None = None,
    unlisted: bool = False,
) -> GroupPurchase:
    turn.table.rules.require("score")
    turn.table.require_market()
    only_hosting = turn.is_gm and character is None and not turn.active_character()
    members = () if only_hosting else (turn.actor(character),)
    if score is not None and credits is not None:
        raise Refusal("Name a score or a price in credits, not both.")
    named = score if credits is None else wealth_die.score_for(credits)
    spec = listed_or_blank(turn, item, unlisted)
    wanted = {"opener": person_reference(turn.person), "item": spec.name}
    if named is None:
        spec = priced(
            turn, spec, "score", "{opener} wants a group purchase of {item}.", **wanted
        ).spec
    elif named != spec.score:
        usual = f" (it is listed at {spec.score})" if spec.score else ""
        spec = replace(spec, score=within("The score", named, 1, max(wealth_die.LADDER)))
        turn.ask_gm(
            "{opener} wants a group purchase of {item} at score {score}{usual}.",
            score=named,
            usual=usual,
            **wanted,
        )
    group.require_lawful(turn.table, members, spec)
    return GroupPurchase(new_card_id(), turn.person, spec, _listing(turn, spec), members)


def join_group(turn: Turn, card_id: str) -> GroupPurchase:
    card = _group(turn, card_id)
    borrowed = next((each for each in turn.cast() if each.borrower == turn.person), None)
    return _admit(turn, card, (turn.active_character() or borrowed or turn.character(None)).id)


def add_to_group(turn: Turn, card_id: str, character: str) -> GroupPurchase:
    turn.require_gm()
    return _admit(turn, _group(turn, card_id), turn.anyone(character).id)


def leave_group(turn: Turn, card_id: str) -> GroupPurchase:
    card = _group(turn, card_id)
    sheets = turn.table.characters
    mine = [who for who in card.members if who in sheets and turn.plays(sheets[who])]
    if not mine:
        raise Refusal("You have no character in this purchase.")
    if card.opener == turn.person:
        raise Refusal(
            "You opened this purchase, so you cannot leave it. Press Cancel to call it off."
        )
    return _with_members(card, tuple(who for who in card.members if who not in mine))


def removable(seat: Seat, card_id: str) -> list[int]:
    """The members that the opener or a GM can take out."""
    card = _hosted(seat, card_id)
    if found := guests(seat, card):
        return found
    raise Refusal("Nobody else has joined this purchase.")


def guests(seat: Seat, card: GroupPurchase) -> list[int]:
    """All the members but the opener's own character, whose licence the purchase uses."""
    first = seat.table.characters.get(card.members[0]) if card.members else None
    is_openers = first and not first.retired and card.opener in (first.owner, first.borrower)
    return list(card.members[bool(is_openers) :])


def remove_from_group(turn: Turn, card_id: str, who: int) -> GroupPurchase:
    if who not in removable(turn, card_id):
        raise Refusal(f"{text_reference(who)} is no longer in this purchase.")
    card = _group(turn, card_id)
    return _with_members(card, tuple(member for member in card.members if member != who))


def confirm_group(turn: Turn, card_id: str, version: int) -> Ruling:
    card = _hosted(turn, card_id)
    if card.version != version:
        raise Refusal(
            "Someone joined or left since this card was drawn. Check it, and confirm again."
        )
    ruling = _settle(turn, card, turn.dice)
    turn.close(card, f"Confirmed by {person_reference(turn.person)}")
    return ruling


def obstacle(seat: Seat, card: GroupPurchase) -> Refusal | None:
    """Why confirming would be refused now, if it would."""
    try:
        _settle(seat, card, loaded())
    except Refusal as refusal:
        return refusal
    return None


def _settle(seat: Seat, card: GroupPurchase, dice: Dice) -> Ruling:
    agreed = fingerprint((card.spec.score, card.spec.licence))
    if _listing(seat, card.spec) not in (card.listing, agreed):
        raise Refusal(
            f"The listing of {card.spec.name} has changed. Cancel this purchase, and open another."
        )
    group.require_members(seat.table, card.members)
    table = seat.table
    for who in card.members:
        table = table.edit(who, boost=None)
    return group.group_purchase(table, dice, card.members, card.spec)


def cancel_group(turn: Turn, card_id: str) -> None:
    turn.close(_hosted(turn, card_id), f"Cancelled by {person_reference(turn.person)}")


def _listing(seat: Seat, spec: Spec) -> str:
    listed = seat.catalogue.find(spec.name, secrets=False)
    return fingerprint(listed and (listed.score, listed.licence))


def _group(seat: Seat, card_id: str) -> GroupPurchase:
    card = open_card(seat, card_id)
    if not isinstance(card, GroupPurchase):
        raise Refusal("That card is not a group purchase.")
    return card


def _hosted(seat: Seat, card_id: str) -> GroupPurchase:
    card = _group(seat, card_id)
    if card.opener != seat.person and not seat.is_gm:
        raise Refusal(
            f"Only {person_reference(card.opener)}, who opened this purchase, or a GM can do that."
        )
    return card


def _admit(turn: Turn, card: GroupPurchase, who: int) -> GroupPurchase:
    if who in card.members:
        raise Refusal(f"{turn.table[who]} is already in this purchase.")
    if len(card.members) >= limits.GROUP_MEMBERS:
        raise Refusal(f"A group purchase has at most {limits.GROUP_MEMBERS} members.")
    group.require_members(turn.table, (*card.members, who))
    waits.require_free_to_buy(turn.table, who, card.spec)
    return _with_members(card, (*card.members, who))


def _with_members(card: GroupPurchase, members: tuple[int, ...]) -> GroupPurchase:
    return replace(card, members=members, version=card.version + 1)
