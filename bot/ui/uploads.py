"""Files that people send, and files that may run to several parts."""

import asyncio
from collections.abc import AsyncIterator

import discord

from bot.actions import homebrew
from bot.actions.files import Upload
from bot.actions.turn import intend
from bot.catalogue import files
from bot.ui.host import Interaction
from bot.ui.play import carry_out, seat_of
from bot.ui.posts import Post, embed
from bot.ui.replies import defer, reply


async def send_parts(
    interaction: Interaction, uploads: AsyncIterator[Upload], about: str, *, private: bool
) -> None:
    lines = [about]
    async for upload in uploads:
        await reply(interaction, Post(embed(None, lines), files=[upload]), private=private)
        lines = ["It continues in this file."]


async def import_catalogue(interaction: Interaction, file: discord.Attachment) -> None:
    (await seat_of(interaction)).require_gm()
    files.require_readable(file.filename, file.size)
    await defer(interaction, private=True)
    listing = await asyncio.to_thread(files.read_catalogue, file.filename, await file.read())
    await carry_out(
        interaction, intend(homebrew.import_items, specs=listing.specs, ignored=listing.ignored)
    )


async def export_catalogue(interaction: Interaction, kind: files.Format, shipped: bool) -> None:
    seat = await seat_of(interaction)
    seat.require_gm()
    await defer(interaction, private=True)
    about = "Edit this and bring it back with /catalogue import. Hidden items are in it."
    await send_parts(interaction, homebrew.export_items(seat, kind, shipped), about, private=True)
