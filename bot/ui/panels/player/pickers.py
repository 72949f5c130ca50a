"""A page on which one thing is picked from many."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from bot.engine.calls import ViewCall
from bot.model.text import shorten
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.paging import Page, page_of
from bot.ui.render.controls import MAX_OPTIONS

T = TypeVar("T")

MENUS_PER_PAGE = 3


def find_link(call: ViewCall, label: str = "Find") -> Link:
    """For a view that takes `search`."""
    field = Field("search", "Name", "Or part of one, or a kind such as weapon", required=True)
    return Link(label, call, form=Form("Find an item", [field], _shortened))


def _shortened(answers: dict[str, str]) -> dict[str, str]:
    return {name: typed.strip()[:200] for name, typed in answers.items()}


def picker(
    title: str,
    lines: Sequence[str],
    buttons: Sequence[Link],
    things: Sequence[T],
    link_to: Callable[[T], Link],
    number: int,
) -> Page:
    shown, number, count = page_of(things, number, MENUS_PER_PAGE * MAX_OPTIONS)
    links = [link_to(thing) for thing in shown]
    length = ceil(len(links) / ceil(len(links) / MAX_OPTIONS)) if links else 1  # evenly
    runs = [links[at : at + length] for at in range(0, len(links), length)]
    menus = [
        LinkMenu(_span(run) if len(things) > MAX_OPTIONS else "Pick one…", run) for run in runs
    ]
    controls: list[Control] = [*buttons, *menus]
    return Page(title, lines, number, number + 1 < count, count, controls, shareable=False)


def _span(links: Sequence[Link]) -> str:
    """By first words, as a phone shows about thirty characters."""
    ends = (shorten(link.label.split()[0], 14) for link in (links[0], links[-1]))
    return "From {} to {}".format(*ends)
