"""The /audit commands, and Verify on a receipt's context menu."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui import audit, autocomplete
from bot.ui.boundary import guarded
from bot.ui.host import Host, Interaction
from bot.ui.paging import look
from cogs.options import named

SCANS_AT_ONCE = 2  # reading whole ledgers must leave time for play


class Audit(commands.GroupCog, group_name="audit", description="Check the dice and the ledger"):
    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(SCANS_AT_ONCE)

    @app_commands.command(description="Publish the dice's seed with the ledger, for all to check")
    async def reveal(self, interaction: Interaction) -> None:
        await guarded(interaction, lambda: audit.reveal(interaction))

    @app_commands.command(description="Check the dice, the chain and the balances")
    @app_commands.describe(entry="The number on one receipt; leave it out to check everything")
    async def verify(self, interaction: Interaction, entry: int | None = None) -> None:
        await look(interaction, audit.Verification(interaction, self._turns, entry))

    @app_commands.command(description="Chart the rolls so far against what fair dice would give")
    @named(character=("Whose rolls, if not the whole table's", autocomplete.all_characters))
    async def luck(self, interaction: Interaction, character: str | None = None) -> None:
        await guarded(interaction, lambda: audit.luck(interaction, self._turns, character))

    async def verify_receipt(self, interaction: Interaction, message: discord.Message) -> None:
        await look(interaction, audit.Verification(interaction, self._turns, message))


async def setup(bot: Host) -> None:
    cog = Audit()
    await bot.add_cog(cog)
    bot.tree.add_command(app_commands.ContextMenu(name="Verify", callback=cog.verify_receipt))
