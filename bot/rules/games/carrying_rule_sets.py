"""The declarations of the two ways of carrying."""

from collections.abc import Iterator, Sequence

from bot.model.character import Character
from bot.model.items import Item, ItemDefinition, Stack
from bot.model.refusals import Closed
from bot.model.state import GameState
from bot.model.stats import Stat
from bot.model.text import plural
from bot.rules.holdings import carrying
from bot.rules.holdings.equipping_limits import GEAR, Hands, hands_for, is_too_bulky
from bot.rules.rule_set import RuleSet, SheetTrait


def _bulk_facts(
    state: GameState, definition: ItemDefinition, holder: Character | None
) -> Iterator[str]:
    if definition.bulk:
        yield f"Bulky {definition.bulk}"
    if definition.kind != "service":
        yield _handling(Item(definition))


def _handling(unit: Item) -> str:
    if is_too_bulky(unit):
        return "Too Bulky to equip"
    hands = hands_for(unit)
    held = plural(hands, "hand") if hands else "Worn"
    return f"{held}; equipping takes {Hands().time_taken(unit, 'equip')}"


def _weight_facts(
    state: GameState, definition: ItemDefinition, holder: Character | None
) -> Iterator[str]:
    if definition.kind != "service":
        yield f"Weight {carrying.weight_of(definition)}"


def _require_no_gear_in_battle(state: GameState, stacks: Sequence[Stack]) -> None:
    if state.place.battle and any(each.item.definition.kind in GEAR for each in stacks):
        raise Closed(
            "In battle, nobody can take another's weapon, armour or accessory. Wait until it is "
            "over.",
            "battle",
        )


BULK = RuleSet(
    name="bulk",
    title="Carrying: Bulk",
    help=(
        "Bulky items count against Stamina: at it you are Burdened, and can take no more.",
        "`/equip` fills your hands; `/item repair` mends damage.",
    ),
    stats={"stamina": Stat("Stamina", "bulk", 1, 4, 2), "hands": Stat("Hands", "bulk", 0, 12, 2)},
    tags={
        "apparel": "It is worn, so leaves the hands free.",
        "handy": "It is worn, and quick to put on or take off.",
        "awkward": "It is slow to ready, and whoever attacks with it parries at a penalty.",
        "two-handed": "It takes both hands.",
        "durable": "Only a 6 on an effect die harms it, by one step each time.",
        "fragile": "A 4 or more on an effect die destroys it.",
    },
    use_notes={
        "awkward": "Awkward: after attacking with it, parry at a penalty until your next turn."
    },
    item_facts=_bulk_facts,
)

WEIGHT = RuleSet(
    name="weight",
    title="Carrying: weight",
    help=(
        "You carry 5 × Body + 10. What you `/equip` weighs nothing.",
        "In battle, `/use` a battle item from anyone's pack.",
    ),
    stats={"body": Stat("Body", "weight", 0, 100, 2)},
    house_rules={"accessory_slots": (0, 10)},
    traits={"shares": SheetTrait("shares", only_for="ally")},
    battle_note="Only battle items can be used, from any party member's pack: see the carrier "
    "option of /use.",
    item_facts=_weight_facts,
    permit_giving=_require_no_gear_in_battle,
)
