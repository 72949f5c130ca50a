"""The one error boundary: every command, button and form gets a true answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.model.refusals import Refusal
from bot.store.writer import AlreadyRecorded
from bot.ui.core.announce import announce_settlement
from bot.ui.core.base_bot import Interaction
from bot.ui.core.clock import MAX_AGE_SECONDS
from bot.ui.core.refusals import send_refusal
from bot.ui.core.replies import UNREACHABLE
from bot.ui.core.visibility import warn_gm_if_hidden

log = logging.getLogger(__name__)

BUG = (
    "Something went wrong inside the bot, and it has been logged. /history shows whether "
    "anything was recorded."
)
LATE = "That reached the bot late, so nothing was changed. Try again."


async def handle_errors(interaction: Interaction, work: Callable[[], Awaitable[object]]) -> None:
    bot = interaction.client
    if interaction.id in bot.handled:
        return
    bot.handled[interaction.id] = True
    if bot.clock.age_of(interaction.created_at.timestamp()) > MAX_AGE_SECONDS:
        await _refuse_as_late(interaction)
        return
    try:
        with bot.rate_limiter.admit(interaction.user.id):
            await work()
            await warn_gm_if_hidden(interaction)
    except AlreadyRecorded:
        log.info("Interaction %s was delivered again, and ignored", interaction.id)
    except Refusal as refusal:
        await send_refusal(interaction, refusal)
    except UNREACHABLE as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, type(error).__name__)
        await send_refusal(interaction, Refusal("Discord did not take the answer. Try again."))
    except Exception as error:
        await report_bug(interaction, error)
    with suppress(Refusal):  # the database has gone away, and the caller has had their answer
        await announce_settlement(interaction)


async def _refuse_as_late(interaction: Interaction) -> None:
    """Its sender has been shown that it failed, and has probably sent it again."""
    log.info("Interaction %s came too late to answer, and was ignored", interaction.id)
    await send_refusal(interaction, Refusal(LATE))
    if interaction.response.is_done():  # Discord took that, so it was the clock that was wrong
        interaction.client.clock.reset()


async def report_bug(interaction: Interaction, error: Exception) -> None:
    log.error("Interaction %s failed", interaction.id, exc_info=error)
    await send_refusal(interaction, Refusal(BUG))
