"""Taking a campaign out, bringing one in, and deleting one."""

import asyncio

import discord

from bot.actions import importing
from bot.actions.campaigns import require_channel_manager
from bot.actions.exporting import export
from bot.actions.turn import intend
from bot.model.campaign import Campaign
from bot.model.refusals import Refusal
from bot.ui.escaping import escape
from bot.ui.host import Interaction, caller_of
from bot.ui.play import carry_out, seat_of
from bot.ui.posts import WAITING, Post, danger, embed
from bot.ui.replies import defer, reply
from bot.ui.routes import on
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


async def ask_to_delete(interaction: Interaction) -> None:
    interaction.client.desk.require_public(caller_of(interaction))
    seat = await seat_of(interaction)
    seat.require_gm(or_server_manager=True)
    lines = [
        "Its characters, items and ledger go for good. You are handed an export first, which "
        "/campaign import can open again."
    ]
    question = embed(f"Delete {escape(seat.campaign.name)}?", lines, WAITING)
    await reply(
        interaction,
        Post(question, [danger("Confirm: export and delete", "delete", seat.campaign.id)]),
        private=True,
    )


@on("delete")
async def _delete(interaction: Interaction, campaign_id: str) -> None:
    """Only what is in an export that Discord has accepted is ever deleted."""
    exported = (await seat_of(interaction)).campaign
    if exported.id != int(campaign_id):
        raise Refusal("That button is for a campaign that is no longer in this channel.")
    await send_export(interaction)

    def unless_changed(campaign: Campaign) -> None:
        if campaign.head != exported.head:
            raise Refusal(
                "Something happened at the table during the export, so nothing was deleted. "
                "Press again."
            )

    desk = interaction.client.desk
    await desk.revise(exported.id, unless_changed)
    await desk.store.scrub()
    notice = (
        f"{escape(exported.name)} was deleted by {escape(interaction.user.display_name)}, who "
        "has its export."
    )
    await reply(interaction, Post(embed(None, [notice])), private=False)
