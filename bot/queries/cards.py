"""Open cards, as one reader stands towards them."""

from bot.actions.cards.answers import waits_on
from bot.engine.read_context import ReadContext
from bot.model.cards import Card, GroupPurchase
from bot.model.frozen import Frozen


class OpenCard(Frozen):
    card: Card
    is_readers: bool  # the reader opened it
    waits_on_reader: bool
    is_open_to_reader: bool = False  # another's, which anyone in this place may take part in


def open_cards(ctx: ReadContext) -> list[OpenCard]:
    return [
        OpenCard(card, card.opener == ctx.person, waits_on(ctx, card), _is_open_to(ctx, card))
        for card in ctx.campaign.cards.values()
    ]


def _is_open_to(ctx: ReadContext, card: Card) -> bool:
    is_open = isinstance(card, GroupPurchase) or card.need.is_open
    return is_open and card.place == ctx.state.here and card.opener != ctx.person
