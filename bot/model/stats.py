"""A number on a sheet: its range, its starting value and the rule set that declares it."""

from fractions import Fraction
from typing import Literal, get_args

from bot.model.counters import MAX_COUNT, counter_key, is_counter
from bot.model.frozen import Frozen
from bot.model.money import Denominations, format_money, main_coin
from bot.model.refusals import Refusal
from bot.model.text import signed

Category = Literal["general", "grey", "obscure", "fine"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
ORDINARY = CATEGORIES[:3]

GOOD = 2  # Goods are counted in halves, so that they are always whole numbers
GOODS_CAP = 6 * GOOD
IMPROVEMENTS = 2
MAX_COINS = 1_000_000_000_000


class Stat(Frozen):
    label: str
    module: str | None
    low: int
    high: int
    start: int
    form: Literal["number", "bonus", "halves", "coins"] = "number"
    resource: str = ""  # the name under which it is spent and handed over, if it can be
    is_earned: bool = False  # it is no resource, but rises and falls like one
    is_tradable: bool = True
    denominations: Denominations = ()

    def figure(self, amount: int) -> str:
        match self.form:
            case "halves":
                whole, half = divmod(amount, GOOD)
                return f"{whole or ''}½" if half else str(whole)
            case "bonus":
                return signed(amount)
            case "coins":
                return format_money(amount, self.denominations)
        return f"{amount:,}"

    def labelled(self, amount: int) -> str:
        return (
            self.figure(amount) if self.form == "coins" else f"{self.figure(amount)} {self.label}"
        )

    def clamp(self, amount: int) -> int:
        return max(self.low, min(self.high, amount))

    def typed(self, amount: int) -> float:
        """The amount as a plain number: Goods, not halves, and money in the smallest coin."""
        if self.form != "halves":
            return amount
        return amount / GOOD if amount % GOOD else amount // GOOD

    def parse(self, typed: float) -> int:
        """A plain number as stored, refused unless it is exact and in range."""
        return self.within(self.exact(typed))

    def exact(self, typed: float) -> Fraction:
        """By its digits, since 0.07 gp as a float is not 7 cp."""
        return Fraction(str(typed)) * self.scale

    def within(
        self, amount: Fraction | int, low: int | None = None, high: int | None = None
    ) -> int:
        low, high = self.low if low is None else low, self.high if high is None else high
        if not low <= amount <= high or amount != int(amount):
            steps = {"halves": "in halves", "coins": "in whole coins"}.get(self.form)
            raise Refusal(
                f"{self.label} must be from {self.figure(low)} to {self.figure(high)}, "
                f"{steps or 'in whole numbers'}."
            )
        return int(amount)

    @property
    def scale(self) -> int:
        """What a typed 1 is stored as."""
        return GOOD if self.form == "halves" else main_coin(self.denominations).worth


# Each rule set adds to these two as it is registered, in bot/rules/__init__.py.
STATS: dict[str, Stat] = {"level": Stat("Level", None, 1, 100, 1)}
RESOURCES: dict[str, str] = {}  # the stat that holds each


def register_stats(stats: dict[str, Stat]) -> None:
    STATS.update(stats)
    RESOURCES.update({stat.resource: name for name, stat in stats.items() if stat.resource})


def stat_of(resource: str) -> str:
    return RESOURCES.get(resource, resource)  # a counter has one name for both


def declared(name: str) -> Stat:
    """A stat apart from any campaign. A counter is then switched off, and named by its key."""
    if name not in STATS and is_counter(name):
        return Stat(counter_key(name), "counters", 0, MAX_COUNT, 0, resource=name)
    return STATS[name]


def is_stat(name: str) -> bool:
    return name in STATS or is_counter(name)


def resource_stat(resource: str) -> Stat:
    """As its rule set declares it. `Rules.resource` gives it as one campaign counts it."""
    return STATS[RESOURCES[resource]]


def counter_bounds(name: str) -> tuple[int, int] | None:
    """The range of a stat that is earned and spent. None for one that is only ever set."""
    stat = declared(name) if is_stat(name) else None
    return (stat.low, stat.high) if stat and (stat.resource or stat.is_earned) else None
