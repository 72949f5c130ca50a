"""What a GM is shown before a list is written."""

from bot.actions.lists.found_items import FoundItems
from bot.actions.lists.resolving import confirm_new_items
from bot.engine.action_context import ActionContext
from bot.formats.lists.entries import Clause
from bot.formats.lists.secret_text import split_secret


def confirm_reading(ctx: ActionContext, clauses: list[Clause]) -> None:
    confirm_new_items(ctx, clauses)
    if notes := [f"{each.name} // {each.note}" for each in _items(clauses) if _has_comma(each)]:
        ctx.confirm(
            "All of this is taken as a note. If it holds other items, end the note with a "
            "semicolon.\n{lines}",
            lines=notes,
        )


def is_asked_about(clauses: list[Clause]) -> bool:
    return any(each.is_new or _has_comma(each) for each in _items(clauses))


def _items(clauses: list[Clause]) -> list[FoundItems]:
    return [clause.entry for clause in clauses if isinstance(clause.entry, FoundItems)]


def _has_comma(items: FoundItems) -> bool:
    """A comma in a note may hide a new item, as a note ends only before a known name."""
    return any(", " in part for part in split_secret(items.note))
