"""The terms of a purchase or sale, and what an economy must provide to settle them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log2
from typing import Literal, NamedTuple

from bot.model.frozen import Frozen
from bot.model.items import Grade, Item, ItemDefinition, Stack, count
from bot.model.outcome import Dice, Outcome, RuleResult, Step, Tone, sentences
from bot.model.shops import Price, Ware
from bot.model.state import GameState, Rules
from bot.model.text import duration, plural, text_reference, times

Market = Literal["legal", "black"]
Take = Literal[10, 20]
Size = Literal["small", "medium", "large"]
Portion = Literal["whole", "half", "quarter", "eighth", "sixteenth"]


class Purchase(Frozen):
    buyer: int
    definition: ItemDefinition
    quantity: int = 1
    market: Market = "legal"
    rush: int = 0
    take: Take | None = None
    size: Size = "medium"
    portion: Portion = "whole"
    pay_with: tuple[Stack, ...] = ()
    design: str | None = None  # what an appraised item is, whatever the buyer calls it
    shop: int | None = None
    ware: Ware | None = None  # the line of that shop's stock
    markup: int = 0  # in percent

    @property
    def wares(self) -> str:
        return times(self.quantity, self.definition.name)

    @property
    def doublings(self) -> int:
        """The markup, for an economy whose prices rise by steps."""
        return doublings_of(self.markup)

    def __str__(self) -> str:
        """The wares, with every option that bears on what is charged."""
        options = sentences(
            self.size != "medium" and self.size,
            self.portion != "whole" and f"one {self.portion}",
            self.market == "black" and "on the black market",
            self.rush and f"rushed by {plural(self.rush, 'day')}",
            self.take and f"taking {self.take}",
            bool(self.pay_with) and f"trading in {self.pay_with[0].item.label}",
        )
        return f"{self.wares} ({', '.join(options)})" if options else self.wares

    def stack(self, item: Item, quantity: int | None = None) -> list[Stack]:
        """What goes in the pack: nothing, for a service."""
        return [] if self.definition.kind == "service" else [Stack(item, quantity or self.quantity)]

    def outcome(
        self,
        state: GameState,
        verdict: str,
        tone: Tone,
        steps: Sequence[Step],
        notes: Sequence[str] = (),
        hours: int = 0,
    ) -> Outcome:
        """The tone is bad if, and only if, nothing was bought. `hours` is the economy's delay."""
        verb = "tries to buy" if tone == "bad" else "buys"
        headline = f"{state[self.buyer]} {verb} {self.wares}{_venue(self.market, self.shop)}"
        wait = 0 if tone == "bad" else hours + (self.ware.hours if self.ware else 0)
        return Outcome(
            "buy",
            headline,
            f"{verdict}; it arrives in {duration(wait)}" if wait else verdict,
            tone,
            tuple(steps),
            tuple(notes),
            self.definition.name,
            due=state.hour_of(self.buyer) + wait if wait else None,
        )


def doublings_of(markup: int) -> int:
    """How often the markup doubles a price, to the nearest. A discount halves."""
    return round(log2(1 + markup / 100))


def marked_up(amount: int, markup: int) -> int:
    """Rounded up, so that a discount never makes something free."""
    return -(-amount * (100 + markup) // 100)


def _venue(market: Market, shop: int | None) -> str:
    return f" at {text_reference(shop)}" if shop else " on the black market" * (market == "black")


class Sale(Frozen):
    seller: int
    stacks: tuple[Stack, ...]
    market: Market = "legal"
    shop: int | None = None
    percent: int | None = None  # that shop's own rate

    @property
    def item(self) -> Item:
        """Any one of the units: they look the same, and sell in one economy."""
        return self.stacks[0].item

    @property
    def quantity(self) -> int:
        return count(self.stacks)

    @property
    def wares(self) -> str:
        return times(self.quantity, self.item.label)

    def units(self) -> Iterator[Stack]:
        return (Stack(stack.item, 1) for stack in self.stacks for _ in range(stack.quantity))


class Payment(NamedTuple):
    """All that was handed over for a purchase at a fixed price."""

    amounts: Mapping[str, int]
    parts: Sequence[Stack]


class Resale(NamedTuple):
    """A unit bought at a fixed price, and the most that its lot may bring back, if it is capped."""

    item: Item
    refund: int | None = None


class Economy(Frozen):
    name: str
    price_columns: tuple[str, ...]  # what a GM fills in for an unlisted item, the price first
    # Of an item that it prices. Only a search with a number in it looks at this.
    describe_price: Callable[[Rules, ItemDefinition], str]
    sell: Callable[[GameState, Dice, Sale], RuleResult]
    buy: Callable[[GameState, Dice, Purchase], RuleResult] | None = None
    options: tuple[str, ...] = ()  # the optional terms of a Purchase or Sale that it understands
    gift_refund: int | None = None  # what a GM's gift may bring back, if that is limited
    describe_total: Callable[[Rules, Purchase], str] | None = None  # if options change the price
    describe_markup: Callable[[int], str] | None = None  # what a shop's does to its prices
    shop_price: Callable[[ItemDefinition, int], Price] | None = None  # if it has no `buy`
    # Without it, what was bought at a fixed price never sells under this economy.
    resale: Callable[[GameState, Stack, Payment], Resale | None] | None = None
    usual_grade: Grade | None = None  # of a gift, if its items have grades
    rolls_per_unit_sold: bool = False
    found_by: str = ""  # the command that gets an item, if it has no `buy`

    @property
    def price_column(self) -> str:
        return self.price_columns[0]

    def prices(self, definition: ItemDefinition) -> bool:
        return definition.column(self.price_column) not in (None, ())

    def price_text(self, rules: Rules, definition: ItemDefinition) -> str:
        return self.describe_price(rules, definition) if self.prices(definition) else ""

    def cost_text(self, rules: Rules, purchase: Purchase) -> str:
        """What the whole purchase is charged at."""
        if self.describe_total:
            return self.describe_total(rules, purchase)
        return f"{self.price_text(rules, purchase.definition)}{' each' * (purchase.quantity > 1)}"
