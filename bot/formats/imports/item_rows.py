"""Turning rows into changes to a catalogue. A column that a row lacks changes nothing."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple

from bot.formats.amounts import read_weight
from bot.formats.catalogue.columns import COLUMNS
from bot.formats.catalogue.rows import VERBATIM
from bot.formats.imports.cells import (
    Notice,
    Report,
    has_no_figure,
    has_remark,
    is_heading,
    is_total,
    plain_text,
    price_in_cells,
    row_label,
    without_remark,
)
from bot.formats.imports.columns import Layout, Use, is_blank, is_number
from bot.formats.imports.item_changes import ItemChange
from bot.formats.numbers import format_number
from bot.formats.tables.sheet import Row
from bot.model.money import Denominations
from bot.model.refusals import Refusal

_PROSE = ("about", "secret", "passing", "flawed", "common", "awesome", "superior")


class _Cell(NamedTuple):
    value: Any = None
    notice: Notice | None = None
    fault: str = ""


def item_changes(
    layouts: list[Layout], denominations: Denominations, report: Report
) -> Iterator[ItemChange]:
    seen: dict[str, tuple[Row, ItemChange]] = {}
    for layout in layouts:
        reader = _RowReader(layout, denominations, report)
        for row in layout.sheet.rows if layout.is_read else ():
            if change := reader.read(row):
                first_row, first = seen.setdefault(change.key, (row, change))
                if first is change:
                    yield change
                elif first.fields == change.fields:
                    report.notices["repeat"].append(change.label)
                else:
                    cause = f"It repeats an earlier name ({first_row.place})."
                    report.faults.append((change.label, cause))


class _RowReader:
    def __init__(self, layout: Layout, denominations: Denominations, report: Report) -> None:
        uses = {heading: guess.use for heading, guess in layout.guesses.items()}
        self._report = report
        self._prices: Mapping[str, Use] = {h: uses[h] for h in layout.headings("coins")}
        self._columns = {
            heading: use.role
            for heading, use in uses.items()
            if use.role in COLUMNS and use.role != "coins"
        }
        self._name, self._unit = (next(iter(layout.headings(r)), "") for r in ("name", "unit"))
        self._types = layout.headings("type")
        weight_unit = "".join(uses[heading].unit for heading in layout.headings("weight"))
        # Most cells of a list repeat: its kinds, tags, weights and prices.
        self._cell = cache(partial(_cell, weight_unit))
        self._price = cache(partial(_price, self._prices, denominations))

    def read(self, row: Row) -> ItemChange | None:
        name = row.cells.get(self._name, "")
        shown = row_label(row, name)
        if notice := None if row.fault else self._why_skipped(row, name):
            self._report.notices[notice].append(shown)
            return None
        fields, causes = ({}, [row.fault]) if row.fault else self._fields(row.cells, shown)
        if not causes and not fields.get("name"):
            causes.append("It has no name.")
        if causes:
            self._report.faults.append((shown, " ".join(causes)))
            return None
        types = filter(None, map(row.cells.get, self._types))
        return ItemChange(shown, fields, tuple(cell[:100] for cell in types if not is_blank(cell)))

    def _why_skipped(self, row: Row, name: str) -> Notice | None:
        if is_total(name or next(filter(None, row.cells.values()), "")):
            return "total"
        filled = sum(map(bool, map(row.cells.get, chain(self._columns, self._prices))))
        is_alone = filled == 1 and self._prices.keys() & row.cells.keys()
        return "heading" if is_alone and is_heading(name) else None

    def _fields(self, cells: Mapping[str, str], shown: str) -> tuple[dict[str, Any], list[str]]:
        read = {
            column: self._cell(column, cell)
            for heading, column in self._columns.items()
            # Published lists leave many descriptions blank, and that should not erase ours.
            if (cell := cells.get(heading)) is not None
            and (cell or column != "about" or heading == column)
        }
        if priced := tuple((each, cells[each]) for each in self._prices if each in cells):
            read["coins"] = self._price(priced, cells.get(self._unit, ""))
        fields, causes = {}, []
        for column, (value, notice, fault) in read.items():
            fields[column] = value
            if notice:
                self._report.notices[notice].append(shown)
            if fault:
                causes.append(fault)
        return fields, causes


def _cell(weight_unit: str, column: str, cell: str) -> _Cell:
    if not cell or (column not in VERBATIM and is_blank(cell)):
        return _Cell()
    if column == "bulk" and cell == "L":
        return _Cell(0)
    cell, is_cut = plain_text(cell) if column in _PROSE else (cell, False)
    notice: Notice | None = "cut" if is_cut else None
    try:
        if column == "weight":
            if has_no_figure(cell):
                return _Cell()
            unit = weight_unit if weight_unit and is_number(cell) else ""
            cell = format_number(read_weight(without_remark(cell) + unit))
        return _Cell(COLUMNS[column].read(column, " ".join(cell.split())), notice)
    except Refusal as refusal:
        return _Cell(None, notice, refusal.message)


def _price(
    uses: Mapping[str, Use],
    denominations: Denominations,
    priced: tuple[tuple[str, str], ...],
    coin: str,
) -> _Cell:
    cells = dict(priced)
    notice: Notice | None = "remark" if has_remark(cells.values()) else None
    try:
        price = price_in_cells(cells, uses, coin, denominations)
        return _Cell(price and COLUMNS["coins"].read("coins", str(price)), notice)
    except Refusal as refusal:
        return _Cell(None, notice, refusal.message)
