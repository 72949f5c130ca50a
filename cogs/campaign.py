"""The /campaign commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.campaign import channels, configuration, resources
from bot.model.state import Carrying, Preset
from bot.rules.rule_set import ECONOMIES
from bot.ui.autocomplete import campaigns as listings
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action, run_flow
from bot.ui.core.errors import handle_errors
from bot.ui.core.paging import show_panel
from bot.ui.flows import campaign_deletion, campaign_export
from bot.ui.flows.campaign_creation import set_up
from bot.ui.flows.campaign_settings import add_channel_to, change_channel, change_gm, check_channels
from bot.ui.panels.rules import settings
from cogs.options import given, member_or_role

ECONOMY_CHOICES = [app_commands.Choice(name=name, value=name) for name in ECONOMIES]


class Campaigns(commands.GroupCog, group_name="campaign", description="Set up and move campaigns"):
    @app_commands.command(description="Start a campaign in this channel, with you as GM")
    @app_commands.describe(
        name="What the campaign is called",
        preset="Its rules; mixed plays goods, value and score together",
        gm="Another person or a role that is also GM",
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        preset: Preset = "mixed",
        gm: discord.Member | discord.Role | None = None,
    ) -> None:
        await handle_errors(
            interaction,
            lambda: set_up(interaction, name, preset, member_or_role(gm) if gm else None),
        )

    @app_commands.command(description="Give the campaign another name")
    @app_commands.describe(name="What it is now called")
    async def rename(self, interaction: Interaction, name: str) -> None:
        await run_action(interaction, configuration.rename_campaign, name=name)

    @app_commands.command(description="See the rules in force; a GM's options change them")
    @app_commands.describe(
        preset="Switch to a preset's economies, carrying and criticals",
        turn_on="An economy to switch on",
        turn_off="An economy to switch off; what characters have under it is kept",
        carrying="What limits a pack",
        criticals="A 10 is always a critical success (natural), or flips a coin for one",
        oversight="Strict sends searches, sales, gain rolls and newcomers to a GM",
        buying="Buy on the open market too, or only from shops",
        pool_limit="The highest score that merging can make",
        sell_percent="How much of its price in coins a sale pays, 0 to 100",
        clock="Whether only a GM moves the clock, or it also runs in real time",
        pace="Under a real clock: game hours for each real hour",
        accessory_slots="How many accessories can be equipped, 0 to 10",
        catalogue="Own hides the shipped items, and leaves this campaign's",
    )
    @app_commands.choices(turn_on=ECONOMY_CHOICES, turn_off=ECONOMY_CHOICES)
    async def rules(
        self,
        interaction: Interaction,
        preset: Preset | None = None,
        turn_on: str | None = None,
        turn_off: str | None = None,
        carrying: Carrying | None = None,
        criticals: Literal["natural", "coin"] | None = None,
        oversight: Literal["open", "strict"] | None = None,
        buying: Literal["anywhere", "shops"] | None = None,
        pool_limit: Literal[6, 7] | None = None,
        sell_percent: int | None = None,
        accessory_slots: int | None = None,
        catalogue: Literal["shipped", "own"] | None = None,
        clock: Literal["gm", "real"] | None = None,
        pace: int | None = None,
    ) -> None:
        economies = {name: on for name, on in ((turn_on, True), (turn_off, False)) if name}
        house_rules = given(
            carrying=carrying,
            criticals=criticals,
            oversight=oversight,
            buying=buying,
            pool_limit=pool_limit,
            sell_percent=sell_percent,
            accessory_slots=accessory_slots,
            catalogue=catalogue,
            clock=clock,
            pace=pace,
        )
        if preset or economies or house_rules:
            await run_action(
                interaction,
                configuration.set_rules,
                preset=preset,
                economies=economies,
                settings=house_rules,
            )
        else:
            await check_channels(interaction)
            await show_panel(interaction, settings)

    @app_commands.command(
        description="Add or remove a channel or category, or choose a log channel"
    )
    @app_commands.describe(
        action="What to do; log copies every receipt there",
        channel="Which, if not this one",
        campaign="To add a channel from outside the campaign: its name",
    )
    @app_commands.autocomplete(campaign=listings.suggest_in_play)
    async def channel(
        self,
        interaction: Interaction,
        action: channels.ChannelAction,
        channel: app_commands.AppCommandChannel | app_commands.AppCommandThread | None = None,
        campaign: str | None = None,
    ) -> None:
        target = channels.Channel(
            channel.id if channel else interaction.channel_id or 0,
            may_manage=(channel or interaction).permissions.manage_channels,
            takes_messages=channel is None
            or channel.type.name not in ("category", "forum", "media"),
        )
        if campaign and action == "add":
            await run_flow(interaction, add_channel_to, name=campaign, channel=target)
        else:
            await handle_errors(interaction, lambda: change_channel(interaction, action, target))

    @app_commands.command(description="Name the campaign's coins")
    @app_commands.describe(
        denominations="Each with its worth in the smallest: crown = 240, shilling = 12, penny = 1"
    )
    async def money(self, interaction: Interaction, denominations: str) -> None:
        await run_action(interaction, resources.set_money, denominations=denominations)

    @app_commands.command(description="Keep a number of your own for each character, such as XP")
    @app_commands.describe(
        action="Whether to add or remove it",
        name="What it is called",
        tradable="Whether it can be given and traded",
    )
    async def counter(
        self,
        interaction: Interaction,
        action: Literal["add", "remove"],
        name: str,
        tradable: bool = False,
    ) -> None:
        await run_action(
            interaction, resources.set_counter, action=action, name=name, tradable=tradable
        )

    @app_commands.command(description="Appoint or remove a GM")
    @app_commands.describe(action="Whether to appoint or remove them", who="A person, or a role")
    async def gm(
        self,
        interaction: Interaction,
        action: Literal["add", "remove"],
        who: discord.User | discord.Member | discord.Role,
    ) -> None:
        await handle_errors(
            interaction, lambda: change_gm(interaction, action, member_or_role(who))
        )

    @app_commands.command(description="Download the whole campaign as JSON")
    async def export(self, interaction: Interaction) -> None:
        await handle_errors(interaction, lambda: campaign_export.send_export(interaction))

    @app_commands.command(
        name="import", description="Continue an exported campaign in this channel"
    )
    @app_commands.describe(file="The export, or its first part")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await handle_errors(interaction, lambda: campaign_export.import_export(interaction, file))

    @app_commands.command(description="Delete the campaign; it can be restored for 30 days")
    async def delete(self, interaction: Interaction) -> None:
        await handle_errors(interaction, lambda: campaign_deletion.ask_to_delete(interaction))

    @app_commands.command(description="Bring a deleted campaign back, in this channel")
    @app_commands.describe(campaign="Its name")
    @app_commands.autocomplete(campaign=listings.suggest_deleted)
    async def restore(self, interaction: Interaction, campaign: str) -> None:
        await run_flow(interaction, campaign_deletion.restore, name=campaign)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Campaigns())
