"""Modal forms: showing one, and reading what was submitted."""

from collections.abc import Callable, Sequence
from typing import Any

import discord

from bot.formats.numbers import read_whole
from bot.model.frozen import Frozen
from bot.model.text import shorten, titled
from bot.ui.core.base_bot import Interaction
from bot.ui.render.controls import MAX_OPTIONS

MAX_RADIO_BUTTONS = 10


class Field(Frozen):
    id: str
    label: str
    help: str = ""
    choices: Sequence[str] = ()
    text: str = ""
    required: bool = False
    long: bool = False
    files: int = 0  # how many it takes, if it asks for files
    labels: Sequence[str] = ()  # one for each choice, where the choices are not fit to show
    radio: bool = False  # show the choices as radio buttons, if there are few enough
    checkbox: bool = False
    whole: bool = False  # it asks for a whole number


class Form(Frozen):
    """What a link asks before it runs. Each field's id is an option of the link's call."""

    title: str
    fields: Sequence[Field]
    # Turns the answers into options, where they are not options as they stand.
    to_options: Callable[[dict[str, Any]], dict[str, Any]] = dict
    sample: dict[str, Any] | None = None  # options with which its action can be tried beforehand

    def options(self, interaction: Interaction) -> dict[str, Any]:
        """A field that is left empty leaves its option as the link has it."""
        typed = submitted(interaction)
        return self.to_options(
            {
                field.id: read_whole(answer, field.label) if field.whole else answer
                for field in self.fields
                if (answer := typed.get(field.id))
            }
        )


async def show_form(
    interaction: Interaction, title: str, form_id: str, fields: Sequence[Field]
) -> None:
    modal = discord.ui.Modal(title=shorten(title, 45), custom_id=form_id)
    for field in fields:
        modal.add_item(
            discord.ui.Label(
                text=shorten(field.label, 45),
                description=shorten(field.help, 100) or None,
                component=_input(field),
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
    if field.checkbox:
        return discord.ui.Checkbox(custom_id=field.id)
    if field.choices:
        return _choice(field)
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=field.id, style=style, default=field.text or None, required=field.required
    )


def _choice(field: Field) -> discord.ui.Item[Any]:
    labels = field.labels or [titled(each) if each.islower() else each for each in field.choices]
    picker: discord.ui.RadioGroup[Any] | discord.ui.Select[Any]
    if field.radio and 1 < len(labels) <= MAX_RADIO_BUTTONS:
        picker = discord.ui.RadioGroup(custom_id=field.id, required=field.required)
    else:
        picker = discord.ui.Select(
            custom_id=field.id, required=field.required, min_values=int(field.required)
        )
    for label, choice in zip(labels, field.choices[:MAX_OPTIONS], strict=False):
        picker.add_option(label=shorten(label, 100), value=choice, default=choice == field.text)
    return picker
