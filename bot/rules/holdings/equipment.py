"""Equipping, storing, dropping and fetching."""

from collections.abc import Sequence

from bot.model.items import Item, Stack, count
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import listed, shorten, times
from bot.rules.holdings import assets
from bot.rules.holdings.equipping_limits import Handling, equipped, limits_of


def excess(state: GameState, who: int) -> int:
    """How many more hands or slots are filled than the character has."""
    return limits_of(state.rules).excess(state.rules, state[who])


def equip(
    state: GameState, who: int, stacks: Sequence[Stack], instead_of: Item | None = None
) -> RuleResult:
    character, item = state[who], stacks[0].item
    rules, limits = state.rules, limits_of(state.rules)
    assets.require_at_hand(state, who, stacks)
    if item.place == "equipped":
        raise Refusal(f"{item.name} is already equipped. /equip can also store or drop it.")
    if instead_of and instead_of.place != "equipped":
        raise Refusal(
            f"{instead_of.name} is not equipped, so there is nothing to swap. Leave out instead_of."
        )
    limits.require_equippable(item)
    stowed = [Stack(instead_of, 1)] if instead_of else limits.displaced(rules, character, item)
    after = assets.repack(
        state,
        who,
        [*stacks, *stowed],
        [*assets.changed(stacks, place="equipped"), *assets.changed(stowed, place="pack")],
    )
    if excess(after, who):
        raise Refusal(
            f"{limits.why_no_room(rules, character, item)}. Store or drop something, or swap it "
            "with the instead_of option."
        )
    notes = [f"{stack.item.name} goes back in the pack." for stack in stowed]
    delays = (limits.time_taken(stack.item, "store") for stack in stowed)
    notes += [f"Storing it takes {delay}." for delay in delays if delay]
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


def _handled(
    state: GameState,
    who: int,
    stacks: Sequence[Stack],
    handling: Handling,
    doing: str,
    notes: Sequence[str] = (),
) -> RuleResult:
    item, limits = stacks[0].item, limits_of(state.rules)
    delay = limits.time_taken(item, handling)
    headline, verdict = f"{doing} {times(count(stacks), item.name)}", delay and f"It takes {delay}"
    told = sentences(*notes, limits.in_use(state[who]))
    return RuleResult(state, Outcome("item", headline, verdict, notes=told))
