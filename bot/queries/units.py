"""A stat's amounts as plain numbers, for charts and spreadsheets."""

from bot.model.money import main_coin
from bot.model.stats import Stat


def unit_of(stat: Stat) -> str:
    return main_coin(stat.denominations).name if stat.denominations else stat.label


def in_units(stat: Stat, amount: int) -> float:
    """Goods rather than halves, and money in its largest coin."""
    return amount / stat.scale
