"""What the controls on receipts and refusals do."""

from collections.abc import Callable, Mapping

from bot.actions.characters import creation
from bot.actions.economies import goods, tier_sales
from bot.actions.gm import passing_time
from bot.engine.action_context import Action, ActionCall
from bot.engine.calls import decode_call
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import perform_and_announce, reading
from bot.ui.core.forms import Field, show_form, submitted
from bot.ui.core.paging import run_call
from bot.ui.core.replies import retire_controls
from bot.ui.core.routes import on
from bot.ui.render.controls import control_id


def _button(
    verb: str,
    action: Action[...],
    fixed: Mapping[str, object] = {},
    *,
    once: bool = False,
    **types: Callable[[str], object],
) -> None:
    """A control whose arguments are the action's options. `once` removes it after a press."""

    @on(verb)
    async def press(interaction: Interaction, *arguments: str) -> None:
        typed = zip(types.items(), arguments, strict=True)
        options = {name: read(text) for (name, read), text in typed}
        await perform_and_announce(interaction, ActionCall(action, {**fixed, **options}))
        if once:
            await retire_controls(interaction)


_button("boost", goods.boost, once=True, who=int, stamp=str, halves=int)
_button("sale_roll", tier_sales.roll_sale, {"until_paid": False}, once=True, who=int, stamp=str)
_button("sale_until", tier_sales.roll_sale, {"until_paid": True}, once=True, who=int, stamp=str)
_button("sale_quit", tier_sales.quit_sale, once=True, who=int, stamp=str)
_button("join", creation.join)
_button("advance", passing_time.advance_to, once=True, campaign_id=int, hour=int)
_button(
    "advance_for",
    passing_time.advance_for,
    once=True,
    campaign_id=int,
    hour=int,
    who=int,
    place=int,
)


@on("sale_more")
async def _ask_what_to_offer(interaction: Interaction, who: str, stamp: str) -> None:
    async with reading(interaction) as ctx:
        names = tier_sales.could_offer(ctx, int(who), stamp)
    fields = [
        # A menu holds 25, so a fuller pack has to be typed from.
        Field("item", "Tier 0 item", choices=names if len(names) <= 25 else (), required=True),
        Field("quantity", "Quantity", "Leave it empty to offer them all"),
    ]
    await show_form(interaction, "Offer more", control_id("sale_offer", who, stamp), fields)


@on("sale_offer")
async def _offer(interaction: Interaction, who: str, stamp: str) -> None:
    await perform_and_announce(
        interaction,
        ActionCall(
            tier_sales.offer_more, {"who": int(who), "stamp": stamp, **submitted(interaction)}
        ),
    )
    await retire_controls(interaction)


@on("remedy")
async def _remedy(interaction: Interaction, token: str, index: str) -> None:
    pending, user_id = interaction.client.runner.store.pending, interaction.user.id
    async with pending.use(user_id, token) as body:
        await run_call(interaction, decode_call(body, int(index)))
