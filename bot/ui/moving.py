"""Taking a campaign out, bringing one in, and deleting one."""

from bot.actions.exporting import export
from bot.ui.host import Interaction
from bot.ui.play import seat_of
from bot.ui.replies import defer
from bot.ui.uploads import send_parts

ABOUT_EXPORT = (
    "This file is the whole campaign, hidden items included. /campaign import opens it anywhere."
)


async def send_export(interaction: Interaction) -> None:
    seat = await seat_of(interaction)
    seat.require_gm(or_server_manager=True)
    await defer(interaction, private=True)
    await send_parts(
        interaction, export(seat, interaction.filesize_limit), ABOUT_EXPORT, private=True
    )
