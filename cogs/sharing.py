"""Giving, and the party stash."""

from discord import app_commands
from discord.ext import commands

from bot.actions.items import sharing, stash_money
from bot.ui.autocomplete import completers, resources
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from bot.ui.core.paging import show_panel
from bot.ui.panels.sheet import sheet
from cogs.options import AMOUNT, acting, named

parcel = app_commands.describe(
    quantity="How many of the item", resource="Goods, money or a counter", amount=AMOUNT
)


class Sharing(commands.Cog):
    stash = app_commands.Group(
        name="stash", description="The party's shared items, Goods and money"
    )

    @app_commands.command(description="Offer another character an item, Goods or money")
    @named(
        to=("Who gets it", completers.characters_in_play),
        item=("The item to give", completers.owned_items),
    )
    @app_commands.autocomplete(resource=resources.giveable)
    @parcel
    @acting
    async def give(
        self,
        interaction: Interaction,
        to: str,
        item: str | None = None,
        quantity: int = 1,
        resource: str | None = None,
        amount: float | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            sharing.give,
            to=to,
            item=item,
            quantity=quantity,
            resource=resource,
            amount=amount,
            character=character,
        )

    @stash.command(description="Put something in the stash")
    @named(item=("The item to put in", completers.owned_items))
    @app_commands.autocomplete(resource=resources.tradable)
    @parcel
    @acting
    async def put(
        self,
        interaction: Interaction,
        item: str | None = None,
        quantity: int = 1,
        resource: str | None = None,
        amount: float | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            sharing.stash,
            putting=True,
            item=item,
            quantity=quantity,
            resource=resource,
            amount=amount,
            character=character,
        )

    @stash.command(description="Take something from the stash")
    @named(item=("The item to take", completers.stashed_items))
    @app_commands.autocomplete(resource=resources.tradable)
    @parcel
    @acting
    async def take(
        self,
        interaction: Interaction,
        item: str | None = None,
        quantity: int = 1,
        resource: str | None = None,
        amount: float | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            sharing.stash,
            putting=False,
            item=item,
            quantity=quantity,
            resource=resource,
            amount=amount,
            character=character,
        )

    @stash.command(description="Share the stash's money evenly among the party")
    @app_commands.describe(resource="Only this", amount="Only this much")
    @app_commands.autocomplete(resource=resources.any_resource)
    @acting
    async def split(
        self,
        interaction: Interaction,
        resource: str | None = None,
        amount: float | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            stash_money.split_stash,
            resource=resource,
            amount=amount,
            character=character,
        )

    @stash.command(description="See what is in the stash")
    async def show(self, interaction: Interaction) -> None:
        await show_panel(interaction, sheet, character="stash")


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Sharing())
