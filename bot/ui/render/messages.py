"""A message before it is sent: its embed, its controls and whom it pings."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.formats.file_parts import Upload
from bot.model.frozen import Frozen
from bot.model.outcome import Tone
from bot.model.text import shorten

COLOURS: dict[Tone, int] = {"good": 0x3BA55D, "bad": 0xD9534F, "plain": 0x5865F2}
WAITING = 0xE0A82E
MAX_DESCRIPTION_LENGTH = 3_800
MAX_OPTIONS = 25  # in one menu
_GAP = "\u200b"  # an empty line that no client collapses


class Button(Frozen):
    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


class Menu(Frozen):
    prompt: str
    id: str
    options: Sequence[tuple[str, ...]]  # label, value and perhaps a description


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
            fields["view"] = _view(self.controls) if self.controls else None
        if self.files:
            files = [_File(BytesIO(upload.data), upload.name) for upload in self.files]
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


def control_id(verb: str, *arguments: object) -> str:
    """All that a press needs is in its id, so controls outlast the process."""
    return ":".join(map(str, (verb, *arguments)))


def verb_of(control: Button | Menu) -> str:
    return control.id.partition(":")[0]


def primary(label: str, verb: str, *arguments: object) -> Button:
    return Button(label, control_id(verb, *arguments), discord.ButtonStyle.primary)


def secondary(label: str, verb: str, *arguments: object) -> Button:
    return Button(label, control_id(verb, *arguments))


def danger(label: str, verb: str, *arguments: object) -> Button:
    return Button(label, control_id(verb, *arguments), discord.ButtonStyle.danger)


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


def _view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in controls:
        if isinstance(control, Button):
            label = shorten(control.label, 80)
            view.add_item(
                discord.ui.Button(
                    label=label,
                    custom_id=control.id,
                    style=control.style,
                    disabled=control.disabled,
                )
            )
        else:
            options = [_option(*each) for each in control.options[:MAX_OPTIONS]]
            view.add_item(
                discord.ui.Select(placeholder=control.prompt, custom_id=control.id, options=options)
            )
    view.stop()  # so discord.py never stores it: presses are routed by their ids
    return view


def _option(label: str, value: str, description: str = "") -> discord.SelectOption:
    return discord.SelectOption(
        label=shorten(label, 100), value=value, description=shorten(description, 100) or None
    )
