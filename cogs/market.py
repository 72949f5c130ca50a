"""Buying and selling."""

from discord import app_commands
from discord.ext import commands

from bot.actions import market as trading
from bot.rules.trade import Market
from bot.ui import autocomplete
from bot.ui.host import Host, Interaction
from bot.ui.play import play
from cogs.options import acting, named


class Trade(commands.Cog):
    @app_commands.command(description="Sell an item, under the rules that it came from")
    @named(item=("What to sell", autocomplete.owned_items))
    @app_commands.describe(
        quantity="How many", market="The black market asks for no licence, and pays less"
    )
    @acting
    async def sell(
        self,
        interaction: Interaction,
        item: str,
        quantity: int = 1,
        market: Market = "legal",
        character: str | None = None,
    ) -> None:
        await play(
            interaction,
            trading.sell,
            item=item,
            quantity=quantity,
            market=market,
            character=character,
        )


async def setup(bot: Host) -> None:
    await bot.add_cog(Trade())
