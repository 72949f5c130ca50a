"""What must hold of any game state, however it came about."""

from collections.abc import Iterable, Iterator

from bot.model import limits, size
from bot.model.items import Item
from bot.model.refusals import Refusal
from bot.model.state import STASH, GameState
from bot.rules.holdings import carrying, equipment
from bot.rules.holdings.friendship import free_points

MAX_SHEETS = 2 * limits.MAX_CHARACTERS + limits.MAX_EXPEDITIONS

# Besides counters, the fields whose changes can cause or cure a fault.
CONSTRAINED_FIELDS = ("pack", "retired", "active", "gms", "gm_roles", "channels")

# Kinds of entry that are never undone, each with the reason.
PERMANENT_KINDS = {
    "set_aside": "/campaign restore reverses it",
    "bring_back": "/campaign delete reverses it",
    "forget": "a person who is forgotten stays forgotten",
}


def is_dated(field: str, item: Item | None) -> bool:
    """Whether it holds a date, or is an item whose licence may have been issued as time passed."""
    if item:
        return bool(item.spent_on or item.definition.licence)
    return field in ("waits", "orders", "licences", "investments", "hour", "shops")


def sheet_faults(state: GameState, who: int) -> Iterator[str]:
    character = state[who]
    for name, value in character.stats.items():
        stat = state.rules.stat(name)
        if not stat.low <= value <= stat.high:
            yield (
                f"{stat.label} would be outside {stat.figure(stat.low)} to "
                f"{stat.figure(stat.high)} for {character}"
            )
    for stack in character.pack.values():
        if not 0 < stack.quantity <= limits.MAX_STACK_SIZE:
            yield f"{character} would have {stack.quantity:,} of {stack.item.name}"
    if character.expedition and (
        character.retired or character.expedition not in state.expeditions
    ):
        yield f"{character} could not be on that expedition"
    if free_points(character) < 0:
        yield f"{character} would have placed more Friendship Points than they have"


def load_faults(before: GameState, after: GameState, who: int) -> Iterator[str]:
    """Limits that a GM's change of stats or rules may leave exceeded, but nothing may worsen."""
    if who not in before.characters or before[who].pack == after[who].pack:
        return
    try:
        carrying.require_room(before, after, who)
    except Refusal:
        yield f"{after[who]} could not carry it all"
    if equipment.excess(after, who) > equipment.excess(before, who):
        yield f"{after[who]} would have too much equipped"


def state_faults(state: GameState) -> Iterator[str]:
    if STASH not in state.characters:
        yield "there would be no stash"
    if len(state.people) > limits.MAX_CHARACTERS:
        yield f"the campaign would have more than {limits.MAX_CHARACTERS} characters"
    if not state.channels:
        yield "the campaign would have no channel"
    if not state.gms and not state.gm_roles:
        yield "the campaign would have no GM"
    for person, who in state.active.items():
        character = state.characters.get(who)
        if character is None or character.retired or character.owner != person:
            yield "someone's active character would not be theirs to play"


def size_faults(before: GameState, after: GameState) -> Iterator[str]:
    """An undo may bring back more than could be added anew, but not without end."""
    if len(after.characters) > max(MAX_SHEETS, len(before.characters)):
        yield "the campaign would have too many characters"
    if size.stack_count(after) > max(size.MAX_STACKS, size.stack_count(before)):
        yield "the campaign would hold too many different items"


def faults(
    before: GameState, after: GameState, touched: Iterable[int]
) -> Iterator[tuple[int | None, str]]:
    """Each with the character that it concerns, if any."""
    for who in touched:
        if who in after.characters:
            yield from (
                (who, fault)
                for fault in (*sheet_faults(after, who), *load_faults(before, after, who))
            )
    yield from ((None, fault) for fault in (*state_faults(after), *size_faults(before, after)))
