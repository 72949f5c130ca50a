"""Editing a whole sheet as text, to bring a character over from paper."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz

from bot.actions import paper_lines
from bot.actions.gear import note_id
from bot.actions.paper_lines import Paper
from bot.actions.turn import Turn, resumable
from bot.catalogue.piles import Pile, piles
from bot.model.character import Licence
from bot.model.frozen import replace
from bot.model.items import GRADE_NAMES, GRADES, Spec, Stack, first_units
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal
from bot.model.stats import STATS
from bot.model.text import clean_name, listed, name_key, quoted, times, titled
from bot.rules import assets, carrying, equipment, loot

_MARKS: dict[str, dict[str, Any]] = {
    **{grade.lower(): {"grade": grade} for grade in GRADES},
    **{GRADE_NAMES[grade].lower(): {"grade": grade} for grade in GRADES[:4]},
    **{place: {"place": place} for place in ("equipped", "dropped", "elsewhere")},
    **{condition: {"condition": condition} for condition in ("damaged", "disabled")},
    "fancy": {"fancy": True, "fine_made": True},
}


class WrongLines(Refusal):
    def __init__(self, faults: dict[int, str]) -> None:
        lines = (f"Line {number}: {fault}" for number, fault in sorted(faults.items()))
        super().__init__("\n".join(["Nothing was changed, and what you typed is kept.", *lines]))


@resumable
def edit_sheet(turn: Turn, shown: str, typed: str, character: str | None = None) -> Ruling:
    """Applies only what differs from the text that was shown, so play meanwhile is not undone."""
    who = turn.actor(character)
    before, faults = turn.table, dict[int, str]()
    was, now = paper_lines.read(turn, shown, {}), paper_lines.read(turn, typed, faults)
    turn.update(
        replace(before, rules=replace(before.rules, carrying="none"))
    )  # judged whole, below
    numbers = list(_set_numbers(turn, who, was, now))
    traits = [*_set_traits(turn, who, was, now), *_set_licences(turn, who, was, now, faults)]
    items = list(_set_items(turn, who, was, now, faults))
    if faults:
        raise WrongLines(faults)
    table = replace(turn.table, rules=before.rules)
    if table[who] == before[who]:
        raise Refusal("That leaves the sheet just as it is.")
    if table[who].pack != before[who].pack:
        carrying.require_room(before, table, who)
        if equipment.excess(table, who) > equipment.excess(before, who):
            raise Refusal(f"That is more than {table[who]} can have equipped at once.")
    turn.ask_gm("\n".join([f"Changes to the sheet of {table[who]}:", *numbers, *traits, *items]))
    return Ruling(
        table, Outcome("character", f"The sheet of {table[who]} is updated", notes=tuple(traits))
    )


def _set_numbers(turn: Turn, who: int, was: Paper, now: Paper) -> Iterator[str]:
    # Rises go first, so that the character is never briefly short of a Friendship Point.
    for name, value in sorted(
        now.stats.items(), key=lambda pair: pair[1] < turn.table[who][pair[0]]
    ):
        if value != was.stats.get(name):
            turn.update(assets.set_stat(turn.table, who, name, value))
            yield f"{STATS[name].label}: {STATS[name].figure(value)}"


def _set_traits(turn: Turn, who: int, was: Paper, now: Paper) -> Iterator[str]:
    for name, (field, _) in paper_lines.TRAITS.items():
        value = now.traits.get(field)
        if value is not None and value != was.traits.get(field):
            turn.update(turn.table.edit(who, **{field: value}))
            shown = (
                listed(map(titled, value)) or "none"
                if name == "feats"
                else "yes"
                if value
                else "no"
            )
            yield f"{name.title()}: {shown}"


def _set_licences(
    turn: Turn, who: int, was: Paper, now: Paper, faults: dict[int, str]
) -> Iterator[str]:
    struck = was.licences.keys() - now.licences.keys()
    held = {key: each for key, each in turn.table[who].licences.items() if each.item not in struck}
    yield from (f"No licence for {name}" for name in sorted(struck))
    for name, line in now.licences.items():
        spec = turn.catalogue.find(name, secrets=False)
        if name in was.licences:
            continue
        if spec is None or spec.licence is None:
            faults[line] = f"The catalogue has no {quoted(name)} that needs a licence."
        elif all(each.item != spec.name for each in held.values()):
            held[f"{turn.table.stamp}.{line}"] = Licence(spec.licence, turn.table.clock, spec.name)
            yield f"Licence for {spec.name}"
    turn.update(turn.table.edit(who, licences=held))


def _set_items(
    turn: Turn, who: int, was: Paper, now: Paper, faults: dict[int, str]
) -> Iterator[str]:
    held = {pile.name: pile for pile in piles(turn.table[who])}
    struck: Counter[str] = Counter()  # by pile, to tell a reworded note from a new item
    for (name, _), quantity in (was.items - now.items).items():
        struck[name] += min(quantity, held[name].quantity) if name in held else 0
    for (name, note), quantity in (now.items - was.items).items():
        line = now.lines[name, note]
        try:
            text_id = note_id(turn, who, note)
            if renoted := min(quantity, struck[name]):
                turn.update(
                    assets.amend(
                        turn.table, who, _units(turn, who, held[name], renoted), note=text_id
                    )
                )
                struck[name] -= renoted
                yield f"Note on {times(renoted, name)}: {note or 'none'}"
            if quantity > renoted:
                yield _add(turn, who, held.get(name), name, quantity - renoted, text_id, line) + (
                    note and f" · {note}"
                )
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


def _add(
    turn: Turn, who: int, like: Pile | None, typed: str, quantity: int, note: int | None, line: int
) -> str:
    name, marks = _marked(turn, typed)
    spec = like.item.spec if like else _spec(turn, name)
    stamp = turn.table.stamp
    table = replace(turn.table, stamp=f"{stamp}.{line}")  # each line is a lot of its own
    unit = replace(loot.gift(table, spec), note=note, **marks)
    turn.update(replace(loot.grant(table, who, Stack(unit, quantity)), stamp=stamp))
    return f"Add {times(quantity, unit.label)}" + (
        "" if unit.economy or unit.is_special else " (no price here)"
    )


def _marked(turn: Turn, typed: str) -> tuple[str, dict[str, Any]]:
    """Split `Longsword (A, equipped)` into a name and what its brackets say."""
    found = re.fullmatch(r"(.+?)\s*\(([^()]*)\)(?: #[0-9a-f]{4})?", typed)
    words = [name_key(word) for word in found[2].split(",")] if found else []
    if (
        found is None
        or turn.catalogue.find(typed, secrets=False)
        or not all(word in _MARKS for word in words)
    ):
        return typed, {}
    return found[1], {field: value for word in words for field, value in _MARKS[word].items()}


def _spec(turn: Turn, typed: str) -> Spec:
    if spec := turn.catalogue.find(typed, turn.is_gm) or turn.catalogue.find(
        typed.removesuffix("s"), turn.is_gm
    ):
        return spec
    name = clean_name(typed.strip('"“”'), "An item's name")
    for near in turn.catalogue.near_misses(name, secrets=False) if name == typed else ():
        if fuzz.ratio(name_key(name), near.key) >= 85:
            raise Refusal(
                f"Did you mean {near.name}? To keep {name} as an unlisted item, put it in "
                "quotation marks."
            )
    return Spec(name)
