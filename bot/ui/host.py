"""What the UI needs from the running bot."""

from typing import Any

import discord
from discord.ext import commands

from bot.actions.desk import Desk
from bot.actions.seat import Caller
from bot.model.refusals import Refusal
from bot.ui.door import Door
from bot.ui.pocket import Pocket, Recent


class Host(commands.AutoShardedBot):
    desk: Desk

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.door = Door()
        self.pocket = Pocket()
        self.handled: Recent[bool] = Recent(20_000)  # interaction ids, against redelivery
        self.log_paused_until: Recent[float] = Recent(1_000)  # by channel id


Interaction = discord.Interaction[Host]


def caller_of(interaction: Interaction) -> Caller:
    member, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal(
            "Lootledger works in a server's channels, where the table can see each "
            "roll, not in DMs."
        )
    if isinstance(channel, discord.Thread):
        places = [channel.id, channel.parent_id, channel.parent and channel.parent.category_id]
    else:
        places = [channel.id, getattr(channel, "category_id", None)]
    permissions = interaction.permissions
    return Caller(
        interaction.id,
        interaction.guild_id,
        tuple(place for place in places if place),
        member.id,
        member.display_name,
        tuple(role.id for role in member.roles),
        in_private_thread=channel.type is discord.ChannelType.private_thread,
        manages_channel=permissions.manage_channels,
        manages_server=permissions.manage_guild,
    )
