"""The whole game state of one campaign."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from bot.model.character import Character, HolderRole
from bot.model.counters import NamedCounter
from bot.model.frozen import Frozen, replace, with_key
from bot.model.hauls import Haul, LootTable
from bot.model.money import GOLD_SILVER_COPPER, Denominations
from bot.model.places import CAMPAIGN, Expedition, Place
from bot.model.refusals import Closed, Refusal
from bot.model.shops import Shop
from bot.model.stats import RESOURCES, STATS, Stat, declared, stat_of
from bot.model.traits import Hours, Permanent, Unrecorded

Preset = Literal["mixed", "goods", "score", "value", "tiers", "weight", "coins"]
Carrying = Literal["none", "bulk", "weight"]

STASH = 0  # the campaign's own; `GameState.stash` is the one that applies


class Rules(Frozen, cache_hash=True):
    economies: tuple[str, ...]
    carrying: Carrying = "none"
    criticals: Literal["natural", "coin"] = "natural"
    oversight: Literal["open", "strict"] = "open"
    pool_limit: int = 7
    sell_percent: int = 50
    accessory_slots: int = 2
    buying: Literal["anywhere", "shops"] = "anywhere"
    catalogue: Literal["shipped", "own"] = "shipped"
    denominations: Denominations = ()
    counters: tuple[NamedCounter, ...] = ()
    clock: Literal["gm", "real"] = "gm"
    pace: int = 1  # game hours for each real hour

    def uses(self, module: str | None) -> bool:
        return module is None or module in self.economies or module == self.carrying

    def stat(self, name: str) -> Stat:
        return _stat(self, name)

    def resource(self, name: str) -> Stat:
        return _stat(self, stat_of(name))

    @property
    def stats(self) -> dict[str, Stat]:
        """Those that are switched on."""
        names = [name for name, stat in STATS.items() if self.uses(stat.module)]
        return {name: self.stat(name) for name in (*names, *(each.stat for each in self.counters))}

    @property
    def resources(self) -> dict[str, Stat]:
        """Those that are switched on, by the names under which they are handed over."""
        return {stat.resource: stat for stat in self.stats.values() if stat.resource}

    def require(self, module: str | None) -> None:
        if not self.uses(module):
            raise Refusal(
                f"That belongs to the {module} rules, which this campaign does not use. "
                "See /help for what it has; a GM can change that with /campaign rules."
            )


@lru_cache(maxsize=4_096)
def _stat(rules: Rules, name: str) -> Stat:
    stat = declared(name)
    if rules.denominations and stat.form == "coins":
        return replace(stat, denominations=rules.denominations)
    for counter in rules.counters if stat.module == "counters" else ():
        if counter.stat == name:
            return replace(stat, label=counter.name, module=None, is_tradable=counter.tradable)
    return stat


PRESETS: dict[Preset, Rules] = {
    "mixed": Rules(("goods", "value", "score")),
    "goods": Rules(("goods",), criticals="coin"),
    "score": Rules(("score",)),
    "value": Rules(("value",)),
    "tiers": Rules(("tiers",), "bulk"),
    "weight": Rules(("coins",), "weight"),
    "coins": Rules(("coins",), denominations=GOLD_SILVER_COPPER),
}


class Lot(Frozen, gc=False):
    """Units acquired together, and how much selling them may still bring back."""

    units: int
    refund: int


class GameState(Place):
    """The fields that it has as a `Place` are the campaign's own, wherever the action is."""

    rules: Rules
    characters: dict[int, Character] = {}
    active: dict[int, int] = {}  # person → the character that they play now
    clock: Hours = 0  # as last stored: rules read `hour` and `hour_of`
    clock_time: Hours = 0  # the Unix time at which a real clock showed `clock`
    lots: dict[str, Lot] = {}
    expeditions: dict[int, Expedition] = {}
    shops: dict[int, Shop] = {}
    hauls: dict[int, Haul] = {}
    loot_tables: dict[int, LootTable] = {}

    # Sets are dicts, so that each member is a change of its own in the ledger.
    gms: dict[int, bool] = {}
    gm_roles: dict[int, bool] = {}
    channels: dict[int, bool] = {}
    homebrew: dict[int, bool] = {}  # definition ids; the words stay out of the public ledger
    log_channel: str | None = None

    seed: int = 1
    commitment: Annotated[str, Permanent("it changes the dice seed")] = ""

    # These describe the action being decided, and are never stored.
    stamp: Annotated[str, Unrecorded()] = ""  # names whatever it creates
    here: Annotated[int, Unrecorded()] = CAMPAIGN  # the id of its place
    elapsed: Annotated[int, Unrecorded()] = 0  # hours that a real clock has run past `clock`

    def __getitem__(self, who: int) -> Character:
        return self.characters[who]

    @property
    def people(self) -> list[Character]:
        """Every character, without the other holders."""
        return [each for each in self.characters.values() if each.is_person]

    @property
    def expedition(self) -> Expedition | None:
        return self.expeditions.get(self.here)

    @property
    def place(self) -> Place:
        return self.expedition or self

    @property
    def stash(self) -> Character:
        return self[expedition.stash if (expedition := self.expedition) else STASH]

    @property
    def party(self) -> list[Character]:
        if self.expedition:
            return self.roster(self.here)
        return [self[who] for who in sorted(self.active.values())]

    @property
    def hour(self) -> int:
        """The campaign's. A character may be ahead of it."""
        return self.clock + self.elapsed

    @property
    def shared(self) -> "GameState":
        """What is stored apart from the characters."""
        return replace(self, characters={}, stamp="", here=CAMPAIGN, elapsed=0)

    def expedition_in(self, channel: int) -> Expedition | None:
        wanted = str(channel)
        return next((each for each in self.expeditions.values() if each.channel == wanted), None)

    def roster(self, expedition: int) -> list[Character]:
        members = (each for each in self.characters.values() if each.expedition == expedition)
        return sorted((each for each in members if each.is_person), key=lambda each: each.id)

    def played_by(self, person: int | None) -> Character | None:
        """On an expedition, their character on it, own before borrowed. Else their active one."""
        active = self.characters.get(self.active.get(person or 0, -1))
        if not (person and self.expedition) or (active and active.expedition == self.here):
            return active
        own = (each for each in self.party if each.owner == person)
        borrowed = (each for each in self.party if each.borrower == person)
        return next(own, None) or next(borrowed, active)

    def hour_of(self, who: int) -> int:
        return max(self.hour, self[who].hour)

    def day_of(self, who: int) -> int:
        return self.hour_of(who) // 24

    def at(self, place: int) -> "GameState":
        return self if place == self.here else replace(self, here=place)

    def edit_place(self, **fields: Any) -> "GameState":
        if expedition := self.expedition:
            return self.with_expedition(replace(expedition, **fields))
        return replace(self, **fields)

    def with_expedition(self, expedition: Expedition) -> "GameState":
        return replace(self, expeditions=with_key(self.expeditions, expedition.id, expedition))

    def edit(self, who: int, **fields: Any) -> "GameState":
        return self.with_character(replace(self.characters[who], **fields))

    def with_character(self, character: Character) -> "GameState":
        return replace(self, characters=with_key(self.characters, character.id, character))

    def require_market(self) -> None:
        if self.place.battle:
            raise Closed(
                "There is no market during a battle. A GM ends it with /gm battle.", "battle"
            )
        if not self.place.market_open:
            raise Closed("The market is closed. A GM opens it with /gm market.", "market")


def new_holder(who: int, role: HolderRole, expedition: int | None = None) -> Character:
    stats = dict.fromkeys(RESOURCES.values(), 0)
    return Character(who, role, stats=stats, expedition=expedition)


def new_state(rules: Rules) -> GameState:
    return GameState(rules, {STASH: new_holder(STASH, "stash")})
