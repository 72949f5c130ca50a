"""Running a command as a long job."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from bot.engine.read_context import ReadContext
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.replies import defer


def long_job(interaction: Interaction, *, private: bool) -> AbstractAsyncContextManager[None]:
    """Defer, and then queue. Load the campaign inside, so that no waiting job holds it."""
    return _slot(interaction, lambda: defer(interaction, private=private))


def long_redraw(interaction: Interaction) -> AbstractAsyncContextManager[None]:
    """The same, for a job that ends by editing the pressed message."""
    return _slot(interaction, interaction.response.defer)


def _slot(
    interaction: Interaction, acknowledge: Callable[[], Awaitable[object]]
) -> AbstractAsyncContextManager[None]:
    async def on_queued() -> None:
        if not interaction.response.is_done():
            await acknowledge()

    user_id = interaction.user.id
    return interaction.client.jobs.slot(interaction.guild_id or user_id, user_id, on_queued)


async def long_job_context(interaction: Interaction) -> ReadContext:
    """The campaign, for use inside `long_job`."""
    ctx = await interaction.client.runner.read_context(caller_of(interaction))
    ctx.is_long_job = True
    return ctx
