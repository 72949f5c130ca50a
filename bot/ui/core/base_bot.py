"""What the UI needs from the running bot."""

from typing import Any

import discord
from cachetools import FIFOCache, TTLCache
from discord.ext import commands

from bot.engine.action_context import ActionCall
from bot.engine.jobs import JobQueue
from bot.engine.read_context import Caller
from bot.engine.runner import ActionRunner
from bot.model.refusals import Refusal
from bot.ui.core.clock import DiscordClock
from bot.ui.core.events import extend_parsers, source_of
from bot.ui.core.rate_limiter import RateLimiter

LOG_PAUSE_SECONDS = 600  # Discord blocks a bot that keeps being refused
WARNING_PAUSE_SECONDS = 86_400
SHORTCUTS, SHORTCUT_SECONDS = 3, 900  # few, since each may hold a whole catalogue


class BaseBot(commands.AutoShardedBot):
    runner: ActionRunner

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.clock = DiscordClock()
        self.clock.follow(self.http)
        extend_parsers(self)
        self.rate_limiter = RateLimiter()
        self.jobs = JobQueue()
        self.handled: FIFOCache[int, bool] = FIFOCache(20_000)  # against redelivery
        self.paused_log_channels: TTLCache[int, bool] = TTLCache(1_000, LOG_PAUSE_SECONDS)
        self.warned_channels: TTLCache[int | None, bool] = TTLCache(10_000, WARNING_PAUSE_SECONDS)
        self.import_shortcuts: TTLCache[str, ActionCall] = TTLCache(SHORTCUTS, SHORTCUT_SECONDS)


Interaction = discord.Interaction[BaseBot]


def caller_of(interaction: Interaction) -> Caller:
    member, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal(
            "Lootledger works in a server's channels, where the table can see each "
            "roll, not in DMs."
        )
    source = source_of(interaction)
    places = [channel.id, source.parent_id]
    if isinstance(channel, discord.Thread) and channel.parent:
        places.append(channel.parent.category_id)  # which only the cache knows
    permissions = interaction.permissions
    return Caller(
        interaction.id,
        interaction.guild_id,
        tuple(place for place in places if place),
        member.id,
        member.display_name,
        (interaction.guild_id, *source.roles),  # @everyone has the server's id
        in_private_thread=channel.type is discord.ChannelType.private_thread,
        manages_channel=permissions.manage_channels,
        manages_server=permissions.manage_guild,
    )
