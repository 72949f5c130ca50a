"""Deleting a character, with the open cards that depend on it."""

from collections.abc import Iterator, Mapping, Set

from bot.catalogue.piles import piles
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model.cards import Card, GroupPurchase
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.outcome import RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import (
    listed,
    person_reference,
    plural,
    times,
)
from bot.rules import roster
from bot.rules.buying import economies

MAX_ITEMS_NAMED = 10


@action
def delete(ctx: ActionContext, character: str) -> RuleResult:
    if not ctx.is_gm:
        raise Refusal(
            "Only a GM can delete a character. To take your own out of play, use /character retire."
        )
    sheet = ctx.find_character(character, retired=True)
    ctx.acting = sheet.id
    ctx.pin(character=str(sheet))
    cards = cards_without(ctx.campaign.cards, {sheet.id})
    closing = len(ctx.campaign.cards) - len(cards)
    ctx.confirm(
        "Delete {who}{player}?\nIt holds {held}.\n/gm undo can bring it back. To keep the sheet, "
        "use /character retire instead.\n{cards}",
        who=sheet,
        player=f", played by {person_reference(sheet.owner)}" if sheet.owner else "",
        held=listed(_possessions(ctx.state, sheet)) or "nothing",
        cards=f"This also closes {plural(closing, 'open card')}, for good." if closing else "",
    )
    ctx.campaign = replace(ctx.campaign, cards=cards)
    return roster.delete(ctx.state, sheet.id)


def _possessions(state: GameState, sheet: Character) -> Iterator[str]:
    for name, stat in economies.measures_of_wealth(state.rules).items():
        if amount := sheet[name]:
            yield stat.labelled(amount) if stat.resource else f"{stat.label} {stat.figure(amount)}"
    held = piles(sheet)
    yield from (times(pile.quantity, pile.item.label) for pile in held[:MAX_ITEMS_NAMED])
    counts = {
        "other item": sum(pile.quantity for pile in held[MAX_ITEMS_NAMED:]),
        "licence": len(sheet.licences),
        "order": len(sheet.orders),
        "investment": len(sheet.investments),
    }
    yield from (plural(number, noun) for noun, number in counts.items() if number)


def cards_without(cards: Mapping[str, Card], leaving: Set[int]) -> dict[str, Card]:
    """The open cards that outlast these characters. A group purchase needs only its opener's."""
    kept: dict[str, Card] = {}
    for key, card in cards.items():
        if not isinstance(card, GroupPurchase):
            if leaving.isdisjoint((card.character, card.need.character)):
                kept[key] = card
        elif leaving.isdisjoint(card.members):
            kept[key] = card
        elif card.members[0] not in leaving:
            kept[key] = card.with_members(who for who in card.members if who not in leaving)
    return kept
