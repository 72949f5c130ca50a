"""Rows as a file gives them, and turning all of them into specs or into a list of faults."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from bot.formats.catalogue.columns import COLUMNS, parse_row
from bot.model.frozen import Frozen
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.text import name_key, quoted

MAX_ITEMS = 5_000
_SYNONYMS = {
    "item": "name",
    "item name": "name",
    "description": "about",
    "categories": "category",
    "alias": "aliases",
    "tag": "tags",
}
_BY_KEY = {
    name_key(typed): column
    for typed, column in ({name: name for name in COLUMNS} | _SYNONYMS).items()
}


class Row(Frozen):
    place: str  # such as "Row 17", as the person's editor counts
    cells: dict[str, str]
    fault: str = ""
    ignored: tuple[str, ...] = ()  # the file's own columns, which mean nothing here


class Listing(Frozen):
    definitions: list[ItemDefinition]
    ignored: tuple[str, ...]


def column_named(typed: str) -> str | None:
    return _BY_KEY.get(name_key(typed[:100]))


def column_like(typed: str) -> str | None:
    near = process.extractOne(
        name_key(typed[:100]), list(COLUMNS), scorer=fuzz.ratio, score_cutoff=75
    )
    return near[0] if near else None


def unknown_column(typed: str) -> str:
    near = column_like(typed)
    return f"{quoted(typed)} is not a column." + (f" Did you mean {near}?" if near else "")


def parse_rows(rows: Iterable[Row]) -> Listing:
    definitions: list[ItemDefinition] = []
    faults: list[str] = []
    seen: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        if number > MAX_ITEMS:
            raise Refusal(f"A catalogue can have at most {MAX_ITEMS:,} items.")
        name = row.cells.get("name", "").strip()
        place = f"{row.place} ({quoted(name)})" if name else row.place
        try:
            if row.fault:
                raise Refusal(row.fault)
            definition = parse_row(row.cells)
            if seen.setdefault(definition.key, row.place) != row.place:
                raise Refusal(f"It repeats a name from {seen[definition.key].lower()}.")
            definitions.append(definition)
        except Refusal as refusal:
            faults.append(f"{place}: {refusal.message}")
    if faults:
        raise Refusal("\n".join(faults))
    if not definitions:
        raise Refusal("The file lists no items.")
    return Listing(definitions, row.ignored)
