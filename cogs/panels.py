"""Looking things up."""

from discord import app_commands
from discord.ext import commands

from bot.ui.autocomplete import completers
from bot.ui.autocomplete.record import held_items
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.paging import show_panel
from bot.ui.panels.help import help_page
from bot.ui.panels.party import party
from bot.ui.panels.sheet import sheet
from bot.ui.panels.who_has import who_has
from cogs.options import named


class Panels(commands.Cog):
    @app_commands.command(description="See a character's wealth and pack")
    @named(character=("Whose, if not your active character's", completers.all_characters))
    async def sheet(self, interaction: Interaction, character: str | None = None) -> None:
        await show_panel(interaction, sheet, character=character)

    @app_commands.command(description="See the party, all that it holds, and what is waiting")
    @named(item=("See who has this; part of its name will do", held_items))
    async def party(self, interaction: Interaction, item: str | None = None) -> None:
        if item is None:
            await show_panel(interaction, party)
        else:
            await show_panel(interaction, who_has, item=item)

    @app_commands.command(description="See what you can do under this campaign's rules")
    async def help(self, interaction: Interaction) -> None:
        await show_panel(interaction, help_page)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Panels())
