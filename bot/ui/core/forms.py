"""Modal forms: showing one, and reading what was submitted."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.model.frozen import Frozen
from bot.model.text import shorten, titled
from bot.ui.core.base_bot import Interaction


class Field(Frozen):
    id: str
    label: str
    help: str = ""
    choices: Sequence[str] = ()
    text: str = ""
    required: bool = False
    long: bool = False
    files: int = 0  # how many it takes, if it asks for files


async def show_form(
    interaction: Interaction, title: str, form_id: str, fields: Sequence[Field]
) -> None:
    modal = discord.ui.Modal(title=shorten(title, 45), custom_id=form_id)
    for field in fields:
        modal.add_item(
            discord.ui.Label(
                text=field.label, description=field.help or None, component=_input(field)
            )
        )
    modal.stop()  # like buttons, forms are routed by their ids and never stored
    await interaction.response.send_modal(modal)


def submitted(interaction: Interaction) -> dict[str, str]:
    data: Any = interaction.data
    inputs = (row.get("component") or row["components"][0] for row in data["components"])
    return {
        each["custom_id"]: each.get("value") or ", ".join(each.get("values") or ())
        for each in inputs
    }


def attached(interaction: Interaction) -> list[discord.Attachment]:
    data: Any = interaction.data
    described = data.get("resolved", {}).get("attachments", {}).values()
    state = interaction._state  # discord.py builds attachments only for the forms that it stores
    return [discord.Attachment(data=each, state=state) for each in described]


def _input(field: Field) -> discord.ui.Item[Any]:
    if field.files:
        return discord.ui.FileUpload(custom_id=field.id, max_values=field.files)
    if not field.choices:
        style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
        return discord.ui.TextInput(
            custom_id=field.id, style=style, default=field.text or None, required=field.required
        )
    options = [
        discord.SelectOption(
            label=titled(choice) if choice.islower() else choice,
            value=choice,
            default=choice == field.text,
        )
        for choice in field.choices[:25]
    ]
    return discord.ui.Select(
        custom_id=field.id, options=options, required=field.required, min_values=int(field.required)
    )
