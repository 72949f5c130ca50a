"""Controls that stand for a call. All that a press needs outlasts the process.

A control's id holds a reference: the call's own JSON where that fits, and otherwise a token and
an index into the `pending` table, which keeps it for a day and for one person.
"""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.engine.calls import Call, ViewCall, decode_call, encode_calls
from bot.model.frozen import Frozen
from bot.store.writer import NotSaved
from bot.ui.core.base_bot import Interaction
from bot.ui.core.forms import Form
from bot.ui.render.controls import Button, Menu, control_id

MAX_REFERENCE_BYTES = 76  # of the 100 characters that Discord allows an id


class Link(Frozen):
    """A button that runs an action, opens a view or starts a flow, as often as it is pressed."""

    label: str
    call: Call
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    description: str = ""  # under its label, in a menu
    # These two work only on a page: see `panel_controls`.
    form: Form | None = None
    then: ViewCall | None = None  # what the page becomes after an action; by default, itself


class LinkMenu(Frozen):
    prompt: str
    links: Sequence[Link]


Control = Button | Menu | Link | LinkMenu


def fits_in_id(call: Call) -> bool:
    return len(encode_calls([call])) <= MAX_REFERENCE_BYTES


async def references_to(interaction: Interaction, calls: Sequence[Call]) -> list[str]:
    """One for each call. It is empty for a long call while nothing can be saved."""
    bodies = [encode_calls([call]) for call in calls]
    token = ""
    if any(len(body) > MAX_REFERENCE_BYTES for body in bodies):
        with suppress(NotSaved):
            pending = interaction.client.runner.store.pending
            token = await pending.put(interaction.user.id, encode_calls(list(calls)))
    return [
        body.decode() if len(body) <= MAX_REFERENCE_BYTES else token and f"{token}:{index}"
        for index, body in enumerate(bodies)
    ]


async def call_at(interaction: Interaction, reference: str) -> Call:
    if reference.startswith("["):
        return decode_call(reference.encode())
    token, _, index = reference.partition(":")
    body = await interaction.client.runner.store.pending.get(interaction.user.id, token)
    return decode_call(body, int(index))


async def with_ids(interaction: Interaction, controls: Sequence[Control]) -> list[Button | Menu]:
    """The controls, with each link turned into a plain button or menu."""
    calls = [link.call for control in controls for link in links_of(control)]
    references = iter(await references_to(interaction, calls))
    made: list[Button | Menu] = []
    for place, control in enumerate(controls):  # the place keeps a message's ids distinct
        options = [
            (link.label, found, link.description)
            for link in links_of(control)
            if (found := next(references))
        ]
        if isinstance(control, Button | Menu):
            made.append(control)
        elif isinstance(control, LinkMenu) and options:
            made.append(Menu(control.prompt, control_id("link", place), options))
        elif isinstance(control, Link) and options:
            label, reference, _ = options[0]
            made.append(Button(label, control_id("link", place, reference), control.style))
    return made


def links_of(control: Control) -> Sequence[Link]:
    if isinstance(control, LinkMenu):
        return control.links
    return [control] if isinstance(control, Link) else []
