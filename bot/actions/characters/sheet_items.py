"""Making a pack match the item lines of an edited sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz

from bot.actions.characters.sheet_text import ParsedSheet, listed_item
from bot.actions.items.gear import note_id
from bot.catalogue.piles import Pile, piles
from bot.engine.action_context import ActionContext
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES, ItemDefinition, Stack, first_units
from bot.model.refusals import Refusal
from bot.model.text import clean_name, name_key, times
from bot.rules import assets, loot

Marks = dict[str, Any]

_MARKS: dict[str, Marks] = {
    **{grade.lower(): {"grade": grade} for grade in GRADES},
    **{GRADE_NAMES[grade].lower(): {"grade": grade} for grade in GRADES[:4]},
    **{place: {"place": place} for place in ("equipped", "dropped", "elsewhere")},
    **{condition: {"condition": condition} for condition in ("damaged", "disabled")},
    "fancy": {"fancy": True, "fine_made": True},
    "junk": {},
}
_UNMARKED: Marks = {"place": "pack", "condition": "sound", "fancy": False}


def set_items(
    ctx: ActionContext, who: int, was: ParsedSheet, now: ParsedSheet, faults: dict[int, str]
) -> Iterator[str]:
    """A reworded line amends the units that it stood for, which keep their uses and lot."""
    held = {pile.name: pile for pile in piles(ctx.state[who])}
    struck: Counter[str] = Counter()
    for (name, _), quantity in (was.items - now.items).items():
        if name in held:
            struck[name] += min(quantity, held[name].quantity)
    for (typed, note), quantity in (now.items - was.items).items():
        line, remark = now.lines[typed, note], note and f" · {note}"
        try:
            name, marks = _marked(ctx, typed, held.get(typed))
            marks["note"] = note_id(ctx, who, note)
            for old in [old for old in struck if name_key(held[old].item.name) == name_key(name)]:
                if reworded := min(quantity, struck[old]):
                    units = _units(ctx, who, held[old], reworded)
                    ctx.update(assets.amend(ctx.state, who, units, **_UNMARKED | marks))
                    struck[old] -= reworded
                    quantity -= reworded
                    yield f"Change {times(reworded, old)} to {typed}{remark}"
            if quantity:
                definition = held[typed].item.definition if typed in held else _spec(ctx, name)
                yield _add(ctx, who, definition, marks, quantity, line) + remark
        except Refusal as refusal:
            faults[line] = refusal.message
    for name, quantity in (+struck).items():
        ctx.update(assets.lose_items(ctx.state, who, _units(ctx, who, held[name], quantity)))
        yield f"Remove {times(quantity, name)}"


def _units(ctx: ActionContext, who: int, pile: Pile, quantity: int) -> tuple[Stack, ...]:
    """Of what is still in the pile, after the lines before."""
    pack = ctx.state[who].pack
    return first_units(
        (pack[stack.item.key] for stack in pile.stacks if stack.item.key in pack), quantity
    )


def _add(
    ctx: ActionContext, who: int, definition: ItemDefinition, marks: Marks, quantity: int, line: int
) -> str:
    stamp = ctx.state.stamp
    state = replace(ctx.state, stamp=f"{stamp}.{line}")  # each line is a lot of its own
    shown = replace(loot.gift(state, definition), **marks)
    # The card is public, so it must read the same whether or not the name is a secret item's.
    secret = definition.is_unlisted and _is_approved(ctx) and _secret_item(ctx, definition.name)
    unit = replace(loot.gift(state, secret), **marks) if secret else shown
    ctx.update(replace(loot.grant(state, who, Stack(unit, quantity)), stamp=stamp))
    return f"Add {times(quantity, shown.label)}" + (
        "" if shown.economy or shown.is_special else " (no price here)"
    )


def _secret_item(ctx: ActionContext, name: str) -> ItemDefinition | None:
    definition = listed_item(ctx, name, secrets=True)
    return definition if definition and definition.secret else None


def _is_approved(ctx: ActionContext) -> bool:
    return ctx.is_gm or any(need.kind == "approval" for need in ctx.call.granted)


def _marked(ctx: ActionContext, typed: str, pile: Pile | None) -> tuple[str, Marks]:
    """Split `Longsword (A, equipped)` into a name and what its brackets say."""
    if pile:
        return pile.item.name, {
            field: getattr(pile.item, field) for field in ("grade", "variant", *_UNMARKED)
        }
    found = re.fullmatch(r"(.+?)\s*\(([^()]*)\)(?: #[0-9a-f]{4})?", typed)
    words = [name_key(word) for word in found[2].split(",")] if found else []
    if found is None or listed_item(ctx, typed) or not all(word in _MARKS for word in words):
        return typed, {}
    return found[1], {field: value for word in words for field, value in _MARKS[word].items()}


def _spec(ctx: ActionContext, typed: str) -> ItemDefinition:
    if definition := listed_item(ctx, typed) or ctx.catalogue.find(typed, ctx.is_gm):
        return definition
    name = clean_name(typed.strip('"“”'), "An item's name")
    for near in ctx.catalogue.near_misses(name, secrets=False) if name == typed else ():
        if fuzz.ratio(name_key(name), near.key) >= 85:
            raise Refusal(
                f"Did you mean {near.name}? To keep {name} as an unlisted item, put it in "
                "quotation marks."
            )
    return ItemDefinition(name)
