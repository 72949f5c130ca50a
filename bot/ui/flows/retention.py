"""Following which servers have the bot, and erasing whatever has been kept long enough."""

import asyncio
from contextlib import suppress

from discord.ext import commands

from bot.actions.campaign.departures import Departures
from bot.actions.campaign.expiry import expire
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import BaseBot


class Retention(commands.Cog):
    def __init__(self, bot: BaseBot, memberships: set[int]) -> None:
        self._bot = bot
        self._departures = Departures(
            bot.runner, memberships, lambda guild_id: bot.get_guild(guild_id) is not None
        )
        self._following = asyncio.Lock()
        self._offline: set[int] = set()  # shards

    async def cog_unload(self) -> None:
        with suppress(NotSaved):
            await self._bot.runner.store.timers.save_clock()

    async def sweep(self) -> None:
        runner = self._bot.runner
        await self._bot.wait_until_ready()
        await self.follow_servers()
        await expire(runner, "deleted", await runner.store.directory.set_aside())
        await runner.store.pending.expire()
        await runner.store.purges.finish()

    def has_departed(self, guild_id: int) -> bool:
        return self._departures.has_departed(guild_id)

    @commands.Cog.listener()
    async def on_use_after_departure(self, guild_id: int) -> None:
        with suppress(NotSaved):  # the next sweep saves it
            await self._departures.note_use(guild_id)

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def follow_servers(self, _changed: object = None) -> None:
        """A removal while the bot is stopped sends no event, so this compares all servers."""
        if not self._bot.is_ready():  # the list of servers is not whole yet
            return
        async with self._following:
            with suppress(NotSaved):  # the next sweep saves it
                await self._departures.note_present(guild.id for guild in self._bot.guilds)
                if not self._offline:  # an offline shard would miss a server's new invite
                    await self._departures.expire()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._offline.add(shard_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def note_online(self, shard_id: int) -> None:
        self._offline.discard(shard_id)
