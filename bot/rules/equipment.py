"""Equipping, storing, dropping and fetching."""

from collections.abc import Sequence
from typing import Literal

from bot.model.character import Character
from bot.model.items import Item, Stack, count
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState, Rules
from bot.model.text import listed, plural, shorten, times
from bot.rules import assets

Handling = Literal["equip", "store", "drop"]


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


def slots(rules: Rules) -> dict[str, int]:
    return {"weapon": 1, "armour": 1, "accessory": rules.accessory_slots}


def excess(state: GameState, who: int) -> int:
    """How many more hands or slots are filled than the character has."""
    character = state[who]
    if state.rules.uses("bulk"):
        return max(0, hands_in_use(character) - character["hands"])
    if not state.rules.uses("weight"):
        return 0
    return sum(
        max(0, count(_of_kind(character, kind)) - most) for kind, most in slots(state.rules).items()
    )


def time_taken(item: Item, handling: Handling) -> str:
    if item.tagged("apparel") and not item.tagged("handy"):
        return "an exchange"
    if item.tagged("awkward") and handling != "drop":
        return "an action"
    return "one snap, for any number of such items"


def equip(
    state: GameState, who: int, stacks: Sequence[Stack], instead_of: Item | None = None
) -> RuleResult:
    character, item = state[who], stacks[0].item
    assets.require_at_hand(state, who, stacks)
    if item.place == "equipped":
        raise Refusal(f"{item.name} is already equipped. /equip can also store or drop it.")
    if instead_of and instead_of.place != "equipped":
        raise Refusal(
            f"{instead_of.name} is not equipped, so there is nothing to swap. Leave out instead_of."
        )
    if state.rules.uses("bulk") and is_too_bulky(item):
        raise Refusal(
            f"{item.name} is Bulky {item.definition.bulk}. Above Bulky 2, only Apparel can be "
            "equipped."
        )
    stowed = [Stack(instead_of, 1)] if instead_of else _displaced(state, who, item)
    after = assets.repack(
        state,
        who,
        [*stacks, *stowed],
        [*assets.changed(stacks, place="equipped"), *assets.changed(stowed, place="pack")],
    )
    if excess(after, who):
        raise Refusal(_no_room(state, who, item))
    notes = [f"{stack.item.name} goes back in the pack." for stack in stowed]
    if state.rules.uses("bulk"):
        notes += [f"Storing it takes {time_taken(stack.item, 'store')}." for stack in stowed]
    return _handled(after, who, stacks, "equip", f"{character} equips", notes)


def store(state: GameState, who: int, stacks: Sequence[Stack]) -> RuleResult:
    if stacks[0].item.place != "equipped":
        raise Refusal(f"{stacks[0].item.name} is not equipped. /sheet shows what is.")
    return _handled(
        assets.amend(state, who, stacks, place="pack"), who, stacks, "store", f"{state[who]} stores"
    )


def drop(state: GameState, who: int, stacks: Sequence[Stack]) -> RuleResult:
    assets.require_at_hand(state, who, stacks)
    note = "It stays on the sheet, weightless and unusable, until /item fetch."
    return _handled(
        assets.amend(state, who, stacks, place="dropped"),
        who,
        stacks,
        "drop",
        f"{state[who]} drops",
        [note],
    )


def fetch(state: GameState, who: int, stacks: Sequence[Stack]) -> RuleResult:
    item = stacks[0].item
    if item.at_hand:
        raise Refusal(f"{state[who]} already has {item.name} at hand.")
    headline = f"{state[who]} fetches {times(count(stacks), item.name)}"
    return RuleResult(assets.amend(state, who, stacks, place="pack"), Outcome("item", headline))


def disarm(state: GameState, who: int, chosen: Sequence[Stack] = ()) -> RuleResult:
    """Without a choice, the Wield items in hand; where nothing is equipped, those in the pack."""
    character = state[who]
    tracked = state.rules.carrying != "none" or equipped(character)
    within_reach = (
        equipped(character)
        if tracked
        else [each for each in character.pack.values() if each.item.at_hand]
    )
    stacks = chosen or [stack for stack in within_reach if stack.item.tagged("wield")]
    if not stacks:
        raise Refusal(f"{character} wields nothing. To knock something else loose, name the item.")
    assets.require_at_hand(state, who, stacks)
    verdict = f"Dropped: {listed(dict.fromkeys(stack.item.name for stack in stacks))}"
    outcome = Outcome(
        "item",
        f"{character} is disarmed",
        shorten(verdict, 500),
        "bad",
        notes=("/item fetch picks it up.",),
    )
    return RuleResult(assets.amend(state, who, stacks, place="dropped"), outcome)


def _of_kind(character: Character, kind: str) -> list[Stack]:
    return [stack for stack in equipped(character) if stack.item.definition.kind == kind]


def _displaced(state: GameState, who: int, item: Item) -> list[Stack]:
    """Under the weight rules, what fills a single slot gives way."""
    if not state.rules.uses("weight"):
        return []
    most = slots(state.rules).get(item.definition.kind)
    if most is None:
        raise Refusal(
            f"Only weapons, armour and accessories are equipped, and {item.name} is none of those. "
            "/use needs no equipping."
        )
    return _of_kind(state[who], item.definition.kind) if most == 1 else []


def _no_room(state: GameState, who: int, item: Item) -> str:
    character = state[who]
    if state.rules.uses("bulk"):
        free = max(0, character["hands"] - hands_in_use(character))
        problem = (
            f"{item.name} takes {plural(hands_for(item), 'hand')}, and {character} has {free} free"
        )
    else:
        problem = (
            f"{character} has "
            f"{plural(slots(state.rules)[item.definition.kind], f'{item.definition.kind} slot')}, "
            "and no more fit"
        )
    return f"{problem}. Store or drop something, or swap it with the instead_of option."


def _handled(
    state: GameState,
    who: int,
    stacks: Sequence[Stack],
    handling: Handling,
    doing: str,
    notes: Sequence[str] = (),
) -> RuleResult:
    item, character = stacks[0].item, state[who]
    verdict = ""
    if state.rules.uses("bulk"):
        verdict = f"It takes {time_taken(item, handling)}"
        notes = [*notes, f"Hands in use: {hands_in_use(character)} of {character['hands']}."]
    headline = f"{doing} {times(count(stacks), item.name)}"
    return RuleResult(state, Outcome("item", headline, verdict, notes=tuple(notes)))
