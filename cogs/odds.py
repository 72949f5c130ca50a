"""Seeing the chances before paying."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.model.items import LicenceKind
from bot.model.stats import Category
from bot.queries.forecasts import Act, Question
from bot.rules.economy import Market, Portion, Size
from bot.ui.autocomplete import completers
from bot.ui.autocomplete.shops import shops_here
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.paging import show_panel
from bot.ui.panels.odds import odds
from cogs.options import PORTION, SIZE, named


class Odds(commands.Cog):
    @app_commands.command(description="See exact chances and costs before you roll")
    @named(
        item=("What to find, buy or sell", completers.priced_items),
        pay_with=("By tier: an item to trade in, instead of money", completers.owned_items),
        shop=("In this shop", shops_here),
        character=("Whose odds, if not your active character's", completers.characters_in_play),
    )
    @app_commands.describe(
        action="Which command; leave it out to compare all that fit",
        category="A search with these Goods",
        treasure="A search with Treasure, or without; leave it out to compare",
        quantity="How many to buy or sell",
        market="Only this market; leave it out to compare",
        event="A wealth roll of this kind",
        kind="A licence of this kind",
        value="An investment of this Value",
        rush="Days to save on the black market",
        size=SIZE,
        portion=PORTION,
    )
    async def odds(
        self,
        interaction: Interaction,
        item: str | None = None,
        action: Act | None = None,
        category: Category | None = None,
        treasure: bool | None = None,
        quantity: int = 1,
        market: Market | None = None,
        event: Literal["gain", "spend", "start"] | None = None,
        kind: LicenceKind | None = None,
        value: int | None = None,
        rush: int = 0,
        size: Size = "medium",
        portion: Portion = "whole",
        pay_with: str | None = None,
        shop: str | None = None,
        character: str | None = None,
    ) -> None:
        question = Question(
            action=action,
            item=item,
            category=category,
            treasure=treasure,
            quantity=quantity,
            market=market,
            rush=rush,
            size=size,
            portion=portion,
            pay_with=pay_with,
            event=event,
            kind=kind,
            value=value,
            shop=shop,
        )
        await show_panel(interaction, odds, question=question, character=character)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Odds())
