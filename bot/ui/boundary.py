"""The one error boundary: every command, button and form gets a true answer."""

import logging
from collections.abc import Awaitable, Callable

from bot.model.refusals import Refusal
from bot.store.writer import AlreadyRecorded
from bot.ui.host import Interaction
from bot.ui.refusals import tell
from bot.ui.replies import UNREACHABLE

log = logging.getLogger(__name__)

BUG = (
    "Something went wrong inside the bot, and it has been logged. /history shows whether "
    "anything was recorded."
)


async def guarded(interaction: Interaction, work: Callable[[], Awaitable[object]]) -> None:
    handled = interaction.client.handled
    if handled.get(interaction.id):
        return
    handled.put(interaction.id, True)
    try:
        with interaction.client.door.admit(interaction.user.id):
            await work()
    except AlreadyRecorded:
        log.info("Interaction %s was delivered again, and ignored", interaction.id)
    except Refusal as refusal:
        await tell(interaction, refusal)
    except UNREACHABLE as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, type(error).__name__)
        await tell(interaction, Refusal("Discord did not take the answer. Try again."))
    except Exception as error:
        await report_bug(interaction, error)


async def report_bug(interaction: Interaction, error: Exception) -> None:
    log.error("Interaction %s failed", interaction.id, exc_info=error)
    await tell(interaction, Refusal(BUG))
