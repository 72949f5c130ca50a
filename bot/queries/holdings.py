"""What the party holds, and who has an item."""

from collections import Counter
from collections.abc import Iterable

from bot.catalogue import matching
from bot.catalogue.piles import Pile, piles
from bot.engine.read_context import ReadContext
from bot.ledger.movements import plain_label
from bot.model.character import Character
from bot.model.frozen import Frozen
from bot.model.items import ItemDefinition, count
from bot.model.refusals import NeedsChoice
from bot.model.stats import Stat
from bot.model.text import name_key, quoted


class Held(Frozen):
    holder: Character
    piles: list[Pile]


def item_counts(holder: Character) -> list[tuple[str, int]]:
    """By label, in order, with equipped and packed units together."""
    counts: Counter[str] = Counter()
    for stack in holder.pack.values():
        counts[plain_label(stack.item)] += stack.quantity
    return sorted(counts.items(), key=lambda each: each[0].casefold())


def party_totals(ctx: ReadContext) -> tuple[list[tuple[Stat, int]], int]:
    """Each resource that can change hands, and the number of items, with the stash's included."""
    state = ctx.state
    holders = [*state.party, state.stash]
    totals = [
        (stat, sum(each.has(resource) for each in holders))
        for resource, stat in state.rules.resources.items()
        if stat.is_tradable
    ]
    items = sum(count(each.pack.values()) for each in holders)
    return [(stat, total) for stat, total in totals if total], items


def definitions_held(holders: Iterable[Character]) -> dict[str, ItemDefinition]:
    """By key. Only what is on a sheet, which anyone may read, so no hidden listing leaks."""
    by_name = {
        stack.item.definition.name: stack.item.definition
        for holder in holders
        for stack in holder.pack.values()
    }
    return {definition.key: definition for definition in by_name.values()}


def who_has(ctx: ReadContext, typed: str) -> list[Held]:
    """Everyone in the campaign who has it, the party first. Part of a name will do."""
    state = ctx.state
    ordered = (*state.party, state.stash, *state.characters.values())
    holders = list({each.id: each for each in ordered}.values())
    names = _names_meant(definitions_held(holders), typed)
    found = []
    for holder in holders:
        pack = {key: each for key, each in holder.pack.items() if each.item.definition.key in names}
        if pack:
            found.append(Held(holder, piles(Character(holder.id, pack=pack))))
    return found


def _names_meant(held: dict[str, ItemDefinition], typed: str) -> set[str]:
    readings = [key for key in matching.readings(typed) if key]
    for key in readings:
        if key in held:
            return {key}
    meant = {
        key
        for key, definition in held.items()
        for reading in readings
        if reading in key or reading in map(name_key, definition.aliases)
    }
    if not meant and (near := matching.near_misses(typed, list(held))):
        message = f"Nobody has {quoted(typed)}. Did you mean one of these?"
        raise NeedsChoice(message, typed, [held[key].name for key in near])
    return meant
