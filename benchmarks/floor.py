"""The least that a discord.py bot can do for /search: send an embed."""

import os

import discord
from discord import app_commands

from bot.settings import TOKEN

ENTRY_POINT = f"{__name__}:main"


@app_commands.command(description="Answer, and nothing else")
async def search(interaction: discord.Interaction, item: str) -> None:
    await interaction.response.send_message(embed=discord.Embed(title=item, description="Found"))


class Floor(discord.AutoShardedClient):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(search)

    async def setup_hook(self) -> None:
        await self.tree.sync()


def main() -> None:
    Floor().run(os.environ[TOKEN], log_handler=None)
