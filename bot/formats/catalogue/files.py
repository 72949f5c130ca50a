"""Catalogue files, in and out."""

import csv
from collections.abc import Iterable
from io import StringIO
from typing import Literal

import yaml

from bot.formats.catalogue.columns import to_row
from bot.formats.catalogue.csv_rows import FORMULA, csv_rows
from bot.formats.catalogue.rows import Listing, parse_rows
from bot.formats.catalogue.yaml_rows import yaml_rows
from bot.formats.encoding import decode
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal

Format = Literal["csv", "yaml"]

MAX_BYTES = 2 * 2**20
READERS = {
    "yaml": yaml_rows,
    "yml": yaml_rows,
    "json": yaml_rows,
    "csv": csv_rows,
    "tsv": csv_rows,
    "tab": csv_rows,
    "txt": csv_rows,
}


def require_readable(filename: str, size: int) -> str:
    """Returns the file's extension."""
    extension = filename.lower().removesuffix(".txt").rpartition(".")[2]
    if size > MAX_BYTES:
        raise Refusal(
            f"A catalogue file can be at most 2 MB, and this one is {size / 2**20:.1f} MB."
        )
    if extension not in READERS and not filename.lower().endswith(".txt"):
        raise Refusal(
            "A catalogue is a .yaml, .csv or .tsv file. From a spreadsheet, choose Save As and CSV."
        )
    return extension if extension in READERS else "txt"


def read_catalogue(filename: str, data: bytes) -> Listing:
    return parse_rows(READERS[require_readable(filename, len(data))](decode(data)))


def heading(kind: Format) -> bytes:
    # The byte-order mark is what makes Excel read UTF-8.
    return _csv_line(ItemDefinition.__struct_fields__).encode("utf-8-sig") if kind == "csv" else b""


def written(definition: ItemDefinition, kind: Format) -> bytes:
    cells = to_row(definition)
    if kind == "csv":
        return _csv_line(
            FORMULA.sub(r"\1'", cells.get(column, ""))
            for column in ItemDefinition.__struct_fields__
        ).encode()
    fields = {
        column: list(value) if isinstance(value := getattr(definition, column), tuple) else value
        for column in cells
    }
    return yaml.dump(
        [fields],
        Dumper=yaml.CSafeDumper,
        sort_keys=False,
        allow_unicode=True,
        width=1000,
        encoding="utf-8",
    )


def _csv_line(cells: Iterable[str]) -> str:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
