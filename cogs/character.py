"""The /character commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.characters import creation, deletion
from bot.ui.autocomplete import completers
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action, run_flow
from bot.ui.core.errors import handle_errors
from bot.ui.flows import imports, sheet_form
from cogs.options import acting, given, member, named


class Characters(
    commands.GroupCog, group_name="character", description="Make and manage your characters"
):
    @app_commands.command(
        description="Make a character; a second one, or higher numbers, needs a GM's yes"
    )
    @app_commands.describe(
        name="What they are called",
        general_skill="General Wealth Skill, usually 1",
        grey_skill="Grey Wealth Skill, usually 1",
        obscure_skill="Obscure Wealth Skill, usually 1",
        wealth_score="Wealth Score, usually 2",
        wealth="Wealth bonus, usually 5",
        communication="Communication, usually 8",
        stamina="Stamina, usually 2",
        body="Body, usually 2",
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        general_skill: int | None = None,
        grey_skill: int | None = None,
        obscure_skill: int | None = None,
        wealth_score: int | None = None,
        wealth: int | None = None,
        communication: int | None = None,
        stamina: int | None = None,
        body: int | None = None,
    ) -> None:
        numbers = given(
            general_skill=general_skill,
            grey_skill=grey_skill,
            obscure_skill=obscure_skill,
            wealth_score=wealth_score,
            wealth=wealth,
            communication=communication,
            stamina=stamina,
            body=body,
        )
        await run_action(interaction, creation.create_character, name=name, numbers=numbers)

    @app_commands.command(description="Choose which of your characters is active")
    @named(character=("The one to play now", completers.my_characters))
    async def switch(self, interaction: Interaction, character: str) -> None:
        await run_action(interaction, creation.switch, character=character)

    @app_commands.command(description="Change a character's name")
    @app_commands.describe(name="The new name")
    @acting
    async def rename(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        await run_action(interaction, creation.rename, name=name, character=character)

    @app_commands.command(description="Take a character out of play, keeping its sheet")
    @acting
    async def retire(self, interaction: Interaction, character: str | None = None) -> None:
        await run_action(interaction, creation.retire, character=character)

    @app_commands.command(description="GM: delete a character and all that it holds")
    @named(character=("Which character", completers.all_characters))
    async def delete(self, interaction: Interaction, character: str) -> None:
        await run_action(interaction, deletion.delete, character=character)

    @app_commands.command(
        description="Let someone play your character while you are away, or end the loan"
    )
    @app_commands.describe(to="Who may play it; leave it out to end the loan")
    @acting
    async def lend(
        self, interaction: Interaction, to: discord.User | None = None, character: str | None = None
    ) -> None:
        await run_action(
            interaction, creation.lend, to=member(to) if to else None, character=character
        )

    @app_commands.command(
        description="Edit a whole sheet as text, such as to bring one over from paper"
    )
    @acting
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        await run_flow(interaction, sheet_form.open_sheet, character=character)

    @app_commands.command(
        name="import", description="GM: bring in a party's money and items from a spreadsheet"
    )
    @app_commands.describe(file="CSV, XLSX, ODS, YAML or JSON, of who has what")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await handle_errors(
            interaction, lambda: imports.start_import(interaction, "holdings", file)
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Characters())
