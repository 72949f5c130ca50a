"""Naming what sets apart piles that have the same label."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from bot.model.frozen import Frozen, replace
from bot.model.items import Item
from bot.model.text import name_key, plural, shorten, text_reference

MAX_NOTE_IN_NAME = 30

Words = Callable[[int], str]  # a text id's words


class Difference(Frozen):
    text: str  # with a note as a reference
    typed: str  # with a note's words
    is_detail: bool = True  # a sheet shows it in any case


def differences(items: Sequence[Item], words: Words) -> list[list[Difference]]:
    """For each item, the traits in which they are not all alike. No two lists read the same."""
    if len(items) == 1:
        return [[]]
    columns = zip(*(_traits(item, words) for item in items), strict=True)
    varied = [column for column in columns if len(set(column)) > 1]
    found = [[each for column in varied if (each := column[row])] for row in range(len(items))]
    keys = [name_key(" ".join(each.typed for each in row)) for row in found]
    total, seen = Counter(keys), Counter[str]()
    # Numbered by content, since a pack's order changes as it is used.
    for row in sorted(range(len(items)), key=lambda row: items[row].appearance.key):
        if total[keys[row]] > 1 or not found[row]:
            seen[keys[row]] += 1
            found[row].append(_remark(f"version {seen[keys[row]]}"))
    return found


def hashed_name(item: Item) -> str:
    """How a card stored in format 1 names one of several namesakes. It is never shown."""
    return f"{item.label} #{replace(item, lot=None, last_used=0).key[:4]}"


def _traits(item: Item, words: Words) -> Iterator[Difference | None]:
    if item.note:
        yield Difference(text_reference(item.note), shorten(words(item.note), MAX_NOTE_IN_NAME))
    else:
        yield _detail("no note")
    yield _uses(item)
    if item.previous_points:
        yield _detail(f"previous Friendship {item.previous_points}")
    else:
        yield _detail(f"Friendship {item.points}") if item.tagged("jealous") else None
    # These come from the catalogue, which may have changed between one unit and the next.
    definition = item.appearance.definition
    is_open = not definition.hidden
    yield (
        _remark(f"weight {definition.weight}")
        if is_open and definition.weight is not None
        else None
    )
    yield _remark(" ".join(definition.tags) or "no tags") if is_open else None


def _uses(item: Item) -> Difference | None:
    if not item.definition.uses:
        return None
    if item.tagged("daily"):  # what is left depends on the day, and a name must not
        return _detail(f"{item.spent} used on day {item.spent_on}" if item.spent else "unused")
    return _detail(f"{plural(item.definition.uses - item.spent, 'use')} left")


def _detail(text: str) -> Difference:
    return Difference(text, text)


def _remark(text: str) -> Difference:
    return Difference(text, text, is_detail=False)
