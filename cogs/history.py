"""History, recaps, and undoing from a receipt's menu."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.gm.undo import undo
from bot.engine.action_context import action_call
from bot.queries.history import Query
from bot.ui.autocomplete import completers
from bot.ui.autocomplete.record import SINCE, any_expedition, dates, entry_kinds
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import perform_and_announce
from bot.ui.core.errors import handle_errors
from bot.ui.core.paging import show_panel
from bot.ui.panels.history import history
from bot.ui.panels.recap import recap
from bot.ui.render.receipts import entry_shown
from cogs.options import given, named


class History(commands.Cog):
    @app_commands.command(description="See what has happened, newest first")
    @named(
        character=("Only this character's entries", completers.all_characters),
        item=("Follow an item; part of its name will do", completers.known_items),
        since=(SINCE, dates),
        kind=("Only this kind of entry", entry_kinds),
        until=("Up to the end of this date", dates),
        expedition=("Only what happened on this expedition", any_expedition),
    )
    @app_commands.describe(person="Only what this person did")
    async def history(
        self,
        interaction: Interaction,
        character: str | None = None,
        item: str | None = None,
        kind: str | None = None,
        person: discord.User | None = None,
        since: str | None = None,
        until: str | None = None,
        expedition: str | None = None,
    ) -> None:
        user_id = person.id if person else None
        query = Query(character, item, kind, user_id, since, until, expedition)
        await show_panel(interaction, history, query=query)

    @app_commands.command(description="See what everyone gained and lost in the last evening")
    @named(
        since=(SINCE, dates),
        character=("Only this character, entry by entry", completers.all_characters),
        expedition=("One expedition, under way or over", any_expedition),
    )
    async def recap(
        self,
        interaction: Interaction,
        since: str | None = None,
        character: str | None = None,
        expedition: str | None = None,
    ) -> None:
        options = given(since=since, character=character, expedition=expedition)
        await show_panel(interaction, recap, **options)


async def undo_receipt(interaction: Interaction, message: discord.Message) -> None:
    async def run() -> None:
        number, shown_hash = entry_shown(message, interaction.client)
        await perform_and_announce(
            interaction, action_call(undo, entry=str(number), shown_hash=shown_hash)
        )

    await handle_errors(interaction, run)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(History())
    bot.tree.add_command(app_commands.ContextMenu(name="Undo", callback=undo_receipt))
