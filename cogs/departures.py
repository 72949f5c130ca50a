"""Noticing that a server has removed the bot."""

import asyncio

import discord
from discord.ext import commands, tasks

from bot.actions import departures
from bot.ui.host import Host


class Departures(commands.Cog):
    """A removal while the bot is offline sends no event, so each check compares all servers."""

    def __init__(self, bot: Host) -> None:
        self._bot = bot
        self._checking = asyncio.Lock()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def check(self, _guild: discord.Guild | None = None) -> None:
        if await self._reconcile() and not self.watch.is_running():
            self.watch.start()

    @tasks.loop(hours=12)
    async def watch(self) -> None:
        if not await self._reconcile():
            self.watch.stop()

    async def cog_unload(self) -> None:
        self.watch.cancel()

    async def _reconcile(self) -> bool:
        async with self._checking:
            if not self._bot.is_ready():  # the list of servers is not whole yet
                return True
            present = {guild.id for guild in self._bot.guilds}
            return await departures.reconcile(
                self._bot.desk, present, int(discord.utils.utcnow().timestamp())
            )


async def setup(bot: Host) -> None:
    await bot.add_cog(Departures(bot))
