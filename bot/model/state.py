"""The whole game state of one campaign."""

from typing import Annotated, Any, Literal

from bot.model.character import Character
from bot.model.frozen import Frozen, replace, with_key
from bot.model.refusals import Refusal
from bot.model.stats import RESOURCES, STATS, Stat
from bot.model.traits import Clock, Permanent, Unrecorded

Preset = Literal["mixed", "goods", "score", "value", "tiers", "weight"]
Carrying = Literal["none", "bulk", "weight"]
Supply = Literal["rare", "abundant"]
Hours = Annotated[
    int, Clock(), Permanent("dice were rolled while that time passed", only_if_rolled=True)
]

STASH = 0


class Rules(Frozen):
    economies: tuple[str, ...]
    carrying: Carrying = "none"
    criticals: Literal["natural", "coin"] = "natural"
    oversight: Literal["open", "strict"] = "open"
    pool_limit: int = 7
    sell_percent: int = 50
    accessory_slots: int = 2

    def uses(self, module: str | None) -> bool:
        return module is None or module in self.economies or module == self.carrying

    def stat(self, name: str) -> Stat:
        return STATS[name]

    def resource(self, name: str) -> Stat:
        return self.stat(RESOURCES[name])

    @property
    def stats(self) -> dict[str, Stat]:
        """Those that are switched on."""
        return {name: self.stat(name) for name, stat in STATS.items() if self.uses(stat.module)}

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


PRESETS: dict[Preset, Rules] = {
    "mixed": Rules(("goods", "value", "score")),
    "goods": Rules(("goods",), criticals="coin"),
    "score": Rules(("score",)),
    "value": Rules(("value",)),
    "tiers": Rules(("tiers",), "bulk"),
    "weight": Rules(("coins",), "weight"),
}


class Lot(Frozen):
    """Units acquired together, and how much selling them may still bring back."""

    units: int
    refund: int


class GameState(Frozen):
    rules: Rules
    characters: dict[int, Character] = {}
    active: dict[int, int] = {}  # person → the character that they play now
    clock: Hours = 0
    market_open: bool = True
    supply: dict[str, Supply] = {}
    lots: dict[str, Lot] = {}
    battle: bool = False
    stash_locked: bool = False
    stashed_by: dict[int, int] = {}  # character → who put in with it, since the stash was empty

    # Sets are dicts, so that each member is a change of its own in the ledger.
    gms: dict[int, bool] = {}
    gm_roles: dict[int, bool] = {}
    channels: dict[int, bool] = {}
    homebrew: dict[int, bool] = {}  # definition ids; the words stay out of the public ledger
    log_channel: str | None = None

    seed: int = 1
    commitment: Annotated[str, Permanent("it changes the dice seed")] = ""

    # Names the action being decided, and so whatever it creates. It is never stored.
    stamp: Annotated[str, Unrecorded()] = ""

    def __getitem__(self, who: int) -> Character:
        return self.characters[who]

    @property
    def day(self) -> int:
        return self.clock // 24

    @property
    def party(self) -> list[Character]:
        return [self[who] for who in sorted(self.active.values())]

    @property
    def shared(self) -> "GameState":
        """What is stored apart from the characters."""
        return replace(self, characters={}, stamp="")

    def edit(self, who: int, **fields: Any) -> "GameState":
        return self.with_character(replace(self.characters[who], **fields))

    def with_character(self, character: Character) -> "GameState":
        return replace(self, characters=with_key(self.characters, character.id, character))

    def require_market(self) -> None:
        if self.battle:
            raise Refusal("There is no market during a battle. A GM ends it with /gm battle.")
        if not self.market_open:
            raise Refusal("The market is closed. A GM opens it with /gm market.")


def new_state(rules: Rules) -> GameState:
    stash = Character(STASH, "stash", stats=dict.fromkeys(RESOURCES.values(), 0))
    return GameState(rules, {STASH: stash})
