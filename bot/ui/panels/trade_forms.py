"""The forms in which a trade is mended or countered."""

from bot.actions.cards import trades
from bot.engine.read_context import ReadContext
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import reading
from bot.ui.core.forms import Field
from bot.ui.core.list_form import list_form, open_list_form
from bot.ui.core.routes import on

_SIDES = [
    Field("offer", "You give", "Items and amounts, parted by commas", required=True, long=True),
    Field("want", "You get", required=True, long=True),
]


def _require_a_character(ctx: ReadContext) -> None:
    if not (ctx.is_gm or any(map(ctx.plays, ctx.all_characters()))):
        ctx.character(None)


OFFERING = list_form(trades.trade, "Offer a trade", _SIDES, _require_a_character)
COUNTERING = list_form(trades.counter_offer, "Counter-offer", _SIDES, _require_a_character)


@on("counter")
async def _ask_for_counter_offer(interaction: Interaction, card_id: str) -> None:
    async with reading(interaction) as ctx:
        draft = trades.counter_draft(ctx, card_id)
    await open_list_form(interaction, COUNTERING.name, {"card_id": card_id, **draft})
