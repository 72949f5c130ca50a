"""The catalogue that every campaign starts from."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bot.catalogue.index import Catalogue
from bot.formats.catalogue.columns import COLUMNS, column_like
from bot.formats.catalogue.rows import parse_row
from bot.formats.tables.records import read_records
from bot.formats.tables.sheet import Row
from bot.formats.tables.trees import yaml_tree
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.text import quoted

SHIPPED = Path(__file__).resolve().parents[3] / "data" / "items.yaml"


@cache
def shipped_catalogue(path: Path = SHIPPED) -> Catalogue:
    """It is UTF-8, and detecting that would keep 25 MB of language models in memory."""
    try:
        sheets = read_records(yaml_tree(path.read_text("utf-8-sig"))).sheets
        return Catalogue(_definitions(row for sheet in sheets for row in sheet.rows))
    except (Refusal, OSError, UnicodeError) as problem:
        raise Refusal(f"The catalogue {path} cannot be used.\n{problem}") from None


def _definitions(rows: Iterable[Row]) -> list[ItemDefinition]:
    """Nobody previews this file, so nothing in it is guessed at or skipped."""
    found: dict[str, ItemDefinition] = {}
    faults = []
    for row in rows:
        try:
            definition = _definition(row)
            if found.setdefault(definition.key, definition) is not definition:
                raise Refusal("It repeats the name of an earlier item.")
        except Refusal as refusal:
            faults.append(f"{row.place} ({quoted(row.cells.get('name', ''))}): {refusal.message}")
    if faults or not found:
        raise Refusal("\n".join(faults) or "The file lists no items.")
    return list(found.values())


def _definition(row: Row) -> ItemDefinition:
    if row.fault:
        raise Refusal(row.fault)
    for key in row.cells:
        if key not in COLUMNS:
            advice = f" Did you mean {near}?" if (near := column_like(key)) else ""
            raise Refusal(f"{quoted(key)} is not a column.{advice}")
    return parse_row(row.cells)
