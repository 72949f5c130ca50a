"""Deleting a campaign, and reaching one by its name."""

from discord import app_commands

from bot.actions.campaigns import (
    Channel,
    set_channel,
)
from bot.actions.lifecycle import run_by
from bot.actions.turn import intend
from bot.catalogue import matching
from bot.catalogue.matching import readings
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.model.text import listed, name_key
from bot.ui.announce import announce
from bot.ui.escaping import escape
from bot.ui.host import Interaction, caller_of
from bot.ui.moving import send_export
from bot.ui.play import seat_of
from bot.ui.posts import WAITING, Post, danger, embed
from bot.ui.replies import reply
from bot.ui.routes import on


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


async def adopt(interaction: Interaction, name: str, channel: Channel) -> None:
    """Add a channel to a campaign picked by name, as its own channels may all be deleted."""
    desk, caller = interaction.client.desk, caller_of(interaction)
    theirs = await run_by(desk, caller)
    named = [each for each in theirs if name_key(each.name) in readings(name)]
    if not named:
        names = listed((each.name for each in theirs), "or")
        raise Refusal(
            f"Name a campaign that you run on this server: {names}."
            if theirs
            else "Only a GM of a campaign, or someone with Manage Server, can do that."
        )
    # Of namesakes, prefer one that has lost its channels, since the others can still be reached.
    chosen = min(
        named, key=lambda each: any(map(interaction.client.get_channel, each.table.channels))
    )
    there = replace(caller, places=tuple(chosen.table.channels))
    await announce(
        interaction, await desk.perform(there, intend(set_channel, action="add", channel=channel))
    )


async def my_campaigns(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    theirs = await run_by(interaction.client.desk, caller_of(interaction))
    names = {name_key(campaign.name): campaign.name for campaign in theirs}
    return [
        app_commands.Choice(name=names[key], value=names[key])
        for key in matching.suggestions(typed, list(names))
    ]
