"""Sending files that may run to several parts."""

from collections.abc import AsyncIterator

from bot.actions.files import Upload
from bot.ui.host import Interaction
from bot.ui.posts import Post, embed
from bot.ui.replies import reply


async def send_parts(
    interaction: Interaction, uploads: AsyncIterator[Upload], about: str, *, private: bool
) -> None:
    lines = [about]
    async for upload in uploads:
        await reply(interaction, Post(embed(None, lines), files=[upload]), private=private)
        lines = ["The ledger continues in this part."]
