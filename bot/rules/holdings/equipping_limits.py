"""How much can be equipped at once: by hands under `bulk`, and by slots under `weight`."""

from typing import Literal

from bot.model.character import Character
from bot.model.items import Item, Stack, count
from bot.model.refusals import Refusal
from bot.model.state import Rules
from bot.model.text import plural

Handling = Literal["equip", "store", "drop"]
GEAR = ("weapon", "armour", "accessory")  # the kinds that have slots


def equipped(character: Character) -> list[Stack]:
    return [stack for stack in character.pack.values() if stack.item.place == "equipped"]


def is_worn(item: Item) -> bool:
    return item.tagged("apparel") or item.tagged("handy")


def is_too_bulky(item: Item) -> bool:
    return item.definition.bulk >= 3 and not is_worn(item)


def hands_for(item: Item) -> int:
    return (
        0 if is_worn(item) else 2 if item.definition.bulk == 2 or item.tagged("two-handed") else 1
    )


def hands_in_use(character: Character) -> int:
    return sum(hands_for(stack.item) * stack.quantity for stack in equipped(character))


class EquippingLimits:
    """These defaults hold where nothing limits what is carried: anything goes, and at once."""

    def require_equippable(self, item: Item) -> None:
        pass

    def excess(self, rules: Rules, character: Character) -> int:
        return 0

    def displaced(self, rules: Rules, character: Character, item: Item) -> list[Stack]:
        """What goes back in the pack, unasked, to make room for the item."""
        return []

    def why_no_room(self, rules: Rules, character: Character, item: Item) -> str:
        return ""

    def time_taken(self, item: Item, handling: Handling) -> str:
        return ""

    def in_use(self, character: Character) -> str:
        return ""


class Hands(EquippingLimits):
    def require_equippable(self, item: Item) -> None:
        if is_too_bulky(item):
            raise Refusal(
                f"{item.name} is Bulky {item.definition.bulk}. Above Bulky 2, only Apparel can be "
                "equipped."
            )

    def excess(self, rules: Rules, character: Character) -> int:
        return max(0, hands_in_use(character) - character["hands"])

    def why_no_room(self, rules: Rules, character: Character, item: Item) -> str:
        free = max(0, character["hands"] - hands_in_use(character))
        needed = plural(hands_for(item), "hand")
        return f"{item.name} takes {needed}, and {character} has {free} free"

    def time_taken(self, item: Item, handling: Handling) -> str:
        if item.tagged("apparel") and not item.tagged("handy"):
            return "an exchange"
        if item.tagged("awkward") and handling != "drop":
            return "an action"
        return "one snap, for any number of such items"

    def in_use(self, character: Character) -> str:
        return f"Hands in use: {hands_in_use(character)} of {character['hands']}."


class Slots(EquippingLimits):
    def require_equippable(self, item: Item) -> None:
        if item.definition.kind not in GEAR:
            raise Refusal(
                f"Only weapons, armour and accessories are equipped, and {item.name} is none of "
                "those. /use needs no equipping."
            )

    def excess(self, rules: Rules, character: Character) -> int:
        return sum(max(0, count(_of_kind(character, kind)) - _slots(rules, kind)) for kind in GEAR)

    def displaced(self, rules: Rules, character: Character, item: Item) -> list[Stack]:
        kind = item.definition.kind
        return _of_kind(character, kind) if _slots(rules, kind) == 1 else []

    def why_no_room(self, rules: Rules, character: Character, item: Item) -> str:
        kind = item.definition.kind
        return f"{character} has {plural(_slots(rules, kind), f'{kind} slot')}, and no more fit"


def _slots(rules: Rules, kind: str) -> int:
    return rules.accessory_slots if kind == "accessory" else 1


def _of_kind(character: Character, kind: str) -> list[Stack]:
    return [stack for stack in equipped(character) if stack.item.definition.kind == kind]


_BY_CARRYING = {"none": EquippingLimits(), "bulk": Hands(), "weight": Slots()}


def limits_of(rules: Rules) -> EquippingLimits:
    return _BY_CARRYING[rules.carrying]
