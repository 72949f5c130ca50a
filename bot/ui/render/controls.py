"""Buttons and menus, and the JSON in which Discord takes them."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.model.frozen import Frozen
from bot.model.text import shorten

MAX_OPTIONS = 25  # in one menu
_ROW_WIDTH = 5  # in buttons; a menu fills its row
_ROW, _BUTTON, _MENU = 1, 2, 3  # Discord's types of component

Json = dict[str, Any]


class Button(Frozen):
    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


class Menu(Frozen):
    prompt: str
    id: str
    options: Sequence[tuple[str, ...]]  # label, value and perhaps a description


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


class ControlRows(discord.ui.View):
    """A view that is only ever sent, so it builds no items: presses are routed by their ids."""

    timeout = None

    def __init__(self, controls: Sequence[Button | Menu]) -> None:
        self._controls = controls

    def is_finished(self) -> bool:
        return True  # so discord.py never stores it

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False

    def to_components(self) -> list[Json]:
        """A button goes in the first row that has room for it."""
        rows: list[list[Json]] = []
        buttons: list[Json] = []
        for control in self._controls:
            if isinstance(control, Menu):
                rows.append([_menu(control)])
                continue
            if len(buttons) % _ROW_WIDTH == 0:
                rows.append(buttons := [])
            buttons.append(_button(control))
        return [{"type": _ROW, "components": row} for row in rows]


def _button(button: Button) -> Json:
    return {
        "type": _BUTTON,
        "custom_id": button.id,
        "label": shorten(button.label, 80),
        "style": button.style.value,
        "disabled": button.disabled,
    }


def _menu(menu: Menu) -> Json:
    options = [_option(*each) for each in menu.options[:MAX_OPTIONS]]
    return {"type": _MENU, "custom_id": menu.id, "placeholder": menu.prompt, "options": options}


def _option(label: str, value: str, description: str = "") -> Json:
    option = {"label": shorten(label, 100), "value": value}
    return option | {"description": shorten(description, 100)} if description else option
