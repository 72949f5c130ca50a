"""Taking a campaign out, and bringing one in."""

import asyncio
from collections.abc import Sequence
from tempfile import TemporaryFile
from typing import IO

import discord

from bot.actions.campaign import importing
from bot.actions.campaign.configuration import require_channel_manager
from bot.actions.campaign.exporting import export
from bot.engine.action_context import action_call
from bot.formats.export.json_stream import MB, unpacked_size
from bot.formats.file_parts import piece_number
from bot.model.refusals import Refusal
from bot.ui.core.base_bot import Interaction, caller_of
from bot.ui.core.dispatch import perform_and_announce, read_context
from bot.ui.core.forms import Field, attached, show_form
from bot.ui.core.jobs import long_job
from bot.ui.core.routes import on
from bot.ui.flows.uploads import send_parts
from bot.ui.render.controls import control_id

LARGE_BYTES = 10 * MB

ABOUT_EXPORT = (
    "This file is the whole campaign, hidden items included. /campaign import opens it anywhere."
)
ABOUT_PIECES = "Add all the files from .gz.001 on, including the one that you just sent"


async def send_export(interaction: Interaction) -> None:
    (await read_context(interaction)).require_gm(or_server_manager=True)
    async with long_job(interaction, private=True):
        uploads = export(await read_context(interaction), interaction.filesize_limit)
        await send_parts(interaction, uploads, ABOUT_EXPORT, private=True)


async def import_export(interaction: Interaction, file: discord.Attachment) -> None:
    _require_importer(interaction)
    if piece_number(file.filename) is None:
        await _import(interaction, [file])
    else:  # a command's option takes only one file, but a form takes several
        field = Field("pieces", "Every numbered piece", ABOUT_PIECES, files=importing.MAX_PIECES)
        await show_form(interaction, "This export is in pieces", control_id("pieces"), [field])


@on("pieces")
async def _import_pieces(interaction: Interaction) -> None:
    _require_importer(interaction)
    files = sorted(attached(interaction), key=lambda file: piece_number(file.filename) or 0)
    numbers = [piece_number(file.filename) for file in files]
    if numbers != list(range(1, len(files) + 1)):
        raise Refusal(
            "Send each numbered piece once, from .gz.001 on, and no other file. Run /campaign "
            "import again."
        )
    await _import(interaction, files)


def _require_importer(interaction: Interaction) -> None:
    caller = caller_of(interaction)
    interaction.client.runner.require_vacant(caller)
    require_channel_manager(caller)


async def _import(interaction: Interaction, files: Sequence[discord.Attachment]) -> None:
    for file in files:
        importing.require_small(file.size)
    async with long_job(interaction, private=True):
        _require_importer(interaction)  # again, as another import may have run first
        with TemporaryFile() as joined:
            for file in files:
                await asyncio.to_thread(joined.write, await file.read())
            async with interaction.client.jobs.importing:
                await _open(interaction, joined)


async def _open(interaction: Interaction, file: IO[bytes]) -> None:
    if await asyncio.to_thread(unpacked_size, file) > LARGE_BYTES:
        interaction.client.runner.store.evict_all()
    old = await asyncio.to_thread(importing.read_export, file)
    await perform_and_announce(
        interaction, action_call(importing.import_campaign, old=old), founding=True
    )
