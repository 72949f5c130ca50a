"""Drawing a card by its id, whether it is stored as one or follows from the game state."""

from bot.actions.cards.status import card_status
from bot.engine.read_context import ReadContext
from bot.ui.render.cards import card_post
from bot.ui.render.hauls import haul_post
from bot.ui.render.messages import OutgoingMessage

_HAUL = "haul-"


def haul_card_id(haul: int) -> str:
    return f"{_HAUL}{haul}"


def card_exists(ctx: ReadContext, card_id: str) -> bool:
    return card_id in ctx.campaign.cards or _haul_of(card_id) in ctx.state.hauls


def draw_card(ctx: ReadContext, card_id: str) -> OutgoingMessage:
    if (haul := _haul_of(card_id)) is not None:
        return haul_post(ctx.campaign, haul)
    return card_post(ctx.campaign, card_status(ctx, ctx.campaign.cards[card_id]))


def _haul_of(card_id: str) -> int | None:
    return int(card_id.removeprefix(_HAUL)) if card_id.startswith(_HAUL) else None
