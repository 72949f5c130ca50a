"""The /privacy commands."""

from discord import app_commands
from discord.ext import commands

from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.errors import handle_errors
from bot.ui.flows import privacy


@app_commands.allowed_contexts(guilds=True, dms=True)
class Privacy(commands.GroupCog, group_name="privacy", description="What the bot keeps about you"):
    @app_commands.command(description="See everything that is stored about you")
    async def show(self, interaction: Interaction) -> None:
        await handle_errors(interaction, lambda: privacy.show(interaction))

    @app_commands.command(description="Erase your id, name and typed text from every campaign")
    async def forget(self, interaction: Interaction) -> None:
        await handle_errors(interaction, lambda: privacy.ask_to_forget(interaction))


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Privacy())
