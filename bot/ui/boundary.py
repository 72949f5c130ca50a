"""The one error boundary: every command, button and form gets a true answer."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import aiohttp
import discord

from bot.actions.remedies import Remedy
from bot.model.refusals import NoCampaign, Refusal
from bot.store.writer import AlreadyRecorded
from bot.ui import setup
from bot.ui.escaping import escape
from bot.ui.host import Interaction
from bot.ui.posts import WAITING, Button, Post, fitted, primary, secondary
from bot.ui.replies import reply

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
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


async def tell(interaction: Interaction, refusal: Refusal) -> None:
    post = setup.offer() if isinstance(refusal, NoCampaign) else refusal_post(interaction, refusal)
    with suppress(*UNREACHABLE):
        await reply(interaction, post, private=True)


def refusal_post(interaction: Interaction, refusal: Refusal) -> Post:
    shown, files = fitted(None, escape(refusal.message).splitlines(), WAITING, "details.txt")
    return Post(shown, remedy_buttons(interaction, refusal.remedies), files=files)


def remedy_buttons(interaction: Interaction, remedies: Sequence[Remedy]) -> list[Button]:
    """Pressing any one of them uses them all up."""
    bulky = any("specs" in remedy.intent.options for remedy in remedies)  # a whole imported file
    token = interaction.client.pocket.put(remedies, bulky=bulky) if remedies else ""
    button = primary if len(remedies) == 1 else secondary
    return [button(remedy.label, "remedy", token, index) for index, remedy in enumerate(remedies)]
