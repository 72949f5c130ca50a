"""A shop: what it stocks, what it asks and what it buys."""

from collections.abc import Iterable
from math import inf
from typing import Annotated, Literal

from bot.model.frozen import Frozen
from bot.model.items import Grade, ItemDefinition
from bot.model.text import text_reference
from bot.model.traits import Bounds, Counted

MAX_SHOPS = 100
MAX_WARES = 150
MAX_SELECTORS = 25  # each of a shop's tags, and of what it buys
MAX_PARTS = 10
MARKUP_RANGE = (-90, 1_000)

Amounts = tuple[tuple[str, int], ...]  # resources, each with how much


class Part(Frozen):
    """Items that a price takes, of any grade."""

    name: str
    count: int
    is_junk: bool = False


class Price(Frozen):
    """A fixed price, paid with no roll."""

    amounts: Amounts = ()
    parts: tuple[Part, ...] = ()


class Ware(Frozen, gc=False):
    """One line of stock."""

    key: str
    definition: ItemDefinition
    is_listed: bool = False  # it follows the catalogue, for as long as that has it
    grade: Grade | None = None
    note: int | None = None  # a text id
    count: int | None = None  # on a full shelf; None is no limit
    price: Price | None = None  # None leaves it to the economy's rule
    economy: str | None = None  # whose rule, if its line gave a figure for one
    hours: int = 0  # until it arrives
    payout: Amounts = ()  # what a downtime activity brings; its definition is then a service


class Demand(Frozen):
    """Something that a shop buys."""

    by: Literal["anything", "tag", "name"]
    word: str = ""
    percent: int | None = None  # of a price in money, in place of the usual

    def covers(self, definition: ItemDefinition) -> bool:
        if self.by == "tag":
            return has_tag(definition, self.word)
        return self.by == "anything" or definition.name == self.word


def _sold_bounds(tally: str) -> Bounds:
    """It falls below zero when an undo returns a unit to a shelf that was refilled since."""
    return -inf, int(tally.split()[1])


class Shop(Frozen):
    id: int  # also the id of the text that holds its name
    channel: str | None = None  # the only one in which it trades
    markup: int = 0  # in percent
    wares: dict[str, Ware] = {}
    tags: tuple[str, ...] = ()  # it also stocks whatever the catalogue has with one of these
    buys: tuple[Demand, ...] = (Demand("anything"),)
    restock_hours: int = 0
    stocked_at: int = 0  # the hour from which restocks are counted
    sold: Annotated[dict[str, int], Counted(_sold_bounds, absent_is_zero=True)] = {}  # by `tally`

    def __str__(self) -> str:
        return text_reference(self.id)

    def last_restock(self, hour: int) -> int:
        if not self.restock_hours:
            return self.stocked_at
        return hour - (hour - self.stocked_at) % self.restock_hours

    def tally(self, ware: Ware, hour: int) -> str:
        """Each restock and each new count starts another, so a restock needs no entry."""
        return f"{self.last_restock(hour)} {ware.count} {ware.key}"

    def left(self, ware: Ware, hour: int) -> int | None:
        return None if ware.count is None else ware.count - self.sold.get(self.tally(ware, hour), 0)

    def current_sales(self, hour: int) -> dict[str, int]:
        """`sold` without the tallies that are over."""
        tallies = (self.tally(ware, hour) for ware in self.wares.values())
        return {tally: self.sold[tally] for tally in tallies if self.sold.get(tally)}


def with_any_tag(
    definitions: Iterable[ItemDefinition], tags: Iterable[str]
) -> list[ItemDefinition]:
    """To a shop, an item's kind is one more tag."""
    wanted = set(tags)
    return [each for each in definitions if each.kind in wanted or not wanted.isdisjoint(each.tags)]


def has_tag(definition: ItemDefinition, tag: str) -> bool:
    return bool(with_any_tag([definition], [tag]))
