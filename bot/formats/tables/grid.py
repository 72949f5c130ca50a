"""Finding the tables in a grid of cells: their headers, titles and sections."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from bot.formats.tables.header import Line, header_index, is_amount, is_later_header, name_columns
from bot.formats.tables.headings import topic_of, words_of
from bot.formats.tables.sheet import AMOUNT, MAX_COLUMNS, Document, Row, Sheet
from bot.model.text import quoted

_COIN = "(name)"
_UNNAMED_TAB = re.compile(r"(sheet|tabelle|feuille?|hoja|table|)\s*\d*", re.IGNORECASE)


def read_grid(lines: Sequence[Line], tab: str = "") -> Document:
    """`lines` are those that are not blank. `tab` is named in each row's place."""
    if not lines:
        return Document([])
    first = header_index(lines)
    if first is None:
        widest = max(len(line.cells) for line in lines)
        lines, first = [Line(0, [""] * widest), *lines], 0
    starts = [
        first,
        *(at for at in range(first + 1, len(lines)) if is_later_header(lines, at, first)),
    ]
    tops = [start - _has_title(lines, start, first) for start in starts]
    sheets = [
        sheet
        for top, start, end in zip(tops, starts, [*tops[1:], len(lines)], strict=True)
        for sheet in _tables(lines[top], lines[start], lines[start + 1 : end], tab)
    ]
    sheets = _joined(sheets)
    if len(sheets) == 1 and not _UNNAMED_TAB.fullmatch(tab):
        sheets = [Sheet(tab, sheets[0].headings, sheets[0].rows)]
    return _with_preamble(sheets, lines[:first], tab)


def _joined(sheets: list[Sheet]) -> list[Sheet]:
    """A header that is only repeated, as on each printed page, begins no new table."""
    joined: list[Sheet] = []
    for sheet in sheets:
        if joined and not sheet.title and sheet.headings == joined[-1].headings:
            joined[-1].rows.extend(sheet.rows)
        else:
            joined.append(sheet)
    return joined


def _has_title(lines: Sequence[Line], start: int, first: int) -> bool:
    """Whether the line above a header names its table, and is not the last row of another."""
    if start == 0 or len(lines[start - 1].filled) > len(_side_by_side(lines[start])):
        return False
    return start == first or lines[start - 1].number > lines[start - 2].number + 1


def _side_by_side(header: Line) -> list[slice]:
    """The columns of each table in the row. A new one begins where the first heading repeats."""
    first = header.filled[0] if header.filled else None
    starts = [at for at, cell in enumerate(header.cells) if cell == first]
    if len(starts) < 2 or starts[1] == starts[0] + 1:
        return [slice(0, None)]
    return [slice(start, end) for start, end in pairwise([*starts, None])]


def _tables(above: Line, header: Line, body: Sequence[Line], tab: str) -> Iterator[Sheet]:
    for columns in _side_by_side(header):
        title = "" if above is header else next(filter(None, above.cells[columns]), "")
        headings = name_columns(header.cells[columns][:MAX_COLUMNS], columns.start)
        reaching = (line for line in body if line.fault or len(line.cells) > columns.start)
        lines = [Line(line.number, line.cells[columns], line.fault) for line in reaching]
        lines = [line for line in lines if line.fault or any(line.cells)]
        for section, members in _sections(lines, title, len(headings)):
            rows = [_row(line, headings, tab) for line in members]
            used = {each for each in headings if any(row.cells[each] for row in rows)}
            shown = (h for h, cell in zip(headings, header.cells[columns], strict=False) if cell)
            kept = used.union(shown)
            if rows:
                yield Sheet(section, tuple(h for h in headings if h in kept), rows)


def _sections(lines: list[Line], title: str, width: int) -> list[tuple[str, list[Line]]]:
    """Split a table whose rows come in groups, each under a lone cell and after a blank row."""
    starts = [
        at
        for at, line in enumerate(lines)
        if (at == 0 or line.number > lines[at - 1].number + 1) and len(line.filled) == 1
    ]
    spans = list(pairwise([*starts, len(lines)]))
    if width < 2 or len(starts) < 2 or starts[0] or any(end - at < 2 for at, end in spans):
        return [(title, lines)]
    return [(lines[at].filled[0], lines[at + 1 : end]) for at, end in spans]


def _row(line: Line, headings: Sequence[str], tab: str) -> Row:
    fault = line.fault
    if stray := next(filter(None, line.cells[len(headings) : MAX_COLUMNS]), None):
        fault = (
            f"{quoted(stray)} is under no heading. Text that holds the separator needs "
            "quotation marks."
        )
    cells = dict(zip_longest(headings, line.cells[: len(headings)], fillvalue=""))
    return Row(_place(line, tab), cells, fault)


def _with_preamble(sheets: list[Sheet], above: Sequence[Line], tab: str) -> Document:
    """Above an inventory there is often a purse, as `Gold:` beside `150`."""
    purse, passed_over = [], []
    for line in above:
        coins = [
            Row(_place(line, tab), {_COIN: coin, AMOUNT: amount})
            for label, amount in pairwise(line.filled)
            if (coin := _coin_word(label)) and is_amount(amount)
        ]
        purse += coins
        if not coins and len(line.filled) > 1 and any(map(is_amount, line.filled)):
            passed_over.append(f"{_place(line, tab)}, above the header")
    if purse and sheets:
        sheets = [*sheets, Sheet(sheets[0].title, (_COIN, AMOUNT), purse, is_purse=True)]
    return Document(sheets, tuple(passed_over))


def _coin_word(label: str) -> str:
    """The `coin` of `Current party coin`. A total would count things twice."""
    words = () if is_amount(label) or "total" in words_of(label) else words_of(label)[:4]
    return next((word for word in words if topic_of(word) in ("coin", "unit")), "")


def _place(line: Line, tab: str) -> str:
    return f"{tab}, row {line.number}" if tab else f"Row {line.number}"
