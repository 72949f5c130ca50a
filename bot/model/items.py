"""What an item is in the catalogue, and what it is once someone owns it."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple, get_args

from bot.model.frozen import Frozen, fingerprint, replace
from bot.model.stats import MAX_COINS, Category
from bot.model.text import format_1_key, name_key

Grade = Literal["F", "C", "A", "S", "SS", "SSS"]
Kind = Literal[
    "gear", "weapon", "armour", "accessory", "battle", "travel", "junk", "service", "valuable"
]
LicenceKind = Literal["regulated", "restricted", "highly_restricted", "illegal"]
Feat = Literal["blessed", "innate_power", "sorcery"]
Place = Literal["pack", "equipped", "dropped", "elsewhere"]
Condition = Literal["sound", "damaged", "disabled"]

GRADES: tuple[Grade, ...] = get_args(Grade)
GRADE_NAMES = dict(
    zip(GRADES, ["Flawed", "Common", "Awesome", "Superior", "Special", "Special"], strict=True)
)
MAX_VALUE = 200
MAX_WEIGHT = 1_000
WEIGHT_PLACES = 4
NO_ITEM = "no item"
CACHED_ITEMS = 8_192  # more than a full catalogue, or one pass over it would evict every entry

TAGS_WITH_RULES = frozenset(
    {"apparel", "awkward", "consumed", "daily", "durable", "fragile", "handy", "jealous"}
    | {"two-handed", "wield"}
)


class NumberColumn(NamedTuple):
    """Marks a numeric field, which makes it a catalogue column with this help and range."""

    help: str
    low: int
    high: int


class ItemDefinition(Frozen, cache_hash=True, gc=False):
    """A catalogue entry. docs/catalogue.md explains each field."""

    name: str
    about: str = ""
    aliases: tuple[str, ...] = ()
    kind: Kind = "gear"
    tags: tuple[str, ...] = ()
    hidden: bool = False
    special: Literal["SS", "SSS"] | None = None
    category: tuple[Category, ...] = ()
    target: Annotated[int | None, NumberColumn("The Score that a search needs", 1, 30)] = None
    short: Literal["flawed", "nothing"] = "flawed"
    flawed: str = ""
    common: str = ""
    awesome: str = ""
    superior: str = ""
    test: str = ""
    passing: str = ""
    uses: Annotated[int | None, NumberColumn("How often it can be used", 1, 1_000)] = None
    feat: Feat | None = None
    value: Annotated[int | None, NumberColumn("Its Value", 1, MAX_VALUE)] = None
    licence: LicenceKind | None = None
    weapon: Literal["simple", "military"] | None = None
    score: Annotated[int | None, NumberColumn("The Wealth Score that buys it", 1, 8)] = None
    tier: Annotated[int | None, NumberColumn("Its tier", 0, 3)] = None
    coins: Annotated[int | None, NumberColumn("Its price in money", 0, MAX_COINS)] = None
    bulk: Annotated[int, NumberColumn("Its Bulky rating", 0, 10)] = 0
    weight: Annotated[int | float | None, NumberColumn("Its weight", 0, MAX_WEIGHT)] = None
    secret_text: str = ""  # for GMs alone, until a unit is identified
    declared: tuple[tuple[str, int], ...] = ()  # the values of `RuleSet.columns`, sorted by name

    def column(self, name: str) -> object:
        """What a catalogue column holds, whether it is a field or a rule set's own."""
        return getattr(self, name) if hasattr(self, name) else dict(self.declared).get(name)

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def stored_keys(self) -> tuple[str, str]:
        """Its key, then the one that state from format 1 may know it by."""
        return self.key, format_1_key(self.name)

    @property
    def secret(self) -> bool:
        return self.hidden or self.special is not None

    @property
    def is_unlisted(self) -> bool:
        """It has only a name, as a sheet gives to what the catalogue lacks."""
        return self == ItemDefinition(self.name)

    def effect(self, grade: Grade | None) -> str:
        """What it does at a grade. Where the campaign has no grades, it is Common."""
        effects = {"F": self.flawed, "A": self.awesome, "S": self.superior}
        return effects.get(grade or "C", self.common)

    def effect_text(self, grade: Grade | None) -> str:
        """For a unit that exists, even at a grade that no search finds."""
        effect = self.effect(grade)
        return "" if effect == NO_ITEM else effect


class Item(Frozen, cache_hash=True, gc=False):
    """One owned unit. It carries its own definition, so catalogue edits never reach it."""

    definition: ItemDefinition
    grade: Grade | None = None
    economy: str | None = None  # the only one in which it sells
    lot: str | None = None
    category: Category | None = None
    fine_made: bool = False
    fancy: bool = False
    variant: str = ""  # its size and portion, where those are not the usual
    note: int | None = None  # a text id
    place: Place = "pack"
    condition: Condition = "sound"
    spent: int = 0
    spent_on: int = 0  # the game day that `spent` counts, for daily uses
    points: int = 0
    previous_points: int = 0
    previous_owner: int | None = None
    last_used: int = 0
    identified: bool = False  # everyone may read its definition's secret text

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def is_special(self) -> bool:
        return self.definition.special is not None or self.grade in ("SS", "SSS")

    @property
    def keeps_secret(self) -> bool:
        return bool(self.definition.secret_text) and not self.identified

    @property
    def at_hand(self) -> bool:
        return self.place in ("pack", "equipped")

    @property
    def key(self) -> str:
        """Only units that are equal in every way share a stack."""
        return _stack_key(self)

    @property
    def appearance(self) -> "Item":
        """The item without its bookkeeping: people see equal looks as one pile."""
        return _appearance(self)

    @property
    def sells_for(self) -> Category | None:
        """The Goods that a sale pays, if it sells for Goods."""
        if self.economy != "goods":
            return None
        return self.category or self.definition.category[0]

    @property
    def label(self) -> str:
        return _label(self)

    def uses_left(self, day: int) -> int:
        # A holder whose day is earlier gets no refill, or two could pass it back and forth.
        refilled = self.tagged("daily") and day > self.spent_on
        return (self.definition.uses or 0) - (0 if refilled else self.spent)

    def tagged(self, tag: str) -> bool:
        return tag in self.definition.tags


@lru_cache(CACHED_ITEMS)
def _stack_key(item: Item) -> str:
    return fingerprint(item)


@lru_cache(CACHED_ITEMS)
def _label(item: Item) -> str:
    marks = (
        item.grade,
        item.fancy and "fancy",
        item.variant,
        item.definition.kind == "junk" and "junk",  # so that it cannot pass for the real thing
        item.condition != "sound" and item.condition,
        item.place != "pack" and item.place,
    )
    shown = ", ".join(mark for mark in marks if mark)
    return f"{item.name} ({shown})" if shown else item.name


@lru_cache(CACHED_ITEMS)
def _appearance(item: Item) -> Item:
    origin = {"economy": None, "lot": None, "category": None, "fine_made": False}
    definition = item.definition
    if definition.kind != "junk":  # a listing may gain a tag for a shop's sake, and look the same
        definition = replace(definition, tags=tuple(sorted(TAGS_WITH_RULES & {*definition.tags})))
    return replace(item, **origin, definition=definition, previous_owner=None, last_used=0)


class Stack(Frozen, cache_hash=True, gc=False):
    item: Item
    quantity: int


def count(stacks: Iterable[Stack]) -> int:
    return sum(map(attrgetter("quantity"), stacks))


def first_units(stacks: Iterable[Stack], quantity: int) -> tuple[Stack, ...]:
    """That many units from the front, or all that there are."""
    taken = []
    for stack in stacks:
        if quantity > 0:
            taken.append(Stack(stack.item, min(quantity, stack.quantity)))
        quantity -= stack.quantity
    return tuple(taken)


def stored_weight(weight: Fraction | float) -> int | float:
    """A whole weight stays an int, since stack keys are fingerprints of its JSON."""
    rounded = round(float(weight), WEIGHT_PLACES)
    return int(rounded) if rounded.is_integer() else rounded
