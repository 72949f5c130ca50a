"""The /item commands."""

from discord import app_commands
from discord.ext import commands

from bot.actions.items import gear
from bot.ui.autocomplete import completers
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from bot.ui.core.paging import show_panel
from bot.ui.panels.item import item_card
from cogs.options import acting, acting_or_stash, named

OWNED = ("Which item", completers.owned_items)
JUNK_WEIGHTS = {
    "a trinket": 0,
    "fits a hand": 1,
    "a pot or tool": 2,
    "weapon-sized": 5,
    "armour-sized": 10,
}


class Items(commands.GroupCog, group_name="item", description="Look after what is in your pack"):
    @app_commands.command(description="See what an item is, costs and does")
    @named(
        item=("Yours, or any in the catalogue", completers.known_items),
        character=("Whose, if not yours", completers.all_characters),
    )
    async def info(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        await show_panel(interaction, item_card, item=item, character=character)

    @app_commands.command(description="Add junk or a keepsake, which has no price")
    @named(item=("What it is", completers.junk))
    @app_commands.choices(
        weight=[
            app_commands.Choice(name=f"{weight}: {size}", value=weight)
            for size, weight in JUNK_WEIGHTS.items()
        ]
    )
    @app_commands.describe(
        quantity="How many",
        weight="How heavy one is",
        tags="Tags, with commas between",
        note="A note on it",
    )
    @acting
    async def add(
        self,
        interaction: Interaction,
        item: str,
        quantity: int = 1,
        weight: int | None = None,
        tags: str = "",
        note: str = "",
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            gear.add,
            item=item,
            quantity=quantity,
            weight=weight,
            tags=tags,
            note=note,
            character=character,
        )

    @app_commands.command(description="Write on an item, such as the spell in a scroll")
    @named(item=OWNED)
    @app_commands.describe(
        note="The note; leave it out to clear one", quantity="How many to write it on"
    )
    @acting_or_stash
    async def note(
        self,
        interaction: Interaction,
        item: str,
        note: str = "",
        quantity: int = 1,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            gear.write_note,
            item=item,
            note=note,
            quantity=quantity,
            character=character,
        )

    @app_commands.command(description="Throw an item away for good")
    @named(item=OWNED)
    @app_commands.describe(quantity="How many")
    @acting
    async def discard(
        self, interaction: Interaction, item: str, quantity: int = 1, character: str | None = None
    ) -> None:
        await run_action(
            interaction, gear.discard, item=item, quantity=quantity, character=character
        )

    @app_commands.command(description="Try to mend a damaged or disabled item")
    @named(item=OWNED)
    @app_commands.describe(
        skill="Your skill's number, which 3d6 must not exceed, before the penalty"
    )
    @acting
    async def repair(
        self, interaction: Interaction, item: str, skill: int, character: str | None = None
    ) -> None:
        await run_action(interaction, gear.repair, item=item, skill=skill, character=character)

    @app_commands.command(description="Get back something that was dropped or is kept elsewhere")
    @named(item=OWNED)
    @app_commands.describe(quantity="How many, if not all")
    @acting
    async def fetch(
        self,
        interaction: Interaction,
        item: str,
        quantity: int | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(interaction, gear.fetch, item=item, quantity=quantity, character=character)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Items())
