"""A number on a sheet: its range, its starting value and the rule set that declares it."""

from typing import Literal, get_args

from bot.model.frozen import Frozen
from bot.model.refusals import Refusal
from bot.model.text import signed

Category = Literal["general", "grey", "obscure", "fine"]
Resource = Literal["general", "grey", "obscure", "fine", "currency", "treasure", "coins"]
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

    def figure(self, amount: int) -> str:
        match self.form:
            case "halves":
                whole, half = divmod(amount, GOOD)
                return f"{whole or ''}½" if half else str(whole)
            case "bonus":
                return signed(amount)
            case "coins":
                return f"{amount:,} ¤"
        return f"{amount:,}"

    def labelled(self, amount: int) -> str:
        return (
            self.figure(amount) if self.form == "coins" else f"{self.figure(amount)} {self.label}"
        )

    def typed(self, amount: int) -> float:
        """The amount as a person would type it: Goods, not halves."""
        return amount / GOOD if self.form == "halves" and amount % GOOD else amount // self._scale

    def parse(self, typed: float, low: int | None = None, high: int | None = None) -> int:
        """A typed number as stored, refused unless it is exact and in range."""
        low, high = self.low if low is None else low, self.high if high is None else high
        amount = typed * self._scale
        if not low <= amount <= high or amount != int(amount):
            steps = "in halves" if self.form == "halves" else "in whole numbers"
            raise Refusal(
                f"{self.label} must be from {self.figure(low)} to {self.figure(high)}, {steps}."
            )
        return int(amount)

    @property
    def _scale(self) -> int:
        return GOOD if self.form == "halves" else 1


# Each rule set adds to these two as it is registered, in bot/rules/__init__.py.
STATS: dict[str, Stat] = {"level": Stat("Level", None, 1, 100, 1)}
RESOURCES: dict[str, str] = {}  # the stat that holds each


def register_stats(stats: dict[str, Stat]) -> None:
    STATS.update(stats)
    RESOURCES.update({stat.resource: name for name, stat in stats.items() if stat.resource})


def resource_stat(resource: str) -> Stat:
    """As its rule set declares it. `Rules.resource` gives it as one campaign counts it."""
    return STATS[RESOURCES[resource]]


def counter_bounds(name: str) -> tuple[int, int] | None:
    """The range of a stat that is earned and spent. None for one that is only ever set."""
    stat = STATS.get(name)
    return (stat.low, stat.high) if stat and (stat.resource or stat.is_earned) else None
