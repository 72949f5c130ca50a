"""From an interaction to an action and back: what every acting command and button calls."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Concatenate

from bot.engine.action_context import Action, ActionCall, P, action_call
from bot.engine.calls import Call, FlowCall
from bot.engine.commit import ActionResult
from bot.engine.read_context import ReadContext
from bot.engine.remedies import choices, explain
from bot.model.refusals import NeedsChoice, Refusal
from bot.store.writer import Unavailable
from bot.ui.core.announce import announce, keep_settlement
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.deleted_channels import hide_deleted
from bot.ui.core.errors import handle_errors
from bot.ui.core.private_options import has_private_options
from bot.ui.core.refusals import SAVED, send_refusal
from bot.ui.core.replies import UNREACHABLE, defer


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
    done = await perform(interaction, call, founding=founding)
    await announce_saved(interaction, done)
    return done


async def perform(
    interaction: Interaction, call: ActionCall, *, founding: bool = False
) -> ActionResult:
    async def defer_publicly() -> None:
        if not interaction.response.is_done():
            with suppress(*UNREACHABLE):
                await defer(interaction, private=has_private_options(interaction))

    runner, keep = interaction.client.runner, partial(keep_settlement, interaction)
    run = runner.create_campaign if founding else partial(runner.perform, when_settled=keep)
    return await run(caller_of(interaction), call, defer_publicly)


async def announce_saved(interaction: Interaction, done: ActionResult) -> None:
    """From here on, a database that goes away must not make the action seem refused."""
    interaction.extras[SAVED] = True
    try:
        await announce(interaction, done)
    except Unavailable as failure:
        await send_refusal(interaction, failure)


async def read_context(interaction: Interaction) -> ReadContext:
    return await interaction.client.runner.read_context(caller_of(interaction))


@asynccontextmanager
async def reading(interaction: Interaction, call: Call | None = None) -> AsyncIterator[ReadContext]:
    """The campaign without deleted channels or roles. A near miss offers to repeat `call`."""
    ctx = await read_context(interaction)
    ctx.campaign = hide_deleted(interaction, ctx.campaign)
    try:
        yield ctx
    except Refusal as refusal:
        explain(refusal, ctx, call)
        raise


async def run_flow(
    interaction: Interaction,
    flow: Callable[Concatenate[Interaction, P], Awaitable[None]],
    /,
    *args: P.args,
    **options: P.kwargs,
) -> None:
    """For a command that takes a name and answers in its own way. Pass options by keyword."""
    await handle_errors(interaction, lambda: start_flow(interaction, FlowCall(flow, options)))


async def start_flow(interaction: Interaction, call: FlowCall) -> None:
    try:
        await call.flow(interaction, **call.options)
    except NeedsChoice as refusal:
        refusal.remedies = refusal.remedies or choices(refusal, call)
        raise
