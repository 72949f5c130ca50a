"""CSV and TSV, as spreadsheets and people save them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice

from bot.formats.tables.grid import read_grid
from bot.formats.tables.header import HEADER_WITHIN, Line, header_index, known_headings
from bot.formats.tables.sheet import MAX_COLUMNS, Document, require_few_rows
from bot.model.refusals import Refusal

DELIMITERS = ",;\t|"
MAX_BROKEN_QUOTES = 100  # each can cost a pass over the text after it
# Where a spreadsheet could start a formula, in any locale. An apostrophe there makes it text.
_FORMULA = re.compile(r"((?:^|;) *)(?='*[=+\-@])")
_GUARDED = re.compile(r"((?:^|;) *)'(?='*[=+\-@])")
_RULE = re.compile(r"[-:=]{3,}")  # a line drawn under a header


def read_delimited(text: str) -> Document:
    lines = StringIO(text, newline="").readlines()
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(lines, delimiter))
    rows = []
    for row in _rows(lines, delimiter):
        rows.append(row)
        require_few_rows(len(rows))
        if row.fault and sum(bool(each.fault) for each in rows) > MAX_BROKEN_QUOTES:
            raise Refusal(f"Row {row.number}: {row.fault} So do many others. Save it again as CSV.")
    return read_grid(rows)


def csv_line(cells: Iterable[str]) -> str:
    """One row, in which no spreadsheet will find a formula."""
    line = StringIO()
    csv.writer(line).writerow(cell and _FORMULA.sub(r"\1'", cell) for cell in cells)
    return line.getvalue()


def _fit(lines: Sequence[str], delimiter: str) -> tuple[int, int]:
    """How well a delimiter explains the first rows: known headings, then rows of equal width."""
    early = list(islice(_rows(lines, delimiter), HEADER_WITHIN))
    if not early:
        return 0, 0
    header = early[header_index(early) or 0]
    alike = sum(len(row.cells) == len(header.cells) > 1 for row in early)
    return known_headings(header) * (len(header.cells) > 1), alike


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Line]:
    """Those that are not blank. After a broken quotation, reading goes on from the next line."""
    start = number = 0
    while start < len(lines):
        rest = (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        read = 0
        try:
            for record in reader:
                number, read = number + 1, reader.line_num
                cells = [
                    (_GUARDED.sub(r"\1", cell) if "'" in cell else cell).strip()
                    for cell in record[: MAX_COLUMNS + 1]
                ]
                if not all(map(_RULE.fullmatch, filter(None, cells))):
                    yield Line(number, cells)
            return
        except csv.Error:
            start, number = start + read + 1, number + 1
            fault = "It has a quotation mark that is never closed, or has text right after one."
            yield Line(number, [], fault)
