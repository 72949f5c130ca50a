"""Opening, joining and confirming a group purchase."""

from bot.actions.economies.pricing import listed_or_blank, priced
from bot.engine.action_context import ActionContext, new_card_id
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.model import limits
from bot.model.cards import GroupPurchase
from bot.model.frozen import fingerprint, replace
from bot.model.items import ItemDefinition
from bot.model.outcome import Dice, RuleResult
from bot.model.refusals import Refusal, within
from bot.model.text import person_reference, text_reference
from bot.rules.games.score import group, wealth_die
from bot.rules.odds.enumeration import loaded
from bot.rules.time import waits


@action(rule_set="score", resumable=True)
def grouppurchase(
    ctx: ActionContext,
    item: str,
    score: int | None = None,
    credits: int | None = None,
    character: str | None = None,
    unlisted: bool = False,
) -> GroupPurchase:
    ctx.state.require_market()
    only_hosting = ctx.is_gm and character is None and not ctx.active_character()
    members = () if only_hosting else (ctx.actor(character),)
    if score is not None and credits is not None:
        raise Refusal("Name a score or a price in credits, not both.")
    named = score if credits is None else wealth_die.score_for(credits)
    definition = listed_or_blank(ctx, item, unlisted)
    wanted = {"opener": person_reference(ctx.person), "item": definition.name}
    if named is None:
        definition = priced(
            ctx, definition, "score", "{opener} wants a group purchase of {item}.", **wanted
        ).definition
    elif named != definition.score:
        usual = f" (it is listed at {definition.score})" if definition.score else ""
        definition = replace(
            definition, score=within("The score", named, 1, max(wealth_die.WEALTH_LEVELS))
        )
        ctx.ask_gm(
            "{opener} wants a group purchase of {item} at score {score}{usual}.",
            score=named,
            usual=usual,
            **wanted,
        )
    group.require_members(ctx.state, members)
    if ctx.state.rules.buying == "shops":
        ctx.ask_gm("{opener} wants a group purchase of {item}, outside the shops.", **wanted)
    group.require_lawful(ctx.state, members, definition)
    return GroupPurchase(new_card_id(), ctx.person, definition, _listing(ctx, definition), members)


@action
def join_group(ctx: ActionContext, card_id: str) -> GroupPurchase:
    card = _group(ctx, card_id)
    borrowed = next((each for each in ctx.all_characters() if each.borrower == ctx.person), None)
    return _admit(ctx, card, (ctx.active_character() or borrowed or ctx.character(None)).id)


@action
def add_to_group(ctx: ActionContext, card_id: str, character: str) -> GroupPurchase:
    ctx.require_gm()
    return _admit(ctx, _group(ctx, card_id), ctx.find_character(character).id)


@action
def leave_group(ctx: ActionContext, card_id: str) -> GroupPurchase:
    card = _group(ctx, card_id)
    sheets = ctx.state.characters
    mine = [who for who in card.members if who in sheets and ctx.plays(sheets[who])]
    if not mine:
        raise Refusal("You have no character in this purchase. Press Join to take part.")
    if card.opener == ctx.person:
        raise Refusal(
            "You opened this purchase, so you cannot leave it. Press Cancel to call it off."
        )
    return card.with_members(who for who in card.members if who not in mine)


def removable(ctx: ReadContext, card_id: str) -> list[int]:
    """The members that the opener or a GM can take out."""
    card = _group_to_manage(ctx, card_id)
    if found := guests(ctx, card):
        return found
    raise Refusal("Nobody else has joined this purchase. Press Cancel to call it off.")


def guests(ctx: ReadContext, card: GroupPurchase) -> list[int]:
    """All the members but the opener's own character, whose licence the purchase uses."""
    first = ctx.state.characters.get(card.members[0]) if card.members else None
    is_openers = first and not first.retired and first.is_played_by(card.opener)
    return list(card.members[bool(is_openers) :])


@action
def remove_from_group(ctx: ActionContext, card_id: str, who: int) -> GroupPurchase:
    if who not in removable(ctx, card_id):
        raise Refusal(
            f"{text_reference(who)} is no longer in this purchase. Its card shows who is."
        )
    card = _group(ctx, card_id)
    return card.with_members(member for member in card.members if member != who)


@action
def confirm_group(ctx: ActionContext, card_id: str, version: int) -> RuleResult:
    card = _group_to_manage(ctx, card_id)
    if card.version != version:
        raise Refusal(
            "Someone joined or left since this card was drawn. Check it, and confirm again."
        )
    result = _settle(ctx, card, ctx.dice)
    ctx.close_card(card, f"Confirmed by {person_reference(ctx.person)}")
    return result


def obstacle(ctx: ReadContext, card: GroupPurchase) -> Refusal | None:
    """Why confirming would be refused now, if it would."""
    try:
        _settle(ctx, card, loaded())
    except Refusal as refusal:
        return refusal
    return None


def _settle(ctx: ReadContext, card: GroupPurchase, dice: Dice) -> RuleResult:
    agreed = fingerprint((card.definition.score, card.definition.licence))
    if _listing(ctx, card.definition) not in (card.listing, agreed):
        raise Refusal(
            f"The listing of {card.definition.name} has changed. Cancel this purchase, and open "
            "another."
        )
    state = ctx.state.at(card.place)
    group.require_members(state, card.members)
    for who in card.members:
        state = state.edit(who, boost=None)
    return group.group_purchase(state, dice, card.members, card.definition)


@action
def cancel_group(ctx: ActionContext, card_id: str) -> None:
    ctx.close_card(_group_to_manage(ctx, card_id), f"Cancelled by {person_reference(ctx.person)}")


def _listing(ctx: ReadContext, definition: ItemDefinition) -> str:
    listed = ctx.catalogue.find(definition.name, secrets=False)
    return fingerprint(listed and (listed.score, listed.licence))


def _group(ctx: ReadContext, card_id: str) -> GroupPurchase:
    card = ctx.open_card(card_id)
    if not isinstance(card, GroupPurchase):
        raise Refusal("That card is not a group purchase.")
    ctx.enter(card.place)
    return card


def _group_to_manage(ctx: ReadContext, card_id: str) -> GroupPurchase:
    card = _group(ctx, card_id)
    if card.opener != ctx.person and not ctx.is_gm:
        raise Refusal(
            f"Only {person_reference(card.opener)}, who opened this purchase, or a GM can do that."
        )
    return card


def _admit(ctx: ActionContext, card: GroupPurchase, who: int) -> GroupPurchase:
    if who in card.members:
        raise Refusal(f"{ctx.state[who]} is already in this purchase.")
    if len(card.members) >= limits.MAX_GROUP_MEMBERS:
        raise Refusal(
            f"A group purchase has at most {limits.MAX_GROUP_MEMBERS} members. Open another with "
            "/grouppurchase."
        )
    group.require_members(ctx.state, (*card.members, who))
    waits.require_free_to_buy(ctx.state, who, card.definition)
    return card.with_members((*card.members, who))
