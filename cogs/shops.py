"""Shops."""

from discord import app_commands
from discord.ext import commands

from bot.actions.shops import editing
from bot.ui.autocomplete.shops import all_shops
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action, run_flow
from bot.ui.core.list_form import run_list
from bot.ui.core.paging import show_panel
from bot.ui.panels.gm.shop_forms import EDITING, OPENING, ask_for_stock, edit_stock
from bot.ui.panels.shops import visit_shop
from cogs.options import acting, given, named

MARKUP = "Percent above the usual prices; below 0 for a discount"
HERE = "Trade only in this channel or thread"


class Shops(commands.GroupCog, group_name="shop", group_description="Open and visit shops"):
    @app_commands.command(description="GM: open a shop")
    @app_commands.describe(
        name="What it is called",
        stock="Its wares, parted by semicolons; leave it out for a form",
        markup=MARKUP,
        here=HERE,
    )
    async def open(
        self,
        interaction: Interaction,
        name: str,
        stock: str | None = None,
        markup: int = 0,
        here: bool = False,
    ) -> None:
        if stock:
            await run_list(interaction, OPENING, name=name, stock=stock, markup=markup, here=here)
        else:
            await run_flow(interaction, ask_for_stock, name=name, markup=markup, here=here)

    @app_commands.command(description="GM: change a shop; with only its name, edit its stock")
    @named(name=("Which shop", all_shops))
    @app_commands.describe(
        stock="A list to replace its whole stock",
        markup=MARKUP,
        here=HERE,
        refill="Fill its shelves again now",
    )
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        stock: str | None = None,
        markup: int | None = None,
        here: bool | None = None,
        refill: bool | None = None,
    ) -> None:
        changes = given(markup=markup, here=here, refill=refill)
        if stock:
            await run_list(interaction, EDITING, name=name, stock=stock, **changes)
        elif changes:
            await run_action(interaction, editing.edit_shop, name=name, **changes)
        else:
            await run_flow(interaction, edit_stock, name=name)

    @app_commands.command(description="GM: close a shop")
    @named(name=("Which shop", all_shops))
    async def close(self, interaction: Interaction, name: str) -> None:
        await run_action(interaction, editing.close_shop, name=name)

    @app_commands.command(description="Browse a shop, and buy and sell there")
    @named(name=("Which shop, if there are several", all_shops))
    @acting
    async def visit(
        self, interaction: Interaction, name: str | None = None, character: str | None = None
    ) -> None:
        await show_panel(interaction, visit_shop, name=name, character=character)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Shops())
