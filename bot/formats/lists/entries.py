"""What a typed list is made of, once read. Names are still as typed."""

from bot.formats.amounts import Term
from bot.model.frozen import Frozen
from bot.model.items import GRADES
from bot.model.stats import CATEGORIES


class DiceCount(Frozen):
    number: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


class Amount(Frozen):
    """`3 gp 5 sp`, `1½ Grey` or `2d6 x 10 gp`. Every term counts the same resource."""

    terms: tuple[Term, ...]
    sign: str = ""  # as typed, since on a sheet `+50 gp` is not `50 gp`
    dice: DiceCount | None = None  # multiplies the amount

    @property
    def resource(self) -> str:
        return self.terms[0].unit.resource

    @property
    def amount(self) -> int:
        return sum(term.amount for term in self.terms) * (-1 if self.sign == "-" else 1)


class Items(Frozen):
    """`2 potions`, `Glass Eye (Grey, C)` or `Spell Scroll // Fireball`."""

    name: str
    count: int | DiceCount | None = None  # None where none was typed
    marks: tuple[str, ...] = ()  # keys of MARKS
    prices: dict[str, int] = {}  # by catalogue column, as in `(250 gp)` or `(Value 12)`
    note: str = ""
    exact: bool = False  # the name was in quotation marks, so it is no near miss

    def __hash__(self) -> int:
        return hash((self.name, self.count, self.marks, self.note))

    @property
    def quantity(self) -> int:
        """The count, in a list that takes no dice. One that was left out is 1."""
        return self.count if isinstance(self.count, int) else 1

    def with_marks(self, name: str) -> str:
        """`Sword (A, equipped)`, as a pile of that name is looked up."""
        return f"{name} ({', '.join(self.marks)})" if self.marks else name


class Raise(Frozen):
    """`+2 Wealth` or `1 level`: a number on the sheet that cannot be handed over."""

    stat: str
    by: int


class GainRoll(Frozen):
    """`credits`"""


class TableRoll(Frozen):
    """`roll Goblin Pockets x3`"""

    table: str
    times: int = 1


class Setting(Frozen):
    """`restock: 7 days`. The vocabulary names the keys, but a skill's key is its own name."""

    key: str
    text: str


Entry = Amount | Items | Raise | GainRoll | TableRoll | Setting


class Clause(Frozen):
    """An entry and what stands round it: `label: entry each = price`."""

    entry: Entry
    label: str = ""  # a recipient, a heading or a weight, from its line or a line above
    each: bool = False
    price: str = ""  # a list of its own, for `read_price`
    line: int = 0


class ParsedList(Frozen):
    clauses: list[Clause]
    faults: dict[int, str]  # by line
    headings: set[str]  # the labels that stood on lines of their own


# The words that brackets can hold, and the fields of an item that each sets.
MARKS: dict[str, dict[str, object]] = {
    **{grade: {"grade": grade} for grade in GRADES},
    **{category: {"category": category} for category in CATEGORIES},
    **{place: {"place": place} for place in ("equipped", "dropped", "elsewhere")},
    **{condition: {"condition": condition} for condition in ("damaged", "disabled")},
    "fancy": {"fancy": True, "fine_made": True},
    "junk": {},
}
