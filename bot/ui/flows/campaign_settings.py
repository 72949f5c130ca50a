"""Changing a campaign's channels and GMs, leaving out whatever its server has deleted."""

from contextlib import suppress
from typing import Literal

from bot.actions.campaign.channels import Channel, ChannelAction, set_channel
from bot.actions.campaign.configuration import set_gm
from bot.engine.action_context import action_call
from bot.engine.registry import flow
from bot.model.members import Member, Role
from bot.model.refusals import Refusal
from bot.ui.autocomplete.campaigns import pick
from bot.ui.core.base_bot import Interaction
from bot.ui.core.deleted_channels import find_deleted, known_deleted
from bot.ui.core.dispatch import perform_and_announce, read_context
from bot.ui.flows.campaign_deletion import perform_on_campaign


async def change_channel(interaction: Interaction, action: ChannelAction, channel: Channel) -> None:
    ctx = await read_context(interaction)
    ctx.require_gm(or_server_manager=True)
    deleted = await find_deleted(interaction, ctx.state)
    await perform_and_announce(
        interaction, action_call(set_channel, action=action, channel=channel, deleted=deleted)
    )


@flow
async def add_channel_to(interaction: Interaction, name: str, channel: Channel) -> None:
    """The campaign is picked by name, as its own channels may all be deleted."""
    campaign_id = await pick(interaction, name, deleted=False)
    campaign = await interaction.client.runner.store.load(campaign_id)
    deleted = await find_deleted(interaction, campaign.state)
    call = action_call(set_channel, action="add", channel=channel, deleted=deleted)
    await perform_on_campaign(interaction, call, campaign_id)


async def change_gm(
    interaction: Interaction, action: Literal["add", "remove"], who: Member | Role
) -> None:
    deleted = known_deleted(interaction, (await read_context(interaction)).state)
    await perform_and_announce(
        interaction, action_call(set_gm, action=action, who=who, deleted=deleted)
    )


async def check_channels(interaction: Interaction) -> None:
    """Learn which are deleted, before a view lists them. The view reports any refusal."""
    with suppress(Refusal):
        await find_deleted(interaction, (await read_context(interaction)).state)
