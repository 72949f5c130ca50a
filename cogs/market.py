"""Buying and selling."""

from discord import app_commands
from discord.ext import commands

from bot.actions.economies import market as trading
from bot.rules.economy import Market, Portion, Size, Take
from bot.rules.rule_set import ECONOMIES
from bot.ui.autocomplete import completers, odds_labels, resources
from bot.ui.autocomplete.shops import shops_here
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from cogs.options import AMOUNT, PORTION, SIZE, TAKE, acting, acting_or_stash, named


class Markets(commands.Cog):
    @app_commands.command(description="Buy an item or a service")
    @named(
        item=("What to buy; a GM prices anything unlisted", odds_labels.buyable),
        pay_with=("By tier: an item to trade in, instead of money", completers.owned_items),
        shop=("Which shop, if not the open market", shops_here),
    )
    @app_commands.choices(
        using=[
            app_commands.Choice(name=name, value=name)
            for name, economy in ECONOMIES.items()
            if economy.buy
        ]
    )
    @app_commands.describe(
        quantity="How many",
        using="Another of the campaign's economies, if a GM agrees",
        market="The black market asks for no licence, but costs more and takes days",
        rush="Days to save on the black market, at 1 more Value each",
        take=TAKE,
        size=SIZE,
        portion=PORTION,
    )
    @acting
    async def buy(
        self,
        interaction: Interaction,
        item: str,
        quantity: int = 1,
        shop: str | None = None,
        using: str | None = None,
        market: Market = "legal",
        rush: int = 0,
        take: Take | None = None,
        size: Size = "medium",
        portion: Portion = "whole",
        pay_with: str | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            trading.buy,
            item=item,
            quantity=quantity,
            shop=shop,
            using=using,
            market=market,
            rush=rush,
            take=take,
            size=size,
            portion=portion,
            pay_with=pay_with,
            character=character,
        )

    @app_commands.command(description="Spend Goods or money on a bribe, a bill or a donation")
    @app_commands.describe(resource="What you spend", amount=AMOUNT, reason="What it is for")
    @acting_or_stash
    @app_commands.autocomplete(resource=resources.any_resource)
    async def spend(
        self,
        interaction: Interaction,
        resource: str,
        amount: float,
        reason: str | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            trading.spend,
            resource=resource,
            amount=amount,
            reason=reason,
            character=character,
        )

    @app_commands.command(description="Sell an item, under the rules that it came from")
    @named(
        item=("What to sell", completers.owned_items),
        shop=("To which shop, if not the open market", shops_here),
    )
    @app_commands.describe(
        quantity="How many", market="The black market asks for no licence, and pays less"
    )
    @acting_or_stash
    async def sell(
        self,
        interaction: Interaction,
        item: str,
        quantity: int = 1,
        shop: str | None = None,
        market: Market = "legal",
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            trading.sell,
            item=item,
            quantity=quantity,
            shop=shop,
            market=market,
            character=character,
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Markets())
