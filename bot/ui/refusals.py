"""Showing a refusal, with the buttons that would get round it."""

from collections.abc import Sequence
from contextlib import suppress

from bot.actions.remedies import Remedy
from bot.model.refusals import NoCampaign, Refusal
from bot.ui import setup
from bot.ui.escaping import escape
from bot.ui.host import Interaction
from bot.ui.posts import WAITING, Button, Post, fitted, primary, secondary
from bot.ui.replies import UNREACHABLE, reply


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
