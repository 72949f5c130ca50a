"""A script that loads the workbook on its input, and writes a JSON line for each tab and row.

It exits with 2 if the file is no workbook. Any other failure means that it is too large.
"""

import json
import sys
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import python_calamine as calamine


def entries(data: bytes, max_rows: int, max_columns: int) -> Iterator[object]:
    book = calamine.CalamineWorkbook.from_filelike(BytesIO(data))
    for tab in book.sheets_metadata:
        hidden = tab.visible != calamine.SheetVisibleEnum.Visible
        yield {"name": tab.name, "hidden": hidden}
        if not hidden and tab.typ == calamine.SheetTypeEnum.WorkSheet:
            for number, row in enumerate(_grid(book, tab.name), 1):
                if max_rows and any(cell != "" for cell in row):
                    max_rows -= 1
                    yield [number, *row[:max_columns]]


def _grid(book: calamine.CalamineWorkbook, name: str) -> list[list[Any]]:
    """A cell that is merged down several rows, such as an owner's name, stands in each."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _) in merged:
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    return grid


def _text(cell: object) -> str:
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)


def main(max_memory: int, max_output: int, max_rows: int, max_columns: int) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
    try:
        for entry in entries(sys.stdin.buffer.read(), max_rows, max_columns):
            max_output -= sys.stdout.write(json.dumps(entry, default=_text, allow_nan=False) + "\n")
            if max_output < 0:
                return 1
    except (calamine.CalamineError, ValueError) as error:
        return 1 if "limit exceeded" in str(error) else 2  # calamine has no class for that
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
