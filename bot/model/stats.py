"""Every number on a sheet: its range, its starting value and the rule set that uses it."""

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


class Stat(Frozen):
    label: str
    module: str | None
    low: int
    high: int
    start: int
    form: Literal["number", "bonus", "halves", "coins"] = "number"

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


def _goods_stats(category: str) -> dict[str, Stat]:
    name, fine = category.title(), category == "fine"
    return {
        f"{category}_goods": Stat(name, "goods", 0, GOODS_CAP, 0 if fine else 2 * GOOD, "halves"),
        f"{category}_skill": Stat(f"{name} skill", "goods", -5, 10, -1 if fine else 1, "bonus"),
        f"{category}_improvements": Stat(f"{name} improvements", "goods", 0, IMPROVEMENTS, 0),
    }


STATS: dict[str, Stat] = {
    "level": Stat("Level", None, 1, 100, 1),
    **{name: stat for category in CATEGORIES for name, stat in _goods_stats(category).items()},
    "wealth_score": Stat("Wealth Score", "score", 1, 8, 2),
    "wealth": Stat("Wealth", "value", 0, 100, 5, "bonus"),
    "high_society": Stat("High Society", "value", -10, 50, 0, "bonus"),
    "currency": Stat("Currency", "tiers", 0, 1_000_000, 0),
    "treasure": Stat("Treasure", "tiers", 0, 1_000_000, 0),
    "communication": Stat("Communication", "tiers", 3, 18, 8),
    "stamina": Stat("Stamina", "bulk", 1, 4, 2),
    "hands": Stat("Hands", "bulk", 0, 12, 2),
    "coins": Stat("Coins", "coins", 0, 1_000_000_000_000, 0, "coins"),
    "body": Stat("Body", "weight", 0, 100, 2),
}

# What can be counted out and handed over, by the stat that holds it.
RESOURCES: dict[str, str] = {
    name: f"{name}_goods" if name in CATEGORIES else name for name in get_args(Resource)
}


def resource_stat(resource: str) -> Stat:
    return STATS[RESOURCES[resource]]


def counter_bounds(name: str) -> tuple[int, int] | None:
    """The range of a stat that is earned and spent. None for one that is only ever set."""
    is_counter = name == "wealth" or name in RESOURCES.values()
    return (STATS[name].low, STATS[name].high) if is_counter else None
