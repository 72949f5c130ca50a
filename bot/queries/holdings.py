"""What the party holds, and who has an item."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.catalogue import matching
from bot.catalogue.piles import Pile, piles
from bot.engine.read_context import ReadContext
from bot.ledger.movements import plain_label
from bot.model.character import Character, definitions_in
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition, count
from bot.model.refusals import NeedsChoice
from bot.model.state import GameState
from bot.model.stats import Stat
from bot.model.text import name_key, quoted

MAX_STACKS_LISTED = 2_000


class Held(Frozen):
    holder: Character
    is_here: bool  # in this place's party, or its stash
    piles: list[Pile]
    quantity: int

    @property
    def left_out(self) -> int:
        return self.quantity - sum(pile.quantity for pile in self.piles)


class PackList(Frozen):
    counts: list[tuple[str, int]]  # by label, with equipped and packed units together
    left_out: int  # units


def pack_list(holder: Character, holders: int) -> PackList:
    """As one of this many that are listed together."""
    stacks = list(holder.pack.values())
    most = MAX_STACKS_LISTED // holders
    counts: Counter[str] = Counter()
    for stack in stacks[:most]:
        counts[plain_label(stack.item)] += stack.quantity
    return PackList(
        sorted(counts.items(), key=lambda each: each[0].casefold()), count(stacks[most:])
    )


def resources_of(state: GameState, holders: Sequence[Character]) -> list[tuple[Stat, int]]:
    """Their total of each resource that they have any of, and that can change hands."""
    totals = (
        (stat, sum(each.has(resource) for each in holders))
        for resource, stat in state.rules.resources.items()
        if stat.is_tradable
    )
    return [(stat, total) for stat, total in totals if total]


def definitions_held(holders: Iterable[Character]) -> list[ItemDefinition]:
    """One for each name. Only what is on a sheet and so public: no hidden listing leaks."""
    return list({each.name: each for each in definitions_in(holders)}.values())


def who_has(ctx: ReadContext, typed: str) -> list[Held]:
    """Everyone in the campaign who has it, the party first. Part of a name will do."""
    state = ctx.state
    here = {each.id: each for each in (*state.party, state.stash)}
    holders = list((here | state.characters).values())
    held = {each: each.key for each in definitions_held(holders)}
    keys = _keys_meant(held, typed)
    names = {each.name for each, key in held.items() if key in keys}
    most, found = MAX_STACKS_LISTED // len(holders), []
    for holder in holders:
        if stacks := [each for each in holder.pack.values() if each.item.definition.name in names]:
            listed = replace(holder, pack={each.item.key: each for each in stacks[:most]})
            found.append(
                Held(holder, holder.id in here, piles(listed, ctx.campaign.words), count(stacks))
            )
    return found


def _keys_meant(held: dict[ItemDefinition, str], typed: str) -> set[str]:
    """`held` has the key of each."""
    readings = [key for key in matching.readings(typed) if key]
    for key in readings:
        if key in held.values():
            return {key}
    meant = {
        key
        for definition, key in held.items()
        for reading in readings
        if reading in key or reading in map(name_key, definition.aliases)
    }
    if not meant and (near := matching.near_names(typed, (each.name for each in held))):
        message = f"Nobody has {quoted(typed)}. Did you mean one of these?"
        raise NeedsChoice(message, typed, near)
    return meant
