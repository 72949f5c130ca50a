"""Showing a refusal, with the buttons that would get round it."""

from collections.abc import Sequence
from contextlib import suppress

from bot.engine.action_context import ActionCall
from bot.engine.calls import encode_calls
from bot.engine.remedies import Remedy
from bot.model.refusals import NoCampaign, Refusal
from bot.store.writer import NotSaved, Unavailable
from bot.ui.core.base_bot import Interaction
from bot.ui.core.links import Link, with_ids
from bot.ui.core.replies import UNREACHABLE, reply
from bot.ui.render import campaign_offer
from bot.ui.render.controls import Button, Menu, primary, secondary
from bot.ui.render.escaping import escape
from bot.ui.render.messages import WAITING, OutgoingMessage, fitted

SAVED = "saved"  # among an interaction's extras, once its action is committed


async def send_refusal(interaction: Interaction, refusal: Refusal) -> None:
    if isinstance(refusal, Unavailable) and interaction.extras.get(SAVED):
        refusal = Refusal(
            "That was saved, but the database went away before all of it could be shown. See "
            "/history, or /party for a card."
        )
    if isinstance(refusal, NoCampaign):
        post = campaign_offer.offer()
    else:
        post = refusal_post(refusal, await remedy_buttons(interaction, refusal.remedies))
    with suppress(*UNREACHABLE):
        await reply(interaction, post, private=True)


def refusal_post(refusal: Refusal, buttons: Sequence[Button | Menu]) -> OutgoingMessage:
    shown, files = fitted(None, escape(refusal.message).splitlines(), WAITING, "details.txt")
    return OutgoingMessage(shown, buttons, files=files)


async def remedy_buttons(
    interaction: Interaction, remedies: Sequence[Remedy]
) -> list[Button | Menu]:
    """An action that goes through uses them all up. There are none while nothing can be saved."""
    if not any(isinstance(remedy.call, ActionCall) for remedy in remedies):
        return await with_ids(interaction, [Link(str(each), each.call) for each in remedies])
    body = encode_calls([remedy.call for remedy in remedies])
    try:
        token = await interaction.client.runner.store.pending.put(interaction.user.id, body)
    except NotSaved:
        return []
    button = primary if len(remedies) == 1 else secondary
    return [button(str(remedy), "remedy", token, index) for index, remedy in enumerate(remedies)]
