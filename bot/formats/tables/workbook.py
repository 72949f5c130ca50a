"""XLSX and ODS workbooks."""

import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import msgspec

from bot.formats.tables.grid import read_grid
from bot.formats.tables.header import Line, heading_text
from bot.formats.tables.sheet import MAX_COLUMNS, MAX_ROWS, Document, number_text, require_few_rows
from bot.model.refusals import Refusal
from bot.model.text import quoted

MAX_UNPACKED_BYTES = 32 * 2**20
MAX_MEMORY_BYTES = 512 * 2**20
MAX_SECONDS = 20
_LOADER = Path(__file__).with_name("workbook_loader.py")
_DAMAGED = (
    "The workbook cannot be opened: it is damaged, has a password, or is not really of that kind. "
    "Save it again as .xlsx or .csv."
)


def read_workbook(data: bytes) -> Document:
    _require_within_limits(data)
    tabs = [msgspec.json.decode(line) for line in _load(data).splitlines()]
    grids: list[tuple[str, list[Line]]] = []
    hidden = []
    for entry in tabs:
        if isinstance(entry, list):
            grids[-1][1].append(Line(entry[0], [_text(cell) for cell in entry[1:]]))
        elif entry["hidden"]:
            hidden.append(f"the hidden sheet {quoted(entry['name'])}")
        else:
            grids.append((heading_text(entry["name"]), []))
    require_few_rows(sum(len(lines) for _, lines in grids))
    grids = [(name, lines) for name, lines in grids if lines]
    parts = [read_grid(lines, name if len(grids) > 1 else "") for name, lines in grids]
    return Document(
        [sheet for part in parts for sheet in part.sheets],
        (*hidden, *(note for part in parts for note in part.passed_over)),
    )


def _require_within_limits(data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(_DAMAGED) from None
    if size > MAX_UNPACKED_BYTES:
        raise Refusal(
            f"The workbook unpacks to {size / 2**20:,.1f} MB, and the limit is "
            f"{MAX_UNPACKED_BYTES // 2**20} MB. Save only the sheet that you need, as .csv."
        )


def _load(data: bytes) -> bytes:
    """In a process of its own: a tiny file can span enough cells to take gigabytes to load."""
    limits = map(str, (MAX_MEMORY_BYTES, MAX_UNPACKED_BYTES, MAX_ROWS + 1, MAX_COLUMNS))
    command = [sys.executable, "-P", str(_LOADER), *limits]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        done = None
    if done is None or done.returncode not in (0, 2):
        raise Refusal(
            "The workbook is too large once opened. Delete any cells that lie far from the rest, "
            "or save only the sheet that you need, as .csv."
        )
    if done.returncode:
        raise Refusal(_DAMAGED)
    return done.stdout


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return number_text(cell) if isinstance(cell, float) else str(cell).strip()
