"""The declaration of the `tiers` rules."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.items import ItemDefinition
from bot.model.outcome import Dice
from bot.model.state import GameState
from bot.model.stats import Stat
from bot.rules.games.tiers.checks import supply_of
from bot.rules.games.tiers.economy import ECONOMY
from bot.rules.rule_set import FallenDue, RuleSet, SheetTrait, SheetValue, stat_values

_STATS = {
    "currency": Stat("Currency", "tiers", 0, 1_000_000, 0, resource="currency"),
    "treasure": Stat("Treasure", "tiers", 0, 1_000_000, 0, resource="treasure"),
    "communication": Stat("Communication", "tiers", 3, 18, 8),
}


def _sheet(state: GameState, character: Character) -> Iterator[SheetValue]:
    yield from stat_values(state.rules, character, _STATS)
    if character.strapped:
        yield SheetValue("", "Strapped")


def _item_facts(
    state: GameState, definition: ItemDefinition, holder: Character | None
) -> Iterator[str]:
    if supply := supply_of(state, definition):
        yield f"It is {supply} here"


def _end_sale(state: GameState, dice: Dice, who: int, then: int) -> FallenDue:
    if state[who].project is None:
        return FallenDue(state)
    note = f"The sale that {state[who]} had under way is over."
    return FallenDue(state.edit(who, project=None), notes=[note])


TIERS = RuleSet(
    name="tiers",
    title="Tiers",
    game="Frameworks Games",
    help=(
        "`/buy` rolls 3d6 against Communication. Tier 0 needs no money, so start there.",
        "Tier 1 takes a Currency, tier 2 a Treasure, or trade in an item. Fail, and you are "
        "Strapped.",
        "`/sell` tier 0 things that you found: every 10 sold pays 1 Currency.",
        "`/barter` swaps 10 Currency for 1 Treasure, either way.",
    ),
    economy=ECONOMY,
    stats=_STATS,
    traits={"strapped": SheetTrait("strapped")},
    exported=("strapped",),
    sheet=_sheet,
    item_facts=_item_facts,
    on_clock=_end_sale,
)
