"""A message before it is sent: its embed, its controls and whom it pings."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.formats.file_parts import Upload
from bot.model.frozen import Frozen
from bot.model.outcome import Tone
from bot.model.text import shorten
from bot.ui.render.controls import Button, ControlRows, Menu

COLOURS: dict[Tone, int] = {"good": 0x3BA55D, "bad": 0xD9534F, "plain": 0x5865F2}
WAITING = 0xE0A82E
MAX_DESCRIPTION_LENGTH = 3_800
_GAP = "\u200b"  # an empty line that no client collapses


class _SharedBytes(BytesIO):
    def getbuffer(self) -> memoryview:
        """aiohttp asks only for its length, and a view that can be written would copy it all."""
        return memoryview(self.getvalue())


class _File(discord.File):
    def close(self) -> None:
        """discord.py leaves a sent buffer in a reference cycle, and cycles are rarely collected."""
        super().close()
        self.fp.close()


class OutgoingMessage(Frozen):
    embed: discord.Embed
    controls: Sequence[Button | Menu] = ()
    users: Sequence[int] = ()
    roles: Sequence[int] = ()
    files: Sequence[Upload] = ()

    def fields(self, *, editing: bool = False) -> dict[str, Any]:
        """Arguments for discord.py, made afresh because sending uses a file up."""
        fields: dict[str, Any] = {"embed": self.embed}
        if self.controls or editing:
            fields["view"] = ControlRows(self.controls) if self.controls else None
        if self.files:
            files = [_File(_SharedBytes(upload.data), upload.name) for upload in self.files]
            fields["attachments" if editing else "files"] = files
        if self.users or self.roles:
            mentions = [
                *(f"<@{user}>" for user in self.users),
                *(f"<@&{role}>" for role in self.roles),
            ]
            fields["content"] = " ".join(mentions)
            fields["allowed_mentions"] = discord.AllowedMentions(
                everyone=False,
                users=[discord.Object(user) for user in self.users],
                roles=[discord.Object(role) for role in self.roles],
            )
        return fields


def embed(title: str | None, lines: Sequence[str], colour: int = COLOURS["plain"]) -> discord.Embed:
    """Both arguments are markdown, already escaped."""
    return discord.Embed(
        title=title and shorten(title, 256),
        description="\n".join(line or _GAP for line in lines) or None,
        colour=colour,
    )


def fitted(
    title: str | None, lines: Sequence[str], colour: int, filename: str
) -> tuple[discord.Embed, list[Upload]]:
    """An embed of as many lines as fit, and a file of them all if some do not."""
    room = MAX_DESCRIPTION_LENGTH
    for shown, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            more = f"…and {len(lines) - shown:,} more lines, in the attached file."
            return embed(title, [*lines[:shown], more], colour), [
                Upload(filename, "\n".join(lines).encode())
            ]
    return embed(title, lines, colour), []
