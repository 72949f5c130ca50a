"""What the controls on an expedition's card do."""

from bot.actions.expeditions import rosters
from bot.engine.action_context import ActionCall
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import perform_and_announce
from bot.ui.core.routes import on


@on("expedition_join")
@on("expedition_add")
async def _join(interaction: Interaction, expedition: str, character: str | None = None) -> None:
    call = ActionCall(rosters.join_expedition, {"character": character}, place=int(expedition))
    await perform_and_announce(interaction, call)


@on("expedition_leave")
async def _leave(interaction: Interaction, expedition: str) -> None:
    call = ActionCall(rosters.leave_expedition, place=int(expedition))
    await perform_and_announce(interaction, call)
