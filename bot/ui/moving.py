"""Taking a campaign out, bringing one in, and deleting one."""

import asyncio

import discord

from bot.actions import importing
from bot.actions.campaigns import require_channel_manager
from bot.actions.exporting import export
from bot.actions.turn import intend
from bot.ui.host import Interaction, caller_of
from bot.ui.play import carry_out, seat_of
from bot.ui.replies import defer
from bot.ui.uploads import send_parts

ABOUT_EXPORT = (
    "This file is the whole campaign, hidden items included. /campaign import opens it anywhere."
)


async def send_export(interaction: Interaction) -> None:
    seat = await seat_of(interaction)
    seat.require_gm(or_server_manager=True)
    await defer(interaction, private=True)
    await send_parts(
        interaction, export(seat, interaction.filesize_limit), ABOUT_EXPORT, private=True
    )


async def import_export(interaction: Interaction, file: discord.Attachment) -> None:
    caller = caller_of(interaction)
    interaction.client.desk.require_vacant(caller)
    require_channel_manager(caller)
    importing.require_small(file.size)
    await defer(interaction, private=True)
    old = await asyncio.to_thread(importing.read_export, await file.read())
    await carry_out(interaction, intend(importing.import_campaign, old=old), founding=True)
