"""Writing a catalogue as a file that imports again."""

from typing import Literal

import yaml

from bot.formats.catalogue.rows import WRITTEN_COLUMNS, filled_columns, to_row
from bot.formats.tables.delimited import csv_line
from bot.model.items import ItemDefinition
from bot.model.money import Denominations

Format = Literal["csv", "yaml"]


def heading(kind: Format) -> bytes:
    # The byte-order mark is what makes Excel read UTF-8.
    return csv_line(WRITTEN_COLUMNS).encode("utf-8-sig") if kind == "csv" else b""


def written(
    definition: ItemDefinition,
    kind: Format,
    denominations: Denominations = (),
    shipped: ItemDefinition | None = None,
) -> bytes:
    """A key that is left out changes nothing, so YAML spells out what was emptied of `shipped`."""
    cells = to_row(definition, denominations)
    if kind == "csv":
        return csv_line(cells.get(name, "") for name in WRITTEN_COLUMNS).encode()
    fields = {
        column: list(value) if isinstance(value, tuple) else value
        for column, value in filled_columns(definition).items()
    }
    if denominations and "coins" in cells:
        fields["coins"] = cells["coins"]
    emptied = {column: "" for column in (to_row(shipped) if shipped else ()) if column not in cells}
    return yaml.dump(
        [fields | emptied],
        Dumper=yaml.CSafeDumper,
        sort_keys=False,
        allow_unicode=True,
        width=1000,
        encoding="utf-8",
    )
