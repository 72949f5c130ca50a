"""Reading a catalogue's rows from CSV or TSV, as spreadsheets and people save them."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice, zip_longest

from bot.formats.catalogue.rows import Row, column_like, column_named, unknown_column
from bot.model.refusals import Refusal
from bot.model.text import quoted

DELIMITERS = ",;\t|"
HEADER_WITHIN = 30
MAX_COLUMNS = 100
# Where a spreadsheet could start a formula, in any locale. An apostrophe there makes it text.
FORMULA = re.compile(r"((?:^|;) *)(?='*[=+\-@])")
_GUARDED = re.compile(r"((?:^|;) *)'(?='*[=+\-@])")


def csv_rows(text: str) -> Iterator[Row]:
    delimiter, header_row = _find_header(text)
    records = _records(text, delimiter)
    _, header = next(islice(records, header_row - 1, None))
    header = header[:MAX_COLUMNS]
    columns, ignored = _columns(header, header_row)
    for number, record in records:
        if any(cell.strip() for cell in record) and record[:MAX_COLUMNS] != header:
            yield Row(f"Row {number}", *_cells(header, columns, record), ignored)


def _records(text: str, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, record in enumerate(
            csv.reader(
                StringIO(text, newline=""),
                delimiter=delimiter,
                skipinitialspace=True,
                strict=strict,
            ),
            1,
        ):
            yield number, record
    except csv.Error:
        if strict:
            raise Refusal(
                f"Row {number + 1} has a quotation mark that is never closed, or has text "
                "right after one."
            ) from None


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter and the early row that between them name the most columns."""
    candidates = []
    for delimiter in DELIMITERS:
        for number, record in islice(_records(text, delimiter, strict=False), HEADER_WITHIN):
            named = set(map(column_named, record[:MAX_COLUMNS])) - {None}
            if "name" in named:
                candidates.append((-len(named), number, delimiter))
    if not candidates:
        raise Refusal(
            "The file has no header row with a “name” column. /catalogue export gives one to copy."
        )
    _, number, delimiter = min(candidates)
    return delimiter, number


def _columns(header: list[str], number: int) -> tuple[list[str | None], tuple[str, ...]]:
    """Each heading's column, and the headings that are nothing like any."""
    columns = [column_named(cell) for cell in header]
    unknown = [
        cell for cell, column in zip(header, columns, strict=True) if cell.strip() and not column
    ]
    faults = [unknown_column(cell) for cell in unknown if column_like(cell)]
    faults += [
        f"There is more than one {name} column."
        for name in dict.fromkeys(columns)
        if name and columns.count(name) > 1
    ]
    if faults:
        raise Refusal(f"Row {number}, the header: {' '.join(faults)}")
    return columns, tuple(unknown)


def _cells(
    header: list[str], columns: list[str | None], record: list[str]
) -> tuple[dict[str, str], str]:
    cells, fault = {}, ""
    for heading, column, cell in zip_longest(header, columns, record, fillvalue=""):
        if column:
            cells[column] = _GUARDED.sub(r"\1", cell)
        elif cell.strip() and not heading.strip() and not fault:
            fault = (
                f"{quoted(cell)} is under no heading. Text that holds the separator needs "
                "quotation marks."
            )
    return cells, fault
