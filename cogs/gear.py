"""Using and equipping items."""

from discord import app_commands
from discord.ext import commands

from bot.actions.items import gear
from bot.rules.holdings.equipping_limits import Handling
from bot.ui.autocomplete import completers
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from cogs.options import acting, named


class Gear(commands.Cog):
    @app_commands.command(description="Use an item, making its Test if it has one")
    @named(
        item=("What to use", completers.owned_items),
        target=("Who or what it is used on", completers.characters_in_play),
        carrier=("In battle: whose pack it comes from", completers.characters_in_play),
        point_from=(
            "The Jealous item to move a point from, if one must move",
            completers.owned_items,
        ),
    )
    @app_commands.describe(
        modifier="Your modifier for the Test",
        advantage="Advantages on the Test; negative for Disadvantages",
    )
    @acting
    async def use(
        self,
        interaction: Interaction,
        item: str,
        modifier: int | None = None,
        advantage: int = 0,
        target: str | None = None,
        carrier: str | None = None,
        point_from: str | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            gear.use,
            item=item,
            modifier=modifier,
            advantage=advantage,
            target=target,
            carrier=carrier,
            point_from=point_from,
            character=character,
        )

    @app_commands.command(description="Equip, store or drop an item")
    @named(
        item=("Which item", completers.owned_items),
        instead_of=("An equipped item to swap out", completers.owned_items),
    )
    @app_commands.describe(action="What to do with it", quantity="How many")
    @acting
    async def equip(
        self,
        interaction: Interaction,
        item: str,
        action: Handling = "equip",
        quantity: int = 1,
        instead_of: str | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            gear.handle,
            item=item,
            action=action,
            quantity=quantity,
            instead_of=instead_of,
            character=character,
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Gear())
