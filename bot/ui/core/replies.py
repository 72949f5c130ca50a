"""The one reply path, whatever the kind of interaction and however far it has got."""

import logging
from contextlib import suppress

import aiohttp
import discord

from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.render.messages import OutgoingMessage

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_DEFERRED_PRIVATELY = "deferred privately"


async def defer(interaction: Interaction, *, private: bool) -> None:
    """Fixes who sees the next reply, so call it only once the outcome is known to suit."""
    await interaction.response.defer(ephemeral=private, thinking=True)
    interaction.extras[_DEFERRED_PRIVATELY] = private


async def reply(interaction: Interaction, post: OutgoingMessage, *, private: bool) -> int | None:
    """Returns the id of the message."""
    if not interaction.response.is_done():
        response = await interaction.response.send_message(**post.fields(), ephemeral=private)
        return response.message_id
    deferred_privately = interaction.extras.pop(_DEFERRED_PRIVATELY, None)
    if deferred_privately and not private:
        await interaction.edit_original_response(content="Done.")  # the receipt follows in public
    elif deferred_privately is not None:
        return (await interaction.edit_original_response(**post.fields(editing=True))).id
    return (await interaction.followup.send(**post.fields(), ephemeral=private, wait=True)).id


async def redraw(interaction: Interaction, post: OutgoingMessage) -> None:
    """Replace the message whose control was pressed."""
    if interaction.response.is_done():
        await reply(interaction, post, private=interaction.extras.get(_DEFERRED_PRIVATELY, False))
    else:
        await interaction.response.edit_message(**post.fields(editing=True))


async def edit_message(
    bot: BaseBot, channel_id: int, message_id: int, post: OutgoingMessage
) -> bool:
    """Replace an earlier public message. False if it is gone or out of reach."""
    message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
    try:
        await message.edit(**post.fields(editing=True))
    except UNREACHABLE as error:
        if not isinstance(error, discord.Forbidden | discord.NotFound):
            log.warning("Could not edit message %s: %s", message_id, type(error).__name__)
        return False
    return True


def can_edit(interaction: Interaction) -> bool:
    """Whether the pressed message can be edited other than by the answer to the press."""
    message = interaction.message
    return bool(
        message and not message.flags.ephemeral and interaction.app_permissions.view_channel
    )


async def retire_controls(interaction: Interaction, embed: discord.Embed | None = None) -> None:
    """Tidy the pressed message. Failing is harmless, as a stale control only earns a refusal."""
    message = interaction.message
    if message and can_edit(interaction):
        with suppress(discord.HTTPException):
            await (message.edit(embed=embed, view=None) if embed else message.edit(view=None))
