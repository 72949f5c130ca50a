"""The /gm commands. Discord cannot express a per-campaign GM, so each action checks for itself."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.gm import adjustments, identifying, passing_time, scenes
from bot.actions.gm.undo import undo
from bot.model.items import Grade
from bot.ui.autocomplete import completers, hauls, resources
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action, run_flow
from bot.ui.core.list_form import run_list
from bot.ui.core.paging import show_panel
from bot.ui.panels.gm import loot_tables
from bot.ui.panels.gm.loot import HAUL_FORM
from bot.ui.panels.gm.rewards import rewards
from cogs.options import AMOUNT, member, named, reasoned

WHO = ("Which character", completers.characters_in_play)
WHO_OR_STASH = ("Which character, or the stash", completers.characters_or_stash)


class GameMaster(commands.GroupCog, group_name="gm", description="Run the campaign"):
    @app_commands.command(
        description="Grant or revoke a Fine Wealth improvement, or give or lift a warning"
    )
    @named(character=WHO)
    @app_commands.describe(action="What happens", reason="The connections won or lost")
    async def fine(
        self,
        interaction: Interaction,
        character: str,
        action: Literal["grant", "warn", "lift", "revoke"],
        reason: str | None = None,
    ) -> None:
        await run_action(
            interaction, adjustments.fine, character=character, action=action, reason=reason
        )

    @app_commands.command(description="Raise a Wealth Skill by 1, twice at most")
    @named(character=WHO)
    @app_commands.describe(skill="Which skill; for Fine, use /gm fine")
    async def improve(
        self, interaction: Interaction, character: str, skill: Literal["general", "grey", "obscure"]
    ) -> None:
        await run_action(interaction, adjustments.improve, character=character, skill=skill)

    @app_commands.command(
        description="Award Goods or money: to each of the party, split among it, or to one"
    )
    @named(character=("Only to this character, or the stash", completers.characters_or_stash))
    @app_commands.describe(
        resource="What they get",
        amount=AMOUNT,
        split="Divide the amount; any remainder goes to the stash",
    )
    @app_commands.autocomplete(resource=resources.any_resource)
    @reasoned
    async def loot(
        self,
        interaction: Interaction,
        resource: str,
        amount: float,
        character: str | None = None,
        split: bool = False,
        reason: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            adjustments.give_loot,
            resource=resource,
            amount=amount,
            character=character,
            split=split,
            reason=reason,
        )

    @app_commands.command(description="Give the party a whole reward: money, items, levels")
    @app_commands.describe(
        contents="Such as: 2 Daggers, 1d4 Torches, 1 level each, Mira: Rope. Leave out for a form"
    )
    @reasoned
    async def haul(
        self, interaction: Interaction, contents: str | None = None, reason: str | None = None
    ) -> None:
        await run_list(interaction, HAUL_FORM, contents=contents, reason=reason)

    @app_commands.command(description="List, see or write the loot tables that a haul can roll on")
    @named(name=("The table to see, or the name of a new one", hauls.loot_tables))
    @app_commands.describe(lines="Its weighted lines, such as 3: 1d4 Torches; 1: nothing")
    async def table(
        self, interaction: Interaction, name: str | None = None, lines: str | None = None
    ) -> None:
        if lines:
            await run_list(interaction, loot_tables.TABLE_FORM, name=name, lines=lines)
        elif name:
            await run_flow(interaction, loot_tables.open_table, name=name)
        else:
            await show_panel(interaction, loot_tables.loot_tables)

    @app_commands.command(description="Reveal an item's secret text to everyone")
    @named(
        item=("Which item", hauls.unidentified_items),
        character=("Only this holder's", completers.characters_or_stash),
    )
    async def identify(
        self, interaction: Interaction, item: str, character: str | None = None
    ) -> None:
        await run_action(interaction, identifying.identify, item=item, character=character)

    @app_commands.command(description="Give an item from the catalogue")
    @named(character=WHO_OR_STASH, item=("What to give", completers.objects))
    @app_commands.describe(
        grade="Its grade, if not the usual",
        quantity="How many",
        previous_points="A previous owner's Friendship Points on it, 0 to 2",
        secret="Text that only GMs see, until /gm identify",
    )
    @reasoned
    async def give(
        self,
        interaction: Interaction,
        character: str,
        item: str,
        grade: Grade | None = None,
        quantity: int = 1,
        previous_points: int = 0,
        reason: str | None = None,
        secret: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            adjustments.give_item,
            character=character,
            item=item,
            grade=grade,
            quantity=quantity,
            previous_points=previous_points,
            reason=reason,
            secret=secret,
        )

    @app_commands.command(description="Take away an item, Goods or money")
    @named(character=WHO_OR_STASH, item=("The item to take", completers.owned_items))
    @app_commands.describe(
        quantity="How many of the item", resource="Or the resource to take", amount=AMOUNT
    )
    @app_commands.autocomplete(resource=resources.any_resource)
    @reasoned
    async def take(
        self,
        interaction: Interaction,
        character: str,
        item: str | None = None,
        quantity: int = 1,
        resource: str | None = None,
        amount: float | None = None,
        reason: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            adjustments.take,
            character=character,
            item=item,
            quantity=quantity,
            resource=resource,
            amount=amount,
            reason=reason,
        )

    @app_commands.command(name="set", description="Set any number on a sheet")
    @named(character=WHO_OR_STASH, stat=("Which number", completers.stats))
    @app_commands.describe(value="Its new value")
    @reasoned
    async def set_stat(
        self,
        interaction: Interaction,
        character: str,
        stat: str,
        value: float,
        reason: str | None = None,
    ) -> None:
        await run_action(
            interaction,
            adjustments.set_stat,
            character=character,
            stat=stat,
            value=value,
            reason=reason,
        )

    @app_commands.command(description="Advance the game clock, and see what arrives")
    @app_commands.describe(days="Days that pass", hours="Hours that pass")
    @named(character=("Pass time for this character alone", completers.characters_in_play))
    async def time(
        self, interaction: Interaction, days: int = 0, hours: int = 0, character: str | None = None
    ) -> None:
        await run_action(
            interaction, passing_time.advance_time, days=days, hours=hours, character=character
        )

    @app_commands.command(
        description="Open or close the market, or set what is rare or abundant here"
    )
    @named(item=("An item whose supply changes", completers.priced_in("tiers")))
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
        await run_action(interaction, adjustments.market, state=state, item=item, supply=supply)

    @app_commands.command(description="Make a character that has no player")
    @app_commands.describe(
        name="What they are called",
        kind="An ally fights beside the party",
        shares="Whether this ally's pack is shared in battle",
    )
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        kind: Literal["npc", "ally"] = "npc",
        shares: bool = False,
    ) -> None:
        await run_action(interaction, scenes.create_npc, name=name, kind=kind, shares=shares)

    @app_commands.command(
        description="Hand a character to a player, even if it retired or its player left"
    )
    @named(character=("Which character", completers.all_characters))
    @app_commands.describe(player="Its new player; leave it out to make it an NPC")
    async def assign(
        self, interaction: Interaction, character: str, player: discord.User | None = None
    ) -> None:
        await run_action(
            interaction,
            scenes.assign,
            character=character,
            player=member(player) if player else None,
        )

    @app_commands.command(
        description="Start or end a battle, which shuts the stash and shares battle items"
    )
    @app_commands.describe(action="Whether it starts or ends")
    async def battle(self, interaction: Interaction, action: Literal["start", "end"]) -> None:
        await run_action(interaction, scenes.battle, action=action)

    @app_commands.command(description="Lock or unlock the party stash")
    @app_commands.describe(action="Whether to lock or unlock it")
    async def stash(self, interaction: Interaction, action: Literal["lock", "unlock"]) -> None:
        await run_action(interaction, scenes.lock_stash, action=action)

    @app_commands.command(description="Roll effect dice for hits on an item")
    @named(character=WHO, item=("The item that is hit", completers.owned_items))
    @app_commands.describe(hits="How many hits, each costing an effect die")
    async def damage(
        self, interaction: Interaction, character: str, item: str, hits: int = 1
    ) -> None:
        await run_action(interaction, scenes.hit, character=character, item=item, hits=hits)

    @app_commands.command(description="Make a character drop what they wield")
    @named(character=WHO, item=("Only this item", completers.owned_items))
    async def disarm(
        self, interaction: Interaction, character: str, item: str | None = None
    ) -> None:
        await run_action(interaction, scenes.disarm, character=character, item=item)

    @app_commands.command(description="See who is due a Special item")
    async def rewards(self, interaction: Interaction) -> None:
        await show_panel(interaction, rewards)

    @app_commands.command(description="Reverse an entry; its roll stays on show")
    @named(entry=("Its number, from the bottom of its receipt", completers.recent_entries))
    async def undo(self, interaction: Interaction, entry: str) -> None:
        await run_action(interaction, undo, entry=entry)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(GameMaster())
