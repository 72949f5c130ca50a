"""Files that people send, and files that may run to several parts."""

from collections.abc import AsyncIterator

from bot.actions.items import catalogue_export
from bot.formats.catalogue import files
from bot.formats.file_parts import Upload, piece_number
from bot.ui.core.base_bot import Interaction
from bot.ui.core.dispatch import read_context
from bot.ui.core.jobs import long_job
from bot.ui.core.replies import reply
from bot.ui.render.messages import OutgoingMessage, embed

ABOUT_PIECES = (
    "It is too big for one file, so it comes in numbered pieces. Keep them all: joined in order, "
    "they are one gzip file."
)
ABOUT_CATALOGUE = "Edit this and bring it back with /catalogue import. Hidden items are in it."


async def send_parts(
    interaction: Interaction, uploads: AsyncIterator[Upload], about: str, *, private: bool
) -> int | None:
    """Returns the id of the first file's message, once they have all been sent."""
    sent: list[int | None] = []
    async for upload in uploads:
        lines = ["It continues in this file." if sent else about]
        if piece_number(upload.name) == 1:
            lines.append(ABOUT_PIECES)
        post = OutgoingMessage(embed(None, lines), files=[upload])
        sent.append(await reply(interaction, post, private=private))
        del upload, post  # before the next file is made
    return next(iter(sent), None)


async def export_catalogue(interaction: Interaction, kind: files.Format, shipped: bool) -> None:
    (await read_context(interaction)).require_gm()
    async with long_job(interaction, private=True):
        uploads = catalogue_export.export_items(await read_context(interaction), kind, shipped)
        await send_parts(interaction, uploads, ABOUT_CATALOGUE, private=True)
