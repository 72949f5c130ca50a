"""Making a pack match the item lines of an edited sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz

from bot.actions.characters.sheet_text import Paper, listed_item
from bot.actions.items.gear import note_id
from bot.catalogue.piles import Pile, piles
from bot.engine.action_context import Turn
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES, Spec, Stack, first_units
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
    turn: Turn, who: int, was: Paper, now: Paper, faults: dict[int, str]
) -> Iterator[str]:
    """A reworded line amends the units that it stood for, which keep their uses and lot."""
    held = {pile.name: pile for pile in piles(turn.table[who])}
    struck: Counter[str] = Counter()
    for (name, _), quantity in (was.items - now.items).items():
        if name in held:
            struck[name] += min(quantity, held[name].quantity)
    for (typed, note), quantity in (now.items - was.items).items():
        line, remark = now.lines[typed, note], note and f" · {note}"
        try:
            name, marks = _marked(turn, typed, held.get(typed))
            marks["note"] = note_id(turn, who, note)
            for old in [old for old in struck if name_key(held[old].item.name) == name_key(name)]:
                if reworded := min(quantity, struck[old]):
                    units = _units(turn, who, held[old], reworded)
                    turn.update(assets.amend(turn.table, who, units, **_UNMARKED | marks))
                    struck[old] -= reworded
                    quantity -= reworded
                    yield f"Change {times(reworded, old)} to {typed}{remark}"
            if quantity:
                spec = held[typed].item.spec if typed in held else _spec(turn, name)
                yield _add(turn, who, spec, marks, quantity, line) + remark
        except Refusal as refusal:
            faults[line] = refusal.message
    for name, quantity in (+struck).items():
        turn.update(assets.lose_items(turn.table, who, _units(turn, who, held[name], quantity)))
        yield f"Remove {times(quantity, name)}"


def _units(turn: Turn, who: int, pile: Pile, quantity: int) -> tuple[Stack, ...]:
    """Of what is still in the pile, after the lines before."""
    pack = turn.table[who].pack
    return first_units(
        (pack[stack.item.key] for stack in pile.stacks if stack.item.key in pack), quantity
    )


def _add(turn: Turn, who: int, spec: Spec, marks: Marks, quantity: int, line: int) -> str:
    stamp = turn.table.stamp
    table = replace(turn.table, stamp=f"{stamp}.{line}")  # each line is a lot of its own
    shown = replace(loot.gift(table, spec), **marks)
    # The card is public, so it must read the same whether or not the name is a secret item's.
    secret = spec.is_unlisted and _is_approved(turn) and _secret_item(turn, spec.name)
    unit = replace(loot.gift(table, secret), **marks) if secret else shown
    turn.update(replace(loot.grant(table, who, Stack(unit, quantity)), stamp=stamp))
    return f"Add {times(quantity, shown.label)}" + (
        "" if shown.economy or shown.is_special else " (no price here)"
    )


def _secret_item(turn: Turn, name: str) -> Spec | None:
    spec = listed_item(turn, name, secrets=True)
    return spec if spec and spec.secret else None


def _is_approved(turn: Turn) -> bool:
    return turn.is_gm or any(need.kind == "approval" for need in turn.intent.granted)


def _marked(turn: Turn, typed: str, pile: Pile | None) -> tuple[str, Marks]:
    """Split `Longsword (A, equipped)` into a name and what its brackets say."""
    if pile:
        return pile.item.name, {
            field: getattr(pile.item, field) for field in ("grade", "variant", *_UNMARKED)
        }
    found = re.fullmatch(r"(.+?)\s*\(([^()]*)\)(?: #[0-9a-f]{4})?", typed)
    words = [name_key(word) for word in found[2].split(",")] if found else []
    if found is None or listed_item(turn, typed) or not all(word in _MARKS for word in words):
        return typed, {}
    return found[1], {field: value for word in words for field, value in _MARKS[word].items()}


def _spec(turn: Turn, typed: str) -> Spec:
    if spec := listed_item(turn, typed) or turn.catalogue.find(typed, turn.is_gm):
        return spec
    name = clean_name(typed.strip('"“”'), "An item's name")
    for near in turn.catalogue.near_misses(name, secrets=False) if name == typed else ():
        if fuzz.ratio(name_key(name), near.key) >= 85:
            raise Refusal(
                f"Did you mean {near.name}? To keep {name} as an unlisted item, put it in "
                "quotation marks."
            )
    return Spec(name)
