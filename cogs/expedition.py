"""The /expedition commands."""

from discord import app_commands
from discord.ext import commands

from bot.actions.expeditions import expeditions, rosters
from bot.ui.autocomplete import completers
from bot.ui.autocomplete.expeditions import under_way
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from bot.ui.core.paging import show_panel
from bot.ui.panels.expeditions import expedition_list
from cogs.options import named

WHICH = ("Which expedition, if not the one here", under_way)
WHO = ("Which character; a GM can name anyone", completers.my_characters)


class Expeditions(
    commands.GroupCog, group_name="expedition", description="Parties that are out on their own"
):
    @app_commands.command(description="Start an expedition in this thread or channel")
    @app_commands.describe(name="What it is called")
    async def start(self, interaction: Interaction, name: str) -> None:
        await run_action(interaction, expeditions.start_expedition, name=name)

    @app_commands.command(description="Put a character on an expedition")
    @named(character=WHO, name=WHICH)
    async def join(
        self, interaction: Interaction, character: str | None = None, name: str | None = None
    ) -> None:
        await run_action(interaction, rosters.join_expedition, name=name, character=character)

    @app_commands.command(description="Take a character off an expedition")
    @named(character=WHO, name=WHICH)
    async def leave(
        self, interaction: Interaction, character: str | None = None, name: str | None = None
    ) -> None:
        await run_action(interaction, rosters.leave_expedition, name=name, character=character)

    @app_commands.command(description="Bring an expedition to this thread or channel")
    @named(name=("Which expedition", under_way))
    async def move(self, interaction: Interaction, name: str) -> None:
        await run_action(interaction, expeditions.move_expedition, name=name)

    @app_commands.command(description="End an expedition, and share out what it holds")
    @named(name=WHICH)
    async def end(self, interaction: Interaction, name: str | None = None) -> None:
        await run_action(interaction, expeditions.end_expedition, name=name)

    @app_commands.command(name="list", description="See who is out, and where")
    async def list_them(self, interaction: Interaction) -> None:
        await show_panel(interaction, expedition_list)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Expeditions())
