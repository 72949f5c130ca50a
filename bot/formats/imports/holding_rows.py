"""Turning the rows of a party's sheet into who holds what."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from bot.formats.amounts import read_weight
from bot.formats.imports.cells import (
    EACH,
    Notice,
    Report,
    has_no_figure,
    is_heading,
    is_total,
    plain_text,
    price_in_cells,
    row_label,
)
from bot.formats.imports.columns import TITLE, Layout, is_blank, is_number
from bot.formats.imports.holding_cells import (
    Thing,
    read_amount,
    read_thing,
    read_things,
    resource_in,
    with_price,
)
from bot.formats.imports.owners import GONE, is_stash, is_trait, owner_in_title
from bot.formats.lists.entries import Amount, Items
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.tables.headings import topic_of
from bot.formats.tables.sheet import Row
from bot.model.frozen import Frozen, replace
from bot.model.money import Denominations
from bot.model.refusals import Refusal
from bot.model.text import clean_name, name_key

_TICKS = ("yes", "y", "true", "x", "✓", "✔")


class Holding(Frozen):
    label: str
    owner: str  # as the file has it. Empty for the stash
    thing: Thing | None  # None for an owner who holds nothing
    weight: Fraction | None = None


def holdings(
    layouts: list[Layout], vocabulary: Vocabulary, denominations: Denominations, report: Report
) -> Iterator[Holding]:
    for layout in layouts:
        reader = _RowReader(layout, vocabulary, denominations, report)
        for row in layout.sheet.rows if layout.is_read else ():
            yield from reader.read(row)


class _RowReader:
    def __init__(
        self, layout: Layout, vocabulary: Vocabulary, denominations: Denominations, report: Report
    ) -> None:
        self._guesses = layout.guesses
        self._vocabulary = vocabulary
        self._denominations = denominations
        self._report = report
        roles = {guess.use.role for guess in layout.guesses.values()}
        self._headings = {role: layout.headings(role) for role in roles}
        self._owner_above = ""
        self._row = Row("", {})

    def read(self, row: Row) -> Iterator[Holding]:
        self._row = row
        owner, item = self._owner(), self._cell("item")
        shown = row_label(row, item or owner)
        if row.fault:
            self._report.faults.append((shown, row.fault))
        elif notice := self._why_skipped(owner, item):
            self._report.notices[notice].append(shown)
        else:
            if owner:
                yield from self._read_or_report(shown, owner, lambda: None)
            yield from self._of_owner(shown, owner, item)
            for heading, cell in self._cells("held_by"):
                holder = "" if is_stash(heading) else heading
                if item and topic_of(item) != "list":
                    yield from self._read_or_report(shown, holder, partial(self._item, item, cell))
                else:
                    yield from self._listed(row_label(row, heading), holder, cell)

    def _of_owner(self, shown: str, owner: str, item: str) -> Iterator[Holding]:
        if item and "held_by" not in self._headings:
            yield from self._read_or_report(
                shown, owner, partial(self._item, item, self._cell("quantity"))
            )
        elif not item and (self._cell("quantity") or self._cell("price") or self._cell("total")):
            yield from self._read_or_report(shown, owner, self._unnamed_money)
        for heading, cell in self._cells("resource"):
            unit = self._guesses[heading].use.unit
            yield from self._read_or_report(
                shown, owner, partial(read_amount, cell, unit, self._vocabulary)
            )
        for heading, cell in self._cells("count_of"):
            yield from self._read_or_report(shown, owner, partial(self._item, heading, cell))
        for _, cell in self._cells("list"):
            yield from self._listed(shown, owner, cell)

    def _cells(self, role: str) -> list[tuple[str, str]]:
        cells = ((h, self._row.cells.get(h, "")) for h in self._headings.get(role, ()))
        return [(heading, cell) for heading, cell in cells if not is_blank(cell)]

    def _cell(self, role: str) -> str:
        return cells[0][1] if role in self._headings and (cells := self._cells(role)) else ""

    def _owner(self) -> str:
        self._owner_above = self._cell("owner_down") or self._owner_above
        named = (
            (owner_in_title(cell) if heading == TITLE else cell)
            for heading, cell in self._cells("owner")
        )
        owner = next(named, self._owner_above)
        return "" if is_stash(owner) else owner

    def _why_skipped(self, owner: str, item: str) -> Notice | None:
        filled = [cell for heading, cell in self._row.cells.items() if cell and heading != TITLE]
        if is_total(owner) or is_total(item or next(iter(filled), "")):
            return "total"
        is_named = item or any(map(self._cell, ("owner", "owner_down", "resource", "held_by")))
        if not (is_named or self._cell("list")) and (self._cell("price") or self._cell("total")):
            return "total"
        if name_key(owner) in GONE or any(
            name_key(cell) in GONE or (name_key(heading) != "status" and cell.lower() in _TICKS)
            for heading, cell in self._cells("gone")
        ):
            return "gone"
        is_alone = filled == [item] and not self._vocabulary.item_named(item)
        if is_alone and is_heading(item):
            return "heading"
        return "heading" if "held_by" in self._headings and is_trait(item) else None

    def _read_or_report(
        self, shown: str, owner: str, read: Callable[[], Thing | None]
    ) -> Iterator[Holding]:
        self._report.count_entry()
        try:
            owner = owner and clean_name(owner, "An owner's name")
            thing = read()
            weight = self._cell("weight") if isinstance(thing, Items) else ""
            is_weighed = (
                isinstance(thing, Items) and self._is_new(thing) and not has_no_figure(weight)
            )
            yield Holding(shown, owner, thing, read_weight(weight) if is_weighed else None)
        except Refusal as refusal:
            if (shown, refusal.message) not in self._report.faults[-1:]:
                self._report.faults.append((shown, refusal.message))

    def _listed(self, shown: str, owner: str, cell: str) -> Iterator[Holding]:
        for read in read_things(cell, self._vocabulary):
            yield from self._read_or_report(shown, owner, read)

    def _is_new(self, items: Items) -> bool:
        return not self._vocabulary.item_named(items.name)

    def _item(self, name: str, quantity: str) -> Thing:
        if unit := resource_in(name, self._vocabulary):
            return self._money(unit, quantity)
        thing = read_thing(name, "1" if quantity.lower() in _TICKS else quantity, self._vocabulary)
        if isinstance(thing, Amount):
            return thing
        note, is_cut = plain_text(
            " · ".join(filter(None, (thing.note, *(cell for _, cell in self._cells("notes")))))
        )
        if is_cut:
            self._report.notices["cut"].append(row_label(self._row, name))
        thing = replace(thing, note=note)
        return with_price(thing, self._price_each(thing)) if self._is_new(thing) else thing

    def _price(self, role: str) -> int | None:
        uses = {heading: self._guesses[heading].use for heading, _ in self._cells(role)}
        return price_in_cells(self._row.cells, uses, self._cell("unit"), self._denominations)

    def _price_each(self, items: Items) -> int | None:
        price, total = self._price("price"), self._price("total")
        is_each = EACH.search(self._cell("total"))
        count = 1 if is_each else items.quantity
        return total // (abs(count) or 1) if price is None and total is not None else price

    def _money(self, unit: str, quantity: str) -> Thing:
        """`Gold, 150` counts coins, but `Gold, 1, 150 gp` is one heap with its worth beside it."""
        if quantity in ("", "1") and (self._cell("price") or self._cell("total")):
            role = "price" if self._cell("price") else "total"
            heading, cell = self._cells(role)[0]
            coin = self._guesses[heading].use.unit or unit
            return read_amount(cell, coin, self._vocabulary)
        if not quantity:
            raise Refusal("It does not say how much.")
        return read_amount(quantity, self._cell("unit") or unit, self._vocabulary)

    def _unnamed_money(self) -> Thing:
        if self._cell("quantity") and not self._cell("unit") and is_number(self._cell("quantity")):
            raise Refusal("It has a quantity, but does not say of what.")
        return self._money("coins", self._cell("quantity"))
