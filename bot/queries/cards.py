"""Open cards, as one reader stands towards them."""

from bot.actions.cards.answers import waits_on
from bot.engine.read_context import ReadContext
from bot.model.cards import Card
from bot.model.frozen import Frozen


class OpenCard(Frozen):
    card: Card
    is_readers: bool  # the reader opened it
    waits_on_reader: bool


def open_cards(ctx: ReadContext) -> list[OpenCard]:
    cards = ctx.campaign.cards.values()
    return [OpenCard(card, card.opener == ctx.person, waits_on(ctx, card)) for card in cards]
