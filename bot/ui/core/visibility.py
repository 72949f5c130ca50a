"""Telling a GM when the bot cannot view the channel that they play in."""

from contextlib import suppress

import discord

from bot.model.refusals import Refusal
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.refusals import send_refusal

_CONSEQUENCE = (
    "Commands still work, but it cannot update older cards and receipts, or post a receipt whose "
    "reply failed."
)
HIDDEN = (
    f"The bot cannot view this channel. {_CONSEQUENCE} Give it View Channel, Send Messages and "
    "Embed Links here."
)
NOT_A_MEMBER = (
    f"This server has the bot's commands, but not the bot. {_CONSEQUENCE} Add it with the invite "
    "link from whoever hosts it."
)


async def warn_gm_if_hidden(interaction: Interaction) -> None:
    """Call it after answering. Each channel is warned at most once a day."""
    bot, channel_id = interaction.client, interaction.channel_id
    if (
        interaction.app_permissions.view_channel
        or channel_id in bot.warned_channels
        or interaction.response.type in (None, discord.InteractionResponseType.modal)
    ):
        return
    with suppress(Refusal):  # there is no campaign here
        caller = caller_of(interaction)
        if (await bot.runner.read_context(caller)).is_gm:
            bot.warned_channels[channel_id] = True
            problem = HIDDEN if bot.get_guild(caller.guild_id) else NOT_A_MEMBER
            await send_refusal(interaction, Refusal(problem))
