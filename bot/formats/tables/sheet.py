"""What every reader gives: sheets of text, whatever the file was."""

from decimal import Decimal

from bot.model.frozen import Frozen
from bot.model.refusals import Refusal

MAX_ROWS = 20_000  # above the limits on items, so that blank and skipped rows do not count
MAX_COLUMNS = 100
MAX_SHEETS = 600

# Headings for what a file has without naming it.
KEY = "(key)"  # the Rope of `{"Rope": {"cost": 1}}`
AMOUNT = "(amount)"  # the 1 of `{"Rope": 1}`


class Row(Frozen, gc=False):
    place: str  # such as "Row 17", as the person's editor counts
    cells: dict[str, str]  # by heading. An empty cell is "", and a key that it lacks is absent
    fault: str = ""


class Sheet(Frozen):
    """One table: a CSV file, a workbook's tab, a block under its own header, or a JSON list."""

    title: str
    headings: tuple[str, ...]
    rows: list[Row]
    is_purse: bool = False  # coins that were noted beside a table

    def column(self, heading: str) -> list[str]:
        """The cells under a heading that are not empty."""
        return [cell for row in self.rows if (cell := row.cells.get(heading))]


class Document(Frozen):
    sheets: list[Sheet]
    passed_over: tuple[str, ...] = ()  # the parts of the file that are in no sheet

    @property
    def size(self) -> int:
        """In characters, counting one for an empty cell."""
        rows = (row.cells.values() for sheet in self.sheets for row in sheet.rows)
        return sum(len(cells) + sum(map(len, cells)) for cells in rows)


def require_few_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(
            f"The file has more than {MAX_ROWS:,} rows, and an import takes at most 5,000 items. "
            "Split it into smaller files."
        )


def number_text(number: float) -> str:
    """A stored number as text, without the noise of binary fractions."""
    text = f"{Decimal(f'{number:.15g}'):f}"
    # Typed, 1.125 could be thousands. A stored number cannot, and a fourth decimal says so.
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text
