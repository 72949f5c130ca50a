"""The only way that numbers and items change, so caps, capacity, Strapped and Jealousy hold."""

from collections.abc import Sequence
from typing import Any

from bot.model import limits, size
from bot.model.frozen import replace, with_key, without
from bot.model.items import Item, Stack
from bot.model.outcome import Overflow
from bot.model.refusals import NotAtHand, Refusal, ShortOf
from bot.model.state import GameState, Lot
from bot.model.stats import stat_of
from bot.rules.holdings import carrying, friendship

Stacks = Sequence[Stack]


def set_stat(state: GameState, who: int, stat: str, value: int) -> GameState:
    character = state[who]
    strapped = character.strapped and not (stat == "currency" and value > character[stat])
    stats = with_key(character.stats, stat, value)
    state = state.with_character(replace(character, stats=stats, strapped=strapped))
    return (
        _withdraw_lost_points(state, who) if stat in ("fine_skill", "fine_improvements") else state
    )


def shift(state: GameState, who: int, stat: str, by: int) -> GameState:
    """Move a stat as far as its range allows. For use after the dice, when nothing may refuse."""
    return set_stat(state, who, stat, state.rules.stat(stat).clamp(state[who][stat] + by))


def room_for(state: GameState, who: int, resource: str) -> int:
    return state.rules.resource(resource).high - state[who].has(resource)


def gain(state: GameState, who: int, resource: str, amount: int) -> GameState:
    character, stat = state[who], state.rules.resource(resource)
    held = character.has(resource)
    if held + amount > stat.high:
        raise Refusal(
            f"{character} has {stat.labelled(held)} and can hold "
            f"{stat.figure(stat.high)}, so {stat.figure(amount)} more will not fit. Try less, or "
            "make room first."
        )
    return set_stat(state, who, stat_of(resource), stat.clamp(held + amount))


def overflow_of(state: GameState, who: int, resource: str, amount: int) -> tuple[Overflow, ...]:
    """What a cap would turn away, for an outcome to record."""
    left = amount - room_for(state, who, resource)
    return (Overflow(who, resource, left),) if left > 0 else ()


def gain_what_fits(state: GameState, who: int, resource: str, amount: int) -> tuple[GameState, str]:
    """Also returns a sentence about what was left behind, or an empty one."""
    stat = state.rules.resource(resource)
    left = max(0, amount - room_for(state, who, resource))
    note = (
        f"{stat.labelled(left)} is left behind: {state[who]} can hold only "
        f"{stat.figure(stat.high)}."
    )
    return gain(state, who, resource, amount - left), note if left else ""


def lose(state: GameState, who: int, resource: str, amount: int) -> GameState:
    character, stat = state[who], state.rules.resource(resource)
    held = character.has(resource)
    if amount > held:
        message = f"That takes {stat.labelled(amount)}, and {character} has {stat.figure(held)}."
        raise ShortOf(message, who, resource, amount - held)
    return set_stat(state, who, stat_of(resource), stat.clamp(held - amount))


def require_tradable(state: GameState, resource: str) -> None:
    if not (stat := state.rules.resource(resource)).is_tradable:
        raise Refusal(
            f"{stat.label} cannot be given, stashed or traded. A GM can make it tradable with "
            "/campaign counter."
        )


def hand_over(state: GameState, who: int, resource: str, amount: int) -> GameState:
    """Lose something by a route that could bring it back."""
    require_tradable(state, resource)
    if resource == "currency" and state[who].strapped:
        raise Refusal(
            f"{state[who]} is Strapped, and cannot barter, give or stash Currency until they "
            "gain some or sell a tier 1 item."
        )
    return lose(state, who, resource, amount)


def move(state: GameState, giver: int, receiver: int, resource: str, amount: int) -> GameState:
    return gain(hand_over(state, giver, resource, amount), receiver, resource, amount)


def repack(state: GameState, who: int, out: Stacks = (), into: Stacks = ()) -> GameState:
    """Take some units out of a pack and put others in, refusing if the result does not fit."""
    after = _restack(state, who, out, into)
    pack = after[who].pack
    if len(pack) > max(limits.MAX_STACKS_PER_PACK, len(state[who].pack)):
        raise Refusal(
            f"{state[who]} already holds {limits.MAX_STACKS_PER_PACK} different items, the most "
            "there can be. Discard or sell something first."
        )
    if any(pack[stack.item.key].quantity > limits.MAX_STACK_SIZE for stack in into):
        raise Refusal(f"A pack holds at most {limits.MAX_STACK_SIZE:,} of one item. Try fewer.")
    if len(pack) > len(state[who].pack):
        size.require_room_for_stacks(state, after)
    carrying.require_room(state, after, who)
    return after


def gain_items(state: GameState, who: int, stacks: Stacks) -> GameState:
    return repack(state, who, into=stacks)


def lose_items(state: GameState, who: int, stacks: Stacks) -> GameState:
    """The units leave play."""
    state = _restack(state, who, stacks, ())
    for stack in stacks:
        state = draw_on_lot(state, stack.item.lot, units=stack.quantity)
    return state


def cash_in(state: GameState, who: int, stacks: Stacks) -> GameState:
    """The units are sold or paid with, and take their share of their lot's refund with them."""
    for stack in stacks:
        state = draw_on_lot(state, stack.item.lot, refund=refund_share(state, stack))
        state = lose_items(state, who, [stack])
    return state


def move_items(state: GameState, giver: int, receiver: int, stacks: Stacks) -> GameState:
    require_at_hand(state, giver, stacks)
    arriving = as_received(stacks, giver, receiver)
    return gain_items(_restack(state, giver, stacks, ()), receiver, arriving)


def as_received(stacks: Stacks, giver: int, receiver: int) -> list[Stack]:
    return [
        Stack(replace(friendship.changed_hands(s.item, giver, receiver), place="pack"), s.quantity)
        for s in stacks
    ]


def changed(stacks: Stacks, **fields: Any) -> list[Stack]:
    return [Stack(replace(stack.item, **fields), stack.quantity) for stack in stacks]


def amend(state: GameState, who: int, stacks: Stacks, **fields: Any) -> GameState:
    """Change some units where they are, refusing if they would then not fit."""
    return repack(state, who, stacks, changed(stacks, **fields))


def alter(state: GameState, who: int, item: Item, **fields: Any) -> tuple[GameState, Item]:
    """Change one unit, splitting it from its stack. It never refuses, so may follow the dice."""
    changed = replace(item, **fields)
    return _restack(state, who, [Stack(item, 1)], [Stack(changed, 1)]), changed


def require_at_hand(state: GameState, who: int, stacks: Stacks) -> None:
    for stack in stacks:
        if not stack.item.at_hand:
            message = f"{state[who]} must first get {stack.item.name} with /item fetch."
            raise NotAtHand(message, who, stack.item.name)


def open_lot(state: GameState, stack: Stack, refund: int) -> GameState:
    """Record how much the lot that `stack` belongs to may bring back when it is sold."""
    if not refund or stack.item.lot is None:
        return state
    return replace(state, lots=with_key(state.lots, stack.item.lot, Lot(stack.quantity, refund)))


def refund_left(state: GameState, lot: str) -> int:
    return state.lots[lot].refund if lot in state.lots else 0


def refund_share(state: GameState, stack: Stack) -> int:
    """The part of what its lot may bring back that falls to these units."""
    lot = state.lots.get(stack.item.lot or "")
    return lot.refund * stack.quantity // lot.units if lot else 0


def draw_on_lot(state: GameState, lot: str | None, *, units: int = 0, refund: int = 0) -> GameState:
    if lot is None or lot not in state.lots:
        return state
    left = Lot(state.lots[lot].units - units, state.lots[lot].refund - refund)
    alive = left.units > 0 and left.refund > 0
    return replace(
        state, lots=with_key(state.lots, lot, left) if alive else without(state.lots, lot)
    )


def _restack(state: GameState, who: int, out: Stacks, into: Stacks) -> GameState:
    pack = dict(state[who].pack)
    for sign, stacks in ((-1, out), (1, into)):
        for stack in stacks:
            key = stack.item.key
            quantity = (pack[key].quantity if key in pack else 0) + sign * stack.quantity
            if quantity < 0:
                raise Refusal(f"{state[who]} no longer has {stack.item.label}. See /sheet.")
            if quantity:
                pack[key] = Stack(stack.item, quantity)
            else:
                pack.pop(key, None)
    return state.edit(who, pack=pack)


def _withdraw_lost_points(state: GameState, who: int) -> GameState:
    while friendship.free_points(state[who]) < 0:
        item = friendship.befriended(state[who])[0]
        state, _ = alter(state, who, item, points=item.points - 1)
    return state
