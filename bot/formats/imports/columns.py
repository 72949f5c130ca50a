"""How each column of a file is taken, and what the guesses about it share."""

from collections.abc import Callable, Iterable, Mapping

from bot.formats.amounts import MONEY, Unit, Units, find_unit, split_terms
from bot.formats.tables.headings import Topic, meaning_of, words_of
from bot.formats.tables.sheet import Row, Sheet
from bot.model.frozen import Frozen, replace, without

TITLE = "(title)"  # a column that holds the name of the tab, section or list that a row is in
SAMPLED_CELLS = 200
_ANY_MONEY = frozenset(
    ("coin", "coins", "money", "currency", "purse", "wealth", "piece", "pieces", "party", "total")
)
_BLANKS = frozenset(("", "-", "--", "–", "—", "―", "n/a", "na", "null", "none", "nan", "~"))


class Use(Frozen):
    """What a column is taken for."""

    role: str
    unit: str = ""  # what its bare numbers count, such as `cp`


IGNORED = Use("ignored")
UNDECIDED = Use("undecided")  # the GM must choose


class Guess(Frozen):
    use: Use
    reason: str = ""  # a sentence, where the heading alone would suggest something else


class Choices(Frozen):
    """Where the GM has overruled the guesses."""

    uses: dict[str, Use] = {}  # by heading, in every sheet
    sheets: dict[int, bool] = {}  # whether each is read, by its position

    def taking(self, heading: str, use: Use) -> "Choices":
        """A later choice is last, so that it wins a role that only one column can have."""
        return replace(self, uses=without(self.uses, heading) | {heading: use})

    def reading(self, sheet: int, is_read: bool) -> "Choices":
        return replace(self, sheets=self.sheets | {sheet: is_read})


class Layout(Frozen):
    """One sheet, and how it is read."""

    sheet: Sheet
    guesses: dict[str, Guess]
    is_read: bool

    def headings(self, *roles: str) -> list[str]:
        return [heading for heading, guess in self.guesses.items() if guess.use.role in roles]


def is_blank(cell: str) -> bool:
    return len(cell) < 5 and cell.lower() in _BLANKS


def with_title_column(sheet: Sheet) -> Sheet:
    """The sheet with its title as one more column."""
    if not sheet.title:
        return sheet
    rows = [Row(row.place, row.cells | {TITLE: sheet.title}, row.fault) for row in sheet.rows]
    return replace(sheet, headings=(*sheet.headings, TITLE), rows=rows)


def with_choices(
    sheet: Sheet, guesses: Mapping[str, Guess], choices: Choices, repeatable: tuple[str, ...]
) -> dict[str, Guess]:
    """A guess for every heading. A role that only one column can have goes to the chosen one."""
    taken = dict.fromkeys(sheet.headings, Guess(IGNORED)) | dict(guesses)
    for heading, use in choices.uses.items():
        if heading in taken:
            rivals = [other for other, guess in taken.items() if guess.use.role == use.role]
            taken |= dict.fromkeys(() if use.role in repeatable else rivals, Guess(IGNORED))
            taken[heading] = Guess(use)
    return taken


def headings_about(sheet: Sheet, *topics: Topic) -> list[str]:
    """The headings on these topics, the likeliest first."""
    meanings = {h: meaning for h in sheet.headings if h != TITLE and (meaning := meaning_of(h))}
    ranks = {
        heading: (meaning.match, topics.index(meaning.topic), meaning.place)
        for heading, meaning in meanings.items()
        if meaning.topic in topics
    }
    return sorted(ranks, key=ranks.__getitem__)


def sample(sheet: Sheet, heading: str) -> list[str]:
    """Cells from all over a column, none of them blank."""
    cells = [cell for cell in sheet.column(heading) if not is_blank(cell)]
    return cells[:: len(cells) // SAMPLED_CELLS + 1]


def mostly(sheet: Sheet, heading: str, test: Callable[[str], object]) -> bool:
    cells = sample(sheet, heading)
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_number(cell: str) -> bool:
    return [word for _, word in split_terms(cell.lstrip("+-−x× ")[:40])] == [""]


def is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not split_terms(cell[:40])


def is_money(cell: str, units: Units) -> bool:
    """Whether it is a sum that names its coins."""
    found = [find_unit(word, units) if word else None for _, word in split_terms(cell[:40])]
    return bool(found) and all(unit and unit.resource == MONEY for unit in found)


def coin_in(heading: str, units: Units) -> str:
    """The `gp` of `Cost (gp)`."""
    found = (find_unit(word, units) for word in words_of(heading) if word not in _ANY_MONEY)
    return next((unit.label for unit in found if unit and unit.resource == MONEY), "")


def unit_named(text: str, units: Units) -> Unit | None:
    """The unit that the whole text names, as `Gold pieces (gp)` does and `Gold ring` does not."""
    words = [word for word in words_of(text) if word not in _ANY_MONEY]
    found = [find_unit(word, units) for word in words]
    is_whole = bool(found) and all(found) and not any(map(str.isdigit, text))
    return find_unit(text[:100], units) or (found[0] if is_whole else None)


def first_of_words(sheet: Sheet, free: Iterable[str]) -> str | None:
    """Where no heading says so, the names are the first column of words."""
    return next((h for h in free if h != TITLE and mostly(sheet, h, is_words)), None)
