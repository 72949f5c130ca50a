"""The way back to a character's sheet, for the pages that the sheet itself leads to."""

from bot.engine.calls import ViewCall, view_named
from bot.model.character import Character
from bot.ui.core.links import Link


def home_of(character: Character) -> ViewCall:
    return view_named("sheet", {"character": str(character)})


def home_link(character: Character) -> Link:
    return Link("Home", home_of(character))
