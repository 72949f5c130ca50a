"""The /audit commands, and Verify on a receipt's context menu."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.autocomplete import completers
from bot.ui.autocomplete.record import SINCE, dates
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_flow
from bot.ui.core.errors import handle_errors
from bot.ui.core.paging import show_panel
from bot.ui.flows import luck, reveals, verify
from bot.ui.panels.staff import staff
from cogs.options import given, named


class Audit(commands.GroupCog, group_name="audit", description="Check the dice and the ledger"):
    @app_commands.command(description="Publish the dice's seed with the ledger, for all to check")
    async def reveal(self, interaction: Interaction) -> None:
        await handle_errors(interaction, lambda: reveals.reveal(interaction))

    @app_commands.command(description="Check the dice, the chain and the balances")
    @app_commands.describe(entry="The number on one receipt; leave it out to check everything")
    async def verify(self, interaction: Interaction, entry: int | None = None) -> None:
        await handle_errors(interaction, lambda: verify.verify(interaction, entry))

    @app_commands.command(description="Chart the rolls so far against what fair dice would give")
    @named(character=("Whose rolls, if not the whole table's", completers.all_characters))
    async def luck(self, interaction: Interaction, character: str | None = None) -> None:
        await run_flow(interaction, luck.luck, character=character)

    @app_commands.command(description="See what each GM has handed out, and to whom")
    @named(since=(SINCE, dates))
    async def staff(self, interaction: Interaction, since: str | None = None) -> None:
        await show_panel(interaction, staff, **given(since=since))

    async def verify_receipt(self, interaction: Interaction, message: discord.Message) -> None:
        await handle_errors(interaction, lambda: verify.verify_receipt(interaction, message))


async def setup(bot: BaseBot) -> None:
    cog = Audit()
    await bot.add_cog(cog)
    bot.tree.add_command(app_commands.ContextMenu(name="Verify", callback=cog.verify_receipt))
