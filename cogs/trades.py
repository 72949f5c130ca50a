"""Trading between characters."""

from discord import app_commands
from discord.ext import commands

from bot.ui.autocomplete import completers
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.list_form import run_list
from bot.ui.panels.trade_forms import OFFERING
from cogs.options import acting, named


class Trades(commands.Cog):
    @app_commands.command(description="Offer a swap: everything moves, or nothing")
    @app_commands.describe(
        offer="What you give: items and amounts, parted by commas", want="What you ask for it"
    )
    @named(to=("With whom; leave it out to let anyone accept", completers.characters_in_play))
    @acting
    async def trade(
        self,
        interaction: Interaction,
        offer: str,
        want: str,
        to: str | None = None,
        character: str | None = None,
    ) -> None:
        await run_list(interaction, OFFERING, offer=offer, want=want, to=to, character=character)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Trades())
