"""Commands that only the `value` rules have."""

from discord import app_commands
from discord.ext import commands

from bot.actions.economies import value as value_actions
from bot.model.items import Feat, LicenceKind
from bot.rules.economy import Portion, Size, Take
from bot.rules.games.value.on_hand import is_common
from bot.ui.autocomplete import completers
from bot.ui.core.base_bot import BaseBot, Interaction
from bot.ui.core.dispatch import run_action
from bot.ui.core.paging import show_panel
from bot.ui.panels import rules
from bot.ui.panels.appraisal import appraisal
from cogs.options import PORTION, SIZE, TAKE, acting, given, named


class Value(commands.Cog):
    @app_commands.command(
        description="Apply for a licence; with no options, list yours and the kinds"
    )
    @named(
        item=(
            "The item that it is for",
            completers.priced_in("value", lambda definition: definition.licence),
        )
    )
    @app_commands.describe(
        kind="Apply by kind, to cover the first such item that you buy",
        expedite="Add a High Society check, to wait hours instead of days",
        take=TAKE,
    )
    @acting
    async def licence(
        self,
        interaction: Interaction,
        kind: LicenceKind | None = None,
        item: str | None = None,
        expedite: bool = False,
        take: Take | None = None,
        character: str | None = None,
    ) -> None:
        if kind is None and item is None and not expedite and take is None:
            await show_panel(interaction, rules.licences, character=character)
        else:
            await run_action(
                interaction,
                value_actions.licence,
                kind=kind,
                item=item,
                expedite=expedite,
                take=take,
                character=character,
            )

    @app_commands.command(description="Check whether you already own a common item")
    @named(item=("Something of Value 11 or less", completers.priced_in("value", is_common)))
    @acting
    async def onhand(
        self, interaction: Interaction, item: str, character: str | None = None
    ) -> None:
        await run_action(interaction, value_actions.onhand, item=item, character=character)

    @app_commands.command(description="Buy an investment, which pays every 365 days")
    @app_commands.describe(value="Its Value", take=TAKE)
    @acting
    async def invest(
        self,
        interaction: Interaction,
        value: int,
        take: Take | None = None,
        character: str | None = None,
    ) -> None:
        await run_action(
            interaction, value_actions.invest, value=value, take=take, character=character
        )

    @app_commands.command(
        description="Work out the Value of a magic item, or of several or part of something"
    )
    @named(item=("The base item", completers.priced_in("value")))
    @app_commands.describe(
        power="The power of its magic ability",
        limited_uses="Five uses a day: −1",
        used_up="Five uses in all: −4, and limited uses with it",
        expert_user="It works only with this feat: −2",
        divine="Divine magic: +2, and a Restricted licence",
        prohibited="Prohibited arcane magic: +4, and an Illegal licence",
        more_abilities="Further abilities, such as: 2 limited divine; 1 used up",
        value="The base item's Value, if it is unlisted",
        name="What to call the result",
        quantity="How many",
        size=SIZE,
        portion=PORTION,
    )
    async def appraise(
        self,
        interaction: Interaction,
        item: str | None = None,
        power: int | None = None,
        limited_uses: bool = False,
        used_up: bool = False,
        expert_user: Feat | None = None,
        divine: bool = False,
        prohibited: bool = False,
        more_abilities: str = "",
        value: int | None = None,
        name: str | None = None,
        quantity: int = 1,
        size: Size = "medium",
        portion: Portion = "whole",
    ) -> None:
        design = given(
            item=item,
            power=power,
            limited_uses=limited_uses,
            used_up=used_up,
            expert_user=expert_user,
            divine=divine,
            prohibited=prohibited,
            more_abilities=more_abilities,
            value=value,
            name=name,
            quantity=quantity,
            size=size,
            portion=portion,
        )
        await show_panel(interaction, appraisal, design=design)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Value())
