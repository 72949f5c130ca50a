"""What the controls on a haul's card do."""

from functools import partial

from bot.actions.hauls import claims
from bot.engine.action_context import Action, ActionCall
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import reading
from bot.ui.core.forms import Field, show_form, submitted
from bot.ui.core.replies import redraw, reply
from bot.ui.core.routes import on
from bot.ui.flows.card_controls import press_card
from bot.ui.render.any_card import as_private_copy, haul_card_id
from bot.ui.render.controls import control_id
from bot.ui.render.hauls import haul_post


async def _press(
    action: Action[...], interaction: Interaction, campaign_id: str, haul: str, **options: str
) -> None:
    call = ActionCall(action, {"campaign_id": int(campaign_id), "haul": int(haul), **options})
    await press_card(interaction, call, haul_card_id(int(haul)))


on("haul_split")(partial(_press, claims.split_haul))
on("haul_stash")(partial(_press, claims.stash_haul))
on("haul_sell")(partial(_press, claims.sell_haul))
on("haul_leave")(partial(_press, claims.leave_haul))


@on("haul_claim")
async def _claim(interaction: Interaction, campaign_id: str, haul: str, key: str) -> None:
    await _press(claims.claim_from_haul, interaction, campaign_id, haul, key=key)


@on("haul_several")
async def _ask_how_many(interaction: Interaction, campaign_id: str, haul: str, key: str) -> None:
    async with reading(interaction) as ctx:
        claims.enter_haul(ctx, int(campaign_id), int(haul))
        claims.claimant(ctx)
        pile = claims.pile_in(ctx, int(haul), key)
    field = Field("quantity", "How many?", text=str(pile.quantity), required=True)
    await show_form(
        interaction, pile.typed_name, control_id("haul_count", campaign_id, haul, key), [field]
    )


@on("haul_count")
async def _claim_several(interaction: Interaction, campaign_id: str, haul: str, key: str) -> None:
    typed = submitted(interaction)
    await _press(claims.claim_from_haul, interaction, campaign_id, haul, key=key, **typed)


@on("haul_open")
@on("haul_page")
async def _show(interaction: Interaction, campaign_id: str, haul: str, page: str = "") -> None:
    """A private copy, so that one person's paging does not move everyone's card."""
    async with reading(interaction) as ctx:
        claims.enter_haul(ctx, int(campaign_id), int(haul))
    whole = haul_post(ctx.campaign, int(haul), int(page or 0))
    post = as_private_copy(ctx, haul_card_id(int(haul)), whole)
    if page and interaction.message and interaction.message.flags.ephemeral:
        await redraw(interaction, post)
    else:
        await reply(interaction, post, private=True)
