"""What the GM's pages share: the way back, and paging through the characters."""

from collections.abc import Sequence

from bot.engine.calls import ViewCall, view_named
from bot.engine.read_context import ReadContext
from bot.engine.registry import Function
from bot.model.character import Character
from bot.model.frozen import replace
from bot.model.text import name_key
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Control, Link
from bot.ui.core.paging import Page

CHARACTERS_PER_PAGE = 20
NAME = Field("character", "The character's name", required=True)


def home() -> ViewCall:
    """By name, since that page imports those that lead back to it."""
    return view_named("party", {})


def back() -> Link:
    return Link("Home", home())


def with_controls(page: Page, controls: Sequence[Control], basis: object = None) -> Page:
    """The page as part of the GM's panel: for its reader alone, and with the way back."""
    return replace(page, controls=[*controls, back()], shareable=False, basis=basis)


def characters_in_play(ctx: ReadContext) -> list[Character]:
    """The party here, and then everyone else, each by name."""
    party = {each.id for each in ctx.state.party}
    return sorted(
        (each for each in ctx.all_characters() if not each.retired),
        key=lambda each: (each.id not in party, name_key(ctx.name_of(each))),
    )


def find_by_name(draw: Function) -> Link:
    """It saves paging through the characters."""
    return Link("Find by name", ViewCall(draw), form=Form("Find a character", [NAME]))
