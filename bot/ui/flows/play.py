"""The Play button, which opens the panel that suits whoever presses it."""

from bot.engine.calls import ViewCall
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import read_context
from bot.ui.core.paging import run_call
from bot.ui.core.routes import on
from bot.ui.panels.party import party
from bot.ui.panels.sheet import sheet


@on("play")
async def _play(interaction: Interaction) -> None:
    ctx = await read_context(interaction)
    only_runs_the_game = ctx.is_gm and not ctx.active_character()
    await run_call(interaction, ViewCall(party if only_runs_the_game else sheet))
