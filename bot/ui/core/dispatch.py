"""From an interaction to an action and back: what every acting command and button calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.actions.remedies import for_read_refusal
from bot.engine.action_context import Action, ActionCall, P, action_call
from bot.engine.commit import ActionResult
from bot.engine.read_context import ReadContext
from bot.model.refusals import Refusal
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.deleted_channels import hide_deleted
from bot.ui.core.errors import handle_errors
from bot.ui.core.replies import UNREACHABLE, defer
from bot.ui.flows.announce import announce


async def run_action(
    interaction: Interaction, action: Action[P], /, *args: P.args, **options: P.kwargs
) -> None:
    await handle_errors(
        interaction,
        lambda: perform_and_announce(interaction, action_call(action, *args, **options)),
    )


async def perform_and_announce(
    interaction: Interaction, call: ActionCall, *, founding: bool = False
) -> ActionResult:
    async def hold_on() -> None:
        if not interaction.response.is_done():
            with suppress(*UNREACHABLE):
                await defer(interaction, private=False)

    runner = interaction.client.runner
    perform = runner.found if founding else runner.perform
    done = await perform(caller_of(interaction), call, hold_on)
    await announce(interaction, done)
    return done


async def read_context(interaction: Interaction) -> ReadContext:
    return await interaction.client.runner.read_context(caller_of(interaction))


@asynccontextmanager
async def reading(interaction: Interaction) -> AsyncIterator[ReadContext]:
    """A seat without deleted channels or roles, whose refusals have their names filled in."""
    ctx = await read_context(interaction)
    ctx.campaign = hide_deleted(interaction, ctx.campaign)
    try:
        yield ctx
    except Refusal as refusal:
        refusal.remedies = for_read_refusal(refusal)
        refusal.message = ctx.campaign.resolve_references(refusal.message)
        raise
