"""Turning rows into changes to a catalogue. A column that a row lacks changes nothing."""

from collections.abc import Iterator, Mapping
from typing import Any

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
        self._denominations = denominations
        self._report = report
        self._prices: Mapping[str, Use] = {h: uses[h] for h in layout.headings("coins")}
        self._columns = {
            heading: use.role
            for heading, use in uses.items()
            if use.role in COLUMNS and use.role != "coins"
        }
        self._name, self._unit = (next(iter(layout.headings(r)), "") for r in ("name", "unit"))
        self._types = layout.headings("type")
        self._weight_unit = "".join(uses[heading].unit for heading in layout.headings("weight"))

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
        types = (row.cells.get(heading, "") for heading in self._types)
        return ItemChange(shown, fields, tuple(cell[:100] for cell in types if not is_blank(cell)))

    def _why_skipped(self, row: Row, name: str) -> Notice | None:
        if is_total(name or next(filter(None, row.cells.values()), "")):
            return "total"
        if self._prices.keys() & row.cells.keys() and is_heading(name):
            cells = (row.cells.get(heading) for heading in (*self._columns, *self._prices))
            return "heading" if sum(map(bool, cells)) == 1 else None
        return None

    def _fields(self, cells: Mapping[str, str], shown: str) -> tuple[dict[str, Any], list[str]]:
        fields, causes = {}, []
        for heading, column in self._columns.items():
            # Published lists leave many descriptions blank, and that should not erase ours.
            if heading in cells and (cells[heading] or column != "about" or heading == column):
                try:
                    fields[column] = self._cell(column, cells[heading], shown)
                except Refusal as refusal:
                    causes.append(refusal.message)
        if priced := [cells[heading] for heading in self._prices if heading in cells]:
            try:
                coin = cells.get(self._unit, "")
                price = price_in_cells(cells, self._prices, coin, self._denominations)
                fields["coins"] = price and COLUMNS["coins"].read("coins", str(price))
            except Refusal as refusal:
                causes.append(refusal.message)
            if has_remark(priced):
                self._report.notices["remark"].append(shown)
        return fields, causes

    def _cell(self, column: str, cell: str, shown: str) -> Any:
        if not cell or (column not in VERBATIM and is_blank(cell)):
            return None
        if column == "weight":
            unit = self._weight_unit if self._weight_unit and is_number(cell) else ""
            if has_no_figure(cell):
                return None
            cell = format_number(read_weight(without_remark(cell) + unit))
        if column == "bulk" and cell == "L":
            return 0
        if column in _PROSE:
            cell, is_cut = plain_text(cell)
            if is_cut:
                self._report.notices["cut"].append(shown)
        return COLUMNS[column].read(column, " ".join(cell.split()))
