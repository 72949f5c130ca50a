"""A character's sheet, and the things that it is waiting for."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from bot.model.frozen import Frozen
from bot.model.items import Feat, Item, ItemDefinition, LicenceKind, Stack
from bot.model.places import CAMPAIGN
from bot.model.shops import Amounts
from bot.model.stats import Category, counter_bounds, declared, stat_of
from bot.model.text import text_reference
from bot.model.traits import Counted, Fleeting, Hours, KeyedByItem, RefersTo

HolderRole = Literal["stash", "pile"]
Role = Literal["hero", "npc", "ally", HolderRole]
_HOLDER_ROLES = get_args(HolderRole)


class Boost(Frozen, gc=False):
    """A search that can still be improved, until the character's next action."""

    stamp: str
    definition: ItemDefinition
    category: Category
    treasure: bool
    score: int
    quantity: int = 1
    found: Item | None = None


class Project(Frozen):
    """A tier 0 sale in progress. The offer locks nothing; it is checked at each roll."""

    stamp: str
    offer: dict[str, int] = {}
    progress: int = 0
    place: int = CAMPAIGN  # whose market it is in


class Licence(Frozen):
    kind: LicenceKind
    issued_at: int
    item: str | None = None


class Order(Frozen):
    stack: Stack
    due: int
    payout: Amounts = ()  # what a downtime activity brings


class Investment(Frozen):
    value: int
    due: int


class Character(Frozen, gc=False):
    """A stash or a pile is one too, so that every transfer has the same shape: see `is_person`."""

    id: int  # also the id of the text that holds its first name
    role: Role = "hero"
    owner: int | None = None
    borrower: int | None = None
    retired: bool = False
    unclaimed: Literal[True] | None = None  # its player was forgotten, and no GM has dealt with it
    renamed: int | None = None  # the id of the text that holds its name now
    stats: Annotated[dict[str, int], Counted(counter_bounds)] = {}
    pack: Annotated[dict[str, Stack], KeyedByItem()] = {}
    named_skills: dict[int, int] = {}  # the id of the text that names it → its modifier

    expedition: Annotated[int | None, RefersTo("expeditions")] = None
    hour: Hours = 0  # counts only while it is ahead of the campaign's: see `GameState.hour_of`

    boost: Annotated[Boost | None, Fleeting(taken_by="boost")] = None
    used_before: dict[str, bool] = {}
    fine_warned: bool = False
    specials_given: dict[str, int] = {}

    has_rolled_wealth: bool = False

    feats: tuple[Feat, ...] = ()
    trained: bool = False
    licences: dict[str, Licence] = {}
    orders: dict[str, Order] = {}
    investments: dict[str, Investment] = {}
    waits: dict[str, int] = {}  # the hour until which something may not be tried again

    strapped: bool = False
    project: Project | None = None

    shares: bool = False

    def __str__(self) -> str:
        return text_reference(self.id)

    @property
    def is_person(self) -> bool:
        return self.role not in _HOLDER_ROLES

    def is_played_by(self, person: int | None) -> bool:
        return person is not None and person in (self.owner, self.borrower)

    def __getitem__(self, stat: str) -> int:
        if stat in self.stats:
            return self.stats[stat]
        return declared(stat).start if self.is_person else 0

    def has(self, resource: str) -> int:
        return self[stat_of(resource)]


def definitions_in(holders: Iterable[Character]) -> Iterable[ItemDefinition]:
    """Each one once."""
    return {stack.item.definition: None for holder in holders for stack in holder.pack.values()}
