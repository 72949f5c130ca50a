"""What a GM is shown before a list is written."""

from bot.actions.lists.found_items import FoundItems
from bot.actions.lists.resolving import confirm_new_items
from bot.engine.action_context import ActionContext
from bot.formats.lists.entries import Clause
from bot.formats.lists.secret_text import split_secret
from bot.model.hauls import Doubt, Doubts


def confirm_reading(ctx: ActionContext, clauses: list[Clause]) -> None:
    confirm_new_items(ctx, clauses)
    if notes := [f"{each.name} // {each.note}" for each in _items(clauses) if _has_comma(each)]:
        ctx.confirm(
            "All of this is taken as a note. If it holds other items, end the note with a "
            "semicolon.\n{lines}",
            lines=notes,
        )


def doubts_of(clauses: list[Clause]) -> Doubts:
    doubts = tuple(map(_doubts, clauses))
    return doubts if any(doubts) else ()


def is_covered(doubts: Doubts, agreed: Doubts) -> bool:
    """A line can read differently once a counter, a coin or a listing that it names is gone."""
    pairs = zip(doubts, agreed, strict=True)
    return len(doubts) == len(agreed) and all(set(now) <= set(then) for now, then in pairs)


def _doubts(clause: Clause) -> tuple[Doubt, ...]:
    items = clause.entry
    if not isinstance(items, FoundItems):
        return ()
    found: dict[Doubt, object] = {
        "priced": items.is_new and items.prices,
        "unpriced": items.is_new and not items.prices,
        "comma": _has_comma(items),
    }
    return tuple(doubt for doubt, holds in found.items() if holds)


def _items(clauses: list[Clause]) -> list[FoundItems]:
    return [clause.entry for clause in clauses if isinstance(clause.entry, FoundItems)]


def _has_comma(items: FoundItems) -> bool:
    """A comma in a note may hide a new item, as a note ends only before a known name."""
    return any(", " in part for part in split_secret(items.note))
