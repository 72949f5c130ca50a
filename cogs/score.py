"""Wealth rolls and group purchases."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions.economies import group_purchases
from bot.actions.economies import score as wealth
from bot.rules.games.score.wealth_die import Call
from bot.ui.autocomplete import completers
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from cogs.options import acting, named


class Score(commands.Cog):
    @app_commands.command(
        description="Roll your wealth die, to see whether your Wealth Score moves"
    )
    @app_commands.describe(
        event="Credits came in (gain) or went out (spend), or roll 1d6 for your first "
        "score (start)",
        call="At score 1 the die is a coin: call it",
    )
    @acting
    async def wealthroll(
        self,
        interaction: Interaction,
        event: Literal["gain", "spend", "start"],
        call: Call = "heads",
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction, wealth.wealthroll, event=event, call=call, character=character
        )

    @app_commands.command(
        description="Pool Wealth Scores with others to buy something for the party"
    )
    @named(item=("What to buy", completers.priced_in("score")))
    @app_commands.describe(
        score="Another score for it, 1 to 8, if a GM agrees",
        credits="Or a price in credits, if a GM agrees",
    )
    @acting
    async def grouppurchase(
        self,
        interaction: Interaction,
        item: str,
        score: int | None = None,
        credits: int | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            group_purchases.grouppurchase,
            item=item,
            score=score,
            credits=credits,
            character=character,
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Score())
