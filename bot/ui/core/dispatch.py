"""From an interaction to an action and back: what every acting command and button calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.actions.remedies import for_looking
from bot.engine.action_context import Action, Intent, P, intend
from bot.engine.commit import Done
from bot.engine.read_context import Seat
from bot.model.refusals import Refusal
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.deleted_channels import hide_deleted
from bot.ui.core.errors import guarded
from bot.ui.core.replies import UNREACHABLE, defer
from bot.ui.flows.announce import announce


async def play(
    interaction: Interaction, action: Action[P], /, *args: P.args, **options: P.kwargs
) -> None:
    await guarded(interaction, lambda: carry_out(interaction, intend(action, *args, **options)))


async def carry_out(interaction: Interaction, intent: Intent, *, founding: bool = False) -> Done:
    async def hold_on() -> None:
        if not interaction.response.is_done():
            with suppress(*UNREACHABLE):
                await defer(interaction, private=False)

    desk = interaction.client.desk
    perform = desk.found if founding else desk.perform
    done = await perform(caller_of(interaction), intent, hold_on)
    await announce(interaction, done)
    return done


async def seat_of(interaction: Interaction) -> Seat:
    return await interaction.client.desk.seat(caller_of(interaction))


@asynccontextmanager
async def looking(interaction: Interaction) -> AsyncIterator[Seat]:
    """A seat without deleted channels or roles, whose refusals have their names filled in."""
    seat = await seat_of(interaction)
    seat.campaign = hide_deleted(interaction, seat.campaign)
    try:
        yield seat
    except Refusal as refusal:
        refusal.remedies = for_looking(refusal)
        refusal.message = seat.campaign.spell(refusal.message)
        raise
