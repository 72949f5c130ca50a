"""The /catalogue commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.items import homebrew
from bot.formats.catalogue.columns import COLUMNS
from bot.formats.catalogue.files import Format
from bot.formats.numbers import as_text
from bot.model.items import Feat, Kind, LicenceKind
from bot.rules.rule_set import declared_columns
from bot.ui.autocomplete import completers
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from bot.ui.core.errors import handle_errors
from bot.ui.core.paging import show_panel
from bot.ui.flows import imports, uploads
from bot.ui.panels.catalogue import browse
from cogs.options import named

# Discord allows 25 options, so these columns share the one called `more`.
_WITHOUT_OPTION = ("aliases", "flawed", "common", "awesome", "superior", *declared_columns())
ADDABLE = [name for name in COLUMNS if name not in _WITHOUT_OPTION]


class Catalogues(
    commands.GroupCog, group_name="catalogue", description="The items that this campaign knows"
):
    @app_commands.command(description="List the catalogue, with prices")
    @app_commands.describe(
        search="Part of a name, or a kind, tag or category", homebrew="Only this campaign's own"
    )
    async def browse(
        self, interaction: Interaction, search: str = "", homebrew: bool = False
    ) -> None:
        await show_panel(interaction, browse, search=search, homebrew_only=homebrew)

    @app_commands.command(description="Add an item with at least one price, or change one")
    @app_commands.describe(**{name: COLUMNS[name].help for name in ADDABLE})
    @app_commands.describe(more="Any other columns, as in aliases: Cord; common: It holds a horse")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        about: str | None = None,
        category: str | None = None,
        target: int | None = None,
        short: Literal["flawed", "nothing"] | None = None,
        value: int | None = None,
        licence: LicenceKind | None = None,
        score: int | None = None,
        credits: int | None = None,
        tier: int | None = None,
        coins: float | None = None,
        kind: Kind | None = None,
        tags: str | None = None,
        hidden: bool | None = None,
        special: Literal["SS", "SSS"] | None = None,
        weight: float | None = None,
        bulk: int | None = None,
        uses: int | None = None,
        feat: Feat | None = None,
        weapon: Literal["simple", "military"] | None = None,
        test: str | None = None,
        passing: str | None = None,
        secret: str | None = None,
        more: str = "",
    ) -> None:
        cells = {name: as_text(cell) for name, cell in interaction.namespace if name in COLUMNS}
        await run_action(interaction, homebrew.add_item, cells=cells, more=more)

    @app_commands.command(description="Remove an item from the catalogue; those already owned stay")
    @named(item=("Which item", completers.any_item))
    async def remove(self, interaction: Interaction, item: str) -> None:
        await run_action(interaction, homebrew.remove_item, item=item)

    @app_commands.command(
        name="import", description="Add or change many items from a file, after a preview"
    )
    @app_commands.describe(file="CSV, XLSX, ODS, YAML or JSON, up to 2 MB and 5,000 items")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await handle_errors(interaction, lambda: imports.start_import(interaction, "items", file))

    @app_commands.command(description="Download this campaign's own items, to edit or reuse")
    @app_commands.rename(kind="format")
    @app_commands.describe(
        kind="CSV opens in a spreadsheet", shipped="Also the items that come with the bot"
    )
    async def export(
        self, interaction: Interaction, kind: Format = "csv", shipped: bool = False
    ) -> None:
        await handle_errors(
            interaction, lambda: uploads.export_catalogue(interaction, kind, shipped)
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Catalogues())
