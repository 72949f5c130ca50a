"""How an open card stands now, which may not be how it stood when it was posted."""

from bot.actions.cards.answers import current_need, on_black_market
from bot.actions.economies import group_purchases
from bot.engine.dry_run import dry_run_request
from bot.engine.read_context import ReadContext
from bot.ledger.entries import Entry
from bot.model.campaign import Campaign
from bot.model.cards import Card, GroupPurchase, Request
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.model.state import GameState
from bot.rules.games.value.licences import KINDS, LicenceTerms


class CardStatus(Frozen):
    card: Card  # with its terms as they stand
    obstacle: str = ""  # why a yes would be refused
    black_market: LicenceTerms | None = None  # where that is a way round the obstacle
    has_guests: bool = False  # a group purchase has members that can be removed
    listing: ItemDefinition | None = None  # of an item to be priced, if the catalogue has it


def card_status(ctx: ReadContext, card: Card) -> CardStatus:
    if isinstance(card, GroupPurchase):
        refusal = group_purchases.obstacle(ctx, card)
        has_guests = bool(group_purchases.guests(ctx, card))
        return CardStatus(card, refusal.message if refusal else "", has_guests=has_guests)
    trial = dry_run_request(ctx, card)
    if trial.refusal:
        return CardStatus(card, trial.refusal.message, _black_market(ctx, card))
    listing = ctx.catalogue.find(card.need.item, secrets=False) if card.need.item else None
    return CardStatus(replace(card, need=current_need(card, trial)), listing=listing)


def affected(campaign: Campaign, entry: Entry) -> list[str]:
    """The open cards about a sheet that it changed, or all if it changed anything else."""
    touched = {change.character for change in entry.changes} if campaign.cards else set()
    return [key for key, card in campaign.cards.items() if touched & _about(campaign.state, card)]


def _about(state: GameState, card: Card) -> set[int | None]:
    stash = state.at(card.place).stash.id
    if isinstance(card, GroupPurchase):
        return {None, stash, *card.members}
    asked = (need.character for need in (card.need, *card.granted))
    return {None, stash, card.character, *asked}


def _black_market(ctx: ReadContext, request: Request) -> LicenceTerms | None:
    unlawful, kind = on_black_market(request), request.quote and request.quote.definition.licence
    return KINDS[kind] if unlawful and kind and not dry_run_request(ctx, unlawful).refusal else None
