"""Reading the rows and cells that published lists and party sheets have in common."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

from bot.formats.amounts import read_money
from bot.formats.imports.columns import Use, is_blank, is_number
from bot.formats.tables.headings import is_group
from bot.formats.tables.sheet import Row
from bot.model.limits import MAX_NOTE_LENGTH
from bot.model.money import Denominations
from bot.model.refusals import Refusal
from bot.model.text import one_line, quoted, shorten

# What was done to a row that the GM would not otherwise see.
Notice = Literal["total", "heading", "repeat", "gone", "cut", "remark"]

MAX_ENTRIES = 50_000
_TOTAL = re.compile(
    r"(?:grand |sub-?|party )?(?:totals?|sum|summe|gesamt)"
    r"(?: (?:value|cost|price|worth|weight|wealth|gold|loot|items|gp|in gp))?(?: ?\(.*\))? ?:?",
    re.IGNORECASE,
)
_NO_FIGURE = re.compile(
    r"var(?:ies|iable|ious|\.)?|special|priceless|unknown|see .*|tbd|[?*]+", re.IGNORECASE
)
_REMARK = re.compile(r"(?<=\S)(?: ?\(.*\)| ?/ ?[^\W\d].*| (?:per|or) .*|[*†+]+)$")
EACH = re.compile(r" (?:each|ea\.?|apiece)$", re.IGNORECASE)
_KIT = re.compile(r"(?:['’]s? \w+|\w (?:armou?r|weapon|item))$", re.IGNORECASE)  # Leather Armor
_MARKUP = re.compile(r"</?(?:p|br|hr|div|span|ul|ol|li|em|strong|t[dhr]|table|h\d)\b[^<>]*>")


class Report:
    """The rows that were not taken just as they stand."""

    def __init__(self) -> None:
        self.faults: list[tuple[str, str]] = []  # a row's label, and the cause
        self.notices: defaultdict[Notice, list[str]] = defaultdict(list)  # the labels of rows
        self._entries = 0

    def count_entry(self) -> None:
        """One row can hold any number, in lists or in a column for each owner."""
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise Refusal(f"The file has more than {MAX_ENTRIES:,} entries. Split it.")


def row_label(row: Row, name: str) -> str:
    return f"{row.place} ({quoted(name)})" if name else row.place


def is_total(text: str) -> bool:
    return len(text) < 40 and bool(_TOTAL.fullmatch(text.strip("*")))


def is_heading(text: str) -> bool:
    """Whether a cell that is alone in its row only heads the rows below, as `Weapons` does."""
    return text.endswith(":") or (is_group(text) and not _KIT.search(text))


def has_no_figure(cell: str) -> bool:
    """`—` and `Varies` say that there is no price or weight."""
    return is_blank(cell) or bool(_NO_FIGURE.fullmatch(without_remark(cell).strip("()")))


def without_remark(cell: str) -> str:
    """`1 cp (10 pieces)` and `2 sp per day` as their figure alone."""
    return _REMARK.sub("", cell) if len(cell) < 200 else cell


def price_in_cells(
    cells: Mapping[str, str], uses: Mapping[str, Use], coin: str, denominations: Denominations
) -> int | None:
    """The price in one cell, or in one for each coin. `coin` is the row's own, if it names one."""
    sums = set()  # one price given in two coins counts once
    for heading, use in uses.items():
        cell = cells.get(heading, "")
        if cell.lower() == "free":
            sums.add(0)
        elif not has_no_figure(cell):
            figure = EACH.sub("", without_remark(cell)).lstrip("~≈ ")
            unit = (coin or use.unit) if is_number(figure) else ""
            sums.add(read_money(f"{figure} {unit}".rstrip(), denominations))
    return sum(sums) if sums else None


def has_remark(cells: Iterable[str]) -> bool:
    return any(without_remark(cell) != cell for cell in cells)


def plain_text(cell: str) -> tuple[str, bool]:
    """Prose without its HTML, and whether it had to be cut to fit."""
    head = cell[: 10 * MAX_NOTE_LENGTH]
    if _MARKUP.search(head):
        head = html.unescape(_MARKUP.sub(" ", head))
    text = one_line(head)
    return shorten(text, MAX_NOTE_LENGTH), len(text) > MAX_NOTE_LENGTH or len(
        cell
    ) > 10 * MAX_NOTE_LENGTH
