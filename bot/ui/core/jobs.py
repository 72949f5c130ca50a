"""Running a command as a long job."""

from contextlib import AbstractAsyncContextManager

from bot.ui.core.base_bot import Interaction
from bot.ui.core.replies import defer

LONG_INTENT_BYTES = 50_000  # only confirming a large catalogue import takes more


def long_job(interaction: Interaction, *, private: bool) -> AbstractAsyncContextManager[None]:
    """Defer, and wait for a turn. Look the campaign up inside, so that no waiting job holds it."""
    user_id = interaction.user.id
    return interaction.client.jobs.slot(
        interaction.guild_id or user_id, user_id, lambda: defer(interaction, private=private)
    )
