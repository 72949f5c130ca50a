"""Commands that only the `value` rules have."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.actions import licences
from bot.model.items import LicenceKind
from bot.rules.trade import Take
from bot.ui import autocomplete
from bot.ui.host import Host, Interaction
from bot.ui.paging import look
from bot.ui.play import play
from bot.ui.views import rules
from cogs.options import TAKE, acting, named


class Value(commands.Cog):
    @app_commands.command(
        description="Apply for a licence; with no options, list yours and the kinds"
    )
    @named(
        item=("The item that it is for", autocomplete.priced_in("value", lambda spec: spec.licence))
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
            await look(interaction, partial(rules.licences, character=character))
        else:
            await play(
                interaction,
                licences.licence,
                kind=kind,
                item=item,
                expedite=expedite,
                take=take,
                character=character,
            )


async def setup(bot: Host) -> None:
    await bot.add_cog(Value())
