"""The only way that numbers and items change, so caps, capacity, Strapped and Jealousy hold."""

from collections.abc import Sequence
from typing import Any

from bot.model import limits, size
from bot.model.character import Character
from bot.model.frozen import replace, with_key, without
from bot.model.items import Item, Stack
from bot.model.outcome import Overflow
from bot.model.refusals import Refusal, ShortOf
from bot.model.state import Lot, Table
from bot.model.stats import RESOURCES, STATS, resource_stat
from bot.rules import carrying
from bot.rules.goods import friendship

Stacks = Sequence[Stack]


def set_stat(table: Table, who: int, stat: str, value: int) -> Table:
    character = table[who]
    strapped = character.strapped and not (stat == "currency" and value > character[stat])
    table = table.edit(who, stats=with_key(character.stats, stat, value), strapped=strapped)
    return (
        _withdraw_lost_points(table, who) if stat in ("fine_skill", "fine_improvements") else table
    )


def shift(table: Table, who: int, stat: str, by: int) -> Table:
    """Move a stat as far as its range allows. For use after the dice, when nothing may refuse."""
    bounds = STATS[stat]
    return set_stat(table, who, stat, max(bounds.low, min(bounds.high, table[who][stat] + by)))


def room_for(character: Character, resource: str) -> int:
    return resource_stat(resource).high - character.has(resource)


def gain(table: Table, who: int, resource: str, amount: int) -> Table:
    character, stat = table[who], resource_stat(resource)
    if amount > room_for(character, resource):
        raise Refusal(
            f"{character} has {stat.spell(character.has(resource))} and can hold "
            f"{stat.figure(stat.high)}, so {stat.figure(amount)} more will not fit."
        )
    return shift(table, who, RESOURCES[resource], amount)


def overflow_of(character: Character, resource: str, amount: int) -> tuple[Overflow, ...]:
    """What a cap would turn away, for an outcome to record."""
    left = amount - room_for(character, resource)
    return (Overflow(character.id, resource, left),) if left > 0 else ()


def gain_what_fits(table: Table, who: int, resource: str, amount: int) -> tuple[Table, str]:
    """Also returns a sentence about what was left behind, or an empty one."""
    stat = resource_stat(resource)
    left = max(0, amount - room_for(table[who], resource))
    note = (
        f"{stat.spell(left)} is left behind: {table[who]} can hold only {stat.figure(stat.high)}."
    )
    return gain(table, who, resource, amount - left), note if left else ""


def lose(table: Table, who: int, resource: str, amount: int) -> Table:
    character, stat = table[who], resource_stat(resource)
    held = character.has(resource)
    if amount > held:
        message = f"That takes {stat.spell(amount)}, and {character} has {stat.figure(held)}."
        if character.owner:
            message += f" {'/sell' if resource == 'coins' else '/barter or /sell'} can raise more."
        raise ShortOf(message, who, resource, amount - held)
    return shift(table, who, RESOURCES[resource], -amount)


def hand_over(table: Table, who: int, resource: str, amount: int) -> Table:
    """Lose something by a route that could bring it back."""
    if resource == "currency" and table[who].strapped:
        raise Refusal(
            f"{table[who]} is Strapped, and cannot barter, give or stash Currency until they "
            "gain some or sell a tier 1 item."
        )
    return lose(table, who, resource, amount)


def move(table: Table, giver: int, receiver: int, resource: str, amount: int) -> Table:
    return gain(hand_over(table, giver, resource, amount), receiver, resource, amount)


def repack(table: Table, who: int, out: Stacks = (), into: Stacks = ()) -> Table:
    """Take some units out of a pack and put others in, refusing if the result does not fit."""
    after = _restack(table, who, out, into)
    pack = after[who].pack
    if len(pack) > max(limits.STACKS_PER_PACK, len(table[who].pack)):
        raise Refusal(
            f"{table[who]} already holds {limits.STACKS_PER_PACK} different items, the most "
            "there can be. Discard or sell something first."
        )
    if any(pack[stack.item.key].quantity > limits.STACK_SIZE for stack in into):
        raise Refusal(f"A pack holds at most {limits.STACK_SIZE:,} of one item.")
    if len(pack) > len(table[who].pack):
        size.require_room_for_stacks(table, after)
    carrying.require_room(table, after, who)
    return after


def gain_items(table: Table, who: int, stacks: Stacks) -> Table:
    return repack(table, who, into=stacks)


def lose_items(table: Table, who: int, stacks: Stacks) -> Table:
    """The units leave play."""
    table = _restack(table, who, stacks, ())
    for stack in stacks:
        table = draw_on_lot(table, stack.item.lot, units=stack.quantity)
    return table


def move_items(table: Table, giver: int, receiver: int, stacks: Stacks) -> Table:
    require_at_hand(table, giver, stacks)
    arriving = [
        Stack(replace(friendship.changed_hands(s.item, giver, receiver), place="pack"), s.quantity)
        for s in stacks
    ]
    return gain_items(_restack(table, giver, stacks, ()), receiver, arriving)


def changed(stacks: Stacks, **fields: Any) -> list[Stack]:
    return [Stack(replace(stack.item, **fields), stack.quantity) for stack in stacks]


def amend(table: Table, who: int, stacks: Stacks, **fields: Any) -> Table:
    """Change some units where they are, refusing if they would then not fit."""
    return repack(table, who, stacks, changed(stacks, **fields))


def alter(table: Table, who: int, item: Item, **fields: Any) -> tuple[Table, Item]:
    """Change one unit, splitting it from its stack. It never refuses, so may follow the dice."""
    changed = replace(item, **fields)
    return _restack(table, who, [Stack(item, 1)], [Stack(changed, 1)]), changed


def require_at_hand(table: Table, who: int, stacks: Stacks) -> None:
    for stack in stacks:
        if not stack.item.at_hand:
            raise Refusal(f"{table[who]} must first get {stack.item.name} with /item fetch.")


def open_lot(table: Table, stack: Stack, refund: int) -> Table:
    """Record how much the lot that `stack` belongs to may bring back when it is sold."""
    if not refund or stack.item.lot is None:
        return table
    return replace(table, lots=with_key(table.lots, stack.item.lot, Lot(stack.quantity, refund)))


def refund_left(table: Table, lot: str) -> int:
    return table.lots[lot].refund if lot in table.lots else 0


def draw_on_lot(table: Table, lot: str | None, *, units: int = 0, refund: int = 0) -> Table:
    if lot is None or lot not in table.lots:
        return table
    left = Lot(table.lots[lot].units - units, table.lots[lot].refund - refund)
    alive = left.units > 0 and left.refund > 0
    return replace(
        table, lots=with_key(table.lots, lot, left) if alive else without(table.lots, lot)
    )


def _restack(table: Table, who: int, out: Stacks, into: Stacks) -> Table:
    pack = dict(table[who].pack)
    for sign, stacks in ((-1, out), (1, into)):
        for stack in stacks:
            key = stack.item.key
            quantity = (pack[key].quantity if key in pack else 0) + sign * stack.quantity
            if quantity < 0:
                raise Refusal(f"{table[who]} no longer has {stack.item.label}.")
            if quantity:
                pack[key] = Stack(stack.item, quantity)
            else:
                pack.pop(key, None)
    return table.edit(who, pack=pack)


def _withdraw_lost_points(table: Table, who: int) -> Table:
    while friendship.free_points(table[who]) < 0:
        item = friendship.befriended(table[who])[0]
        table, _ = alter(table, who, item, points=item.points - 1)
    return table
