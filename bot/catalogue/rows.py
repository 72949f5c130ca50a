"""Rows as a file gives them, and turning all of them into specs or into a list of faults."""

from collections.abc import Iterable

from rapidfuzz import process

from bot.catalogue.columns import COLUMNS, parse_row
from bot.model.frozen import Frozen
from bot.model.items import Spec
from bot.model.refusals import Refusal
from bot.model.text import name_key, quoted

MOST_ITEMS = 5_000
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


class BadRows(Refusal):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def column_named(typed: str) -> str | None:
    return _BY_KEY.get(name_key(typed[:100]))


def unknown_column(typed: str) -> str:
    near = process.extractOne(name_key(typed[:100]), list(COLUMNS), score_cutoff=75)
    return f"{quoted(typed)} is not a column." + (f" Did you mean {near[0]}?" if near else "")


def parse_rows(rows: Iterable[Row]) -> list[Spec]:
    specs: list[Spec] = []
    faults: list[str] = []
    seen: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        if number > MOST_ITEMS:
            raise Refusal(f"A catalogue can have at most {MOST_ITEMS:,} items.")
        name = row.cells.get("name", "").strip()
        place = f"{row.place} ({quoted(name)})" if name else row.place
        try:
            if row.fault:
                raise Refusal(row.fault)
            spec = parse_row(row.cells)
            for key in {name_key(each) for each in (spec.name, *spec.aliases)}:
                if seen.setdefault(key, row.place) != row.place:
                    raise Refusal(f"It repeats a name from {seen[key].lower()}.")
            specs.append(spec)
        except Refusal as refusal:
            faults.append(f"{place}: {refusal.message}")
    if faults:
        raise BadRows(faults)
    if not specs:
        raise Refusal("The file lists no items.")
    return specs
