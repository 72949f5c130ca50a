"""The /gm commands. Discord cannot express a per-campaign GM, so each action checks for itself."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions import gm
from bot.model.items import Grade
from bot.model.stats import Resource
from bot.ui import autocomplete
from bot.ui.host import Host, Interaction
from bot.ui.play import play
from cogs.options import AMOUNT, named

WHO = ("Which character", autocomplete.characters_in_play)
WHO_OR_STASH = ("Which character, or the stash", autocomplete.characters_or_stash)


class GameMaster(commands.GroupCog, group_name="gm", description="Run the campaign"):
    @app_commands.command(
        description="Grant a Fine Wealth improvement, warn that one is at risk, or revoke one"
    )
    @named(character=WHO)
    @app_commands.describe(action="What happens", reason="The connections won or lost")
    async def fine(
        self,
        interaction: Interaction,
        character: str,
        action: Literal["grant", "warn", "revoke"],
        reason: str | None = None,
    ) -> None:
        await play(interaction, gm.fine, character=character, action=action, reason=reason)

    @app_commands.command(description="Raise a Wealth Skill by 1, twice at most")
    @named(character=WHO)
    @app_commands.describe(skill="Which skill; for Fine, use /gm fine")
    async def improve(
        self, interaction: Interaction, character: str, skill: Literal["general", "grey", "obscure"]
    ) -> None:
        await play(interaction, gm.improve, character=character, skill=skill)

    @app_commands.command(
        description="Award Goods or money: to each of the party, split among it, or to one"
    )
    @named(character=("Only to this character, or the stash", autocomplete.characters_or_stash))
    @app_commands.describe(
        resource="What they get",
        amount=AMOUNT,
        split="Divide the amount; any remainder goes to the stash",
    )
    async def loot(
        self,
        interaction: Interaction,
        resource: Resource,
        amount: float,
        character: str | None = None,
        split: bool = False,
    ) -> None:
        await play(
            interaction,
            gm.give_loot,
            resource=resource,
            amount=amount,
            character=character,
            split=split,
        )

    @app_commands.command(description="Give an item from the catalogue")
    @named(character=WHO_OR_STASH, item=("What to give", autocomplete.any_item))
    @app_commands.describe(
        grade="Its grade, if not the usual",
        quantity="How many",
        previous_points="A previous owner's Friendship Points on it, 0 to 2",
    )
    async def give(
        self,
        interaction: Interaction,
        character: str,
        item: str,
        grade: Grade | None = None,
        quantity: int = 1,
        previous_points: int = 0,
    ) -> None:
        await play(
            interaction,
            gm.give_item,
            character=character,
            item=item,
            grade=grade,
            quantity=quantity,
            previous_points=previous_points,
        )

    @app_commands.command(description="Take away an item, Goods or money")
    @named(character=WHO_OR_STASH, item=("The item to take", autocomplete.owned_items))
    @app_commands.describe(
        quantity="How many of the item", resource="Or the resource to take", amount=AMOUNT
    )
    async def take(
        self,
        interaction: Interaction,
        character: str,
        item: str | None = None,
        quantity: int = 1,
        resource: Resource | None = None,
        amount: float | None = None,
    ) -> None:
        await play(
            interaction,
            gm.take,
            character=character,
            item=item,
            quantity=quantity,
            resource=resource,
            amount=amount,
        )

    @app_commands.command(name="set", description="Set any number on a sheet")
    @named(character=WHO_OR_STASH, stat=("Which number", autocomplete.stats))
    @app_commands.describe(value="Its new value")
    async def set_stat(
        self, interaction: Interaction, character: str, stat: str, value: float
    ) -> None:
        await play(interaction, gm.set_stat, character=character, stat=stat, value=value)

    @app_commands.command(description="Advance the game clock, and see what arrives")
    @app_commands.describe(days="Days that pass", hours="Hours that pass")
    async def time(self, interaction: Interaction, days: int = 0, hours: int = 0) -> None:
        await play(interaction, gm.advance_time, days=days, hours=hours)

    @app_commands.command(
        description="Open or close the market, or set what is rare or abundant here"
    )
    @named(item=("An item whose supply changes", autocomplete.priced_in("tiers")))
    @app_commands.describe(
        state="Buying, selling and bartering need it open",
        supply="Rare is harder to buy and easier to sell",
    )
    async def market(
        self,
        interaction: Interaction,
        state: Literal["open", "closed"] | None = None,
        item: str | None = None,
        supply: Literal["rare", "abundant", "normal"] | None = None,
    ) -> None:
        await play(interaction, gm.market, state=state, item=item, supply=supply)


async def setup(bot: Host) -> None:
    await bot.add_cog(GameMaster())
