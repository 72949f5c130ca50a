"""Searching and bartering."""

from discord import app_commands
from discord.ext import commands

from bot.actions.economies import goods
from bot.model.stats import Category
from bot.rules.games.barter import Side
from bot.ui.autocomplete import odds_labels
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from cogs.options import acting, named


class Goods(commands.Cog):
    @app_commands.command(description="Spend 1 Good to search your pack for an item")
    @named(item=("What to look for; a GM settles anything unlisted", odds_labels.searchable))
    @app_commands.describe(
        category="Which Goods to spend, if the item has several",
        treasure="Spend 1 Fine Good instead, and add your Fine skill",
    )
    @acting
    async def search(
        self,
        interaction: Interaction,
        item: str,
        category: Category | None = None,
        treasure: bool = False,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            goods.search,
            item=item,
            category=category,
            treasure=treasure,
            character=character,
        )

    @app_commands.command(
        description="Trade Goods 1 for 1 or 10 for 1 Fine, or Currency 10 for 1 Treasure"
    )
    @app_commands.describe(
        give="What you hand over; mixed is any mix of General, Grey and Obscure",
        get="What you want for it",
        amount="How much you give; Goods can be halves, such as 1.5",
        general="General Goods in the mix",
        grey="Grey Goods in the mix",
        obscure="Obscure Goods in the mix",
    )
    @acting
    async def barter(
        self,
        interaction: Interaction,
        give: Side,
        get: Side,
        amount: float | None = None,
        general: float | None = None,
        grey: float | None = None,
        obscure: float | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            goods.barter,
            give=give,
            get=get,
            amount=amount,
            general=general,
            grey=grey,
            obscure=obscure,
            character=character,
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Goods())
