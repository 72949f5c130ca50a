"""Who gets an entry of a haul, by its label and its `each`."""

import re

from bot.engine.read_context import ReadContext
from bot.formats.lists.entries import Clause, GainRoll, Raise
from bot.model.character import Character
from bot.model.refusals import NeedsChoice, Refusal
from bot.model.text import name_key

_EVERYONE = ("each", "everyone", "all")
_GROUPS = (*_EVERYONE, "party", "theparty", "shared", "loot", "haul")


def receivers_of(ctx: ReadContext, clause: Clause) -> tuple[int, ...] | None:
    """None if it is to be shared. A level or a gain roll cannot be, so everyone gets one."""
    is_personal = isinstance(clause.entry, Raise | GainRoll)
    key = "" if clause.label and ctx.is_taken(clause.label) else name_key(clause.label)
    named = _named(ctx, clause.label) if clause.label and key not in _GROUPS else []
    # A label runs to the end of its line, but `each` cannot mean one character.
    if named and not (clause.each and len(named) == 1):
        if is_personal and not all(each.is_person for each in named):
            raise Refusal(
                "The stash holds only items, Goods and money. Name a character for the rest."
            )
        return tuple(dict.fromkeys(each.id for each in named))
    if clause.each or is_personal or key in _EVERYONE:
        return tuple(member.id for member in ctx.state.party)
    return None


def _named(ctx: ReadContext, label: str) -> list[Character]:
    names = [label] if ctx.is_taken(label) else re.split(r" (?:and|&|\+) ", label)
    try:
        return [ctx.find_character(name, stash=True) for name in names]
    except NeedsChoice as doubt:
        raise doubt.without_buttons() from None
