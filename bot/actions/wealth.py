"""Wealth rolls and group purchases."""

from typing import Literal

from bot.actions.cards import open_card
from bot.actions.pricing import listed_or_blank, priced
from bot.actions.turn import Turn, new_card_id, resumable
from bot.model import limits
from bot.model.cards import GroupPurchase
from bot.model.frozen import fingerprint, replace
from bot.model.items import Spec
from bot.model.outcome import Ruling
from bot.model.refusals import Refusal, within
from bot.model.text import person_reference
from bot.rules.score import group, wealth_die
from bot.rules.score.wealth_die import Call


@resumable
def wealthroll(
    turn: Turn,
    event: Literal["gain", "spend", "start"],
    call: Call = "heads",
    character: str | None = None,
) -> Ruling:
    turn.table.rules.require("score")
    who = turn.actor(character)
    if event == "start":
        return wealth_die.starting_roll(turn.table, turn.dice, who)
    if event == "gain":
        turn.ask_gm_if_strict(f"{turn.table[who]} wants to make a gain roll.")
    return wealth_die.wealth_roll(turn.table, turn.dice, who, event, call)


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
    terms = f"{person_reference(turn.person)} wants a group purchase of {spec.name}"
    if named is None:
        spec = priced(turn, spec, "score", f"{terms}.").spec
    elif named != spec.score:
        usual = f" (it is listed at {spec.score})" if spec.score else ""
        spec = replace(spec, score=within("The score", named, 1, max(wealth_die.LADDER)))
        turn.ask_gm(f"{terms} at score {named}{usual}.")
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


def confirm_group(turn: Turn, card_id: str, version: int) -> Ruling:
    card = _hosted(turn, card_id)
    if card.version != version:
        raise Refusal(
            "Someone joined or left since this card was drawn. Check it, or find it in /party, "
            "and confirm again."
        )
    if _listing(turn, card.spec) not in (
        card.listing,
        fingerprint((card.spec.score, card.spec.licence)),
    ):
        raise Refusal(
            f"The listing of {card.spec.name} has changed. Cancel this purchase, and open another."
        )
    group.require_members(turn.table, card.members)
    table = turn.table
    for who in card.members:
        table = table.edit(who, boost=None)
    turn.close(card, f"Confirmed by {person_reference(turn.person)}")
    return group.group_purchase(table, turn.dice, card.members, card.spec)


def cancel_group(turn: Turn, card_id: str) -> None:
    turn.close(_hosted(turn, card_id), f"Cancelled by {person_reference(turn.person)}")


def _listing(turn: Turn, spec: Spec) -> str:
    listed = turn.catalogue.find(spec.name, secrets=False)
    return fingerprint(listed and (listed.score, listed.licence))


def _group(turn: Turn, card_id: str) -> GroupPurchase:
    card = open_card(turn, card_id)
    if not isinstance(card, GroupPurchase):
        raise Refusal("That card is not a group purchase.")
    return card


def _hosted(turn: Turn, card_id: str) -> GroupPurchase:
    card = _group(turn, card_id)
    if card.opener != turn.person and not turn.is_gm:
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
    return _with_members(card, (*card.members, who))


def _with_members(card: GroupPurchase, members: tuple[int, ...]) -> GroupPurchase:
    return replace(card, members=members, version=card.version + 1)
