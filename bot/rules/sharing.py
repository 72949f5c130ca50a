"""Passing things between characters, and to and from the stash."""

from collections.abc import Sequence

from bot.model.frozen import Frozen, replace, with_key, without
from bot.model.items import Item, Stack, count
from bot.model.outcome import Dice, Outcome, Ruling
from bot.model.refusals import Refusal
from bot.model.state import STASH, Table
from bot.model.stats import resource_stat
from bot.model.text import listed, times
from bot.rules import assets, waits
from bot.rules.score.wealth_die import roll_wealth

GEAR = ("weapon", "armour", "accessory")


class Parcel(Frozen):
    """Items, an amount of a resource, or both. It moves whole or not at all."""

    stacks: Sequence[Stack] = ()
    resource: str | None = None
    amount: int = 0

    @property
    def item(self) -> Item | None:
        """One unit, as the receiver would get it."""
        return replace(self.stacks[0].item.look, place="pack") if self.stacks else None

    def __str__(self) -> str:
        items = [times(count(self.stacks), self.item.label)] if self.item else []
        return listed(
            [*items, *([resource_stat(self.resource).spell(self.amount)] if self.resource else [])]
        )


def give(table: Table, giver: int, receiver: int, parcel: Parcel) -> Ruling:
    _require_two(table, giver, receiver)
    if (
        table.battle
        and table.rules.uses("weight")
        and any(each.item.spec.kind in GEAR for each in parcel.stacks)
    ):
        raise Refusal("In battle, nobody can take another's weapon, armour or accessory.")
    outcome = Outcome("give", f"{table[giver]} gives {parcel} to {table[receiver]}")
    return Ruling(_move(table, giver, receiver, parcel), outcome)


def put_in_stash(table: Table, who: int, parcel: Parcel, person: int) -> Ruling:
    _require_open_stash(table)
    table = replace(table, stashed_by=with_key(table.stashed_by, who, person))
    outcome = Outcome("stash", f"{table[who]} puts {parcel} in the stash")
    return Ruling(_move(table, who, STASH, parcel), outcome)


def take_from_stash(table: Table, who: int, parcel: Parcel, person: int) -> Ruling:
    _require_open_stash(table)
    table = _move(table, STASH, who, parcel)
    if not table[STASH].pack and not any(table[STASH].stats.values()):
        table = replace(table, stashed_by={})
    elif who in table.stashed_by:  # this person now uses the stash with this character
        for other in others_who_stashed(table, who, person):
            table = replace(table, stashed_by=without(table.stashed_by, other))
    return Ruling(table, Outcome("stash", f"{table[who]} takes {parcel} from the stash"))


def others_who_stashed(table: Table, who: int, person: int) -> list[int]:
    """The person's other characters whose things may still be in the stash.

    Only the latest would not do: a token deposit by the taker would then wipe the record.
    """
    return [other for other, by in table.stashed_by.items() if by == person and other != who]


def _require_open_stash(table: Table) -> None:
    if table.battle:
        raise Refusal("The stash is shut during a battle. A GM ends it with /gm battle.")
    if table.stash_locked:
        raise Refusal("The stash is locked. A GM opens it with /gm stash.")


def shared_today(table: Table, one: int, other: int) -> bool:
    return waits.is_waiting(table, *_share_wait(one, other))


def share_credits(table: Table, dice: Dice, giver: int, receiver: int) -> Ruling:
    table.rules.require("score")
    _require_two(table, giver, receiver)
    table, spent = roll_wealth(table, dice, giver, "spend")
    table, gained = roll_wealth(table, dice, receiver, "gain")
    table = waits.start_until_tomorrow(table, *_share_wait(giver, receiver))
    headline = f"{table[giver]} shares credits with {table[receiver]}"
    return Ruling(table, Outcome("give", headline, steps=(spent, gained)))


def _share_wait(one: int, other: int) -> tuple[int, str]:
    """Whose sheet keeps the pair's wait, and its key: the same whichever of them gives."""
    return min(one, other), f"share {max(one, other)}"


def _require_two(table: Table, giver: int, receiver: int) -> None:
    if giver == receiver:
        raise Refusal(f"{table[giver]} cannot give to themselves. Name someone else.")


def _move(table: Table, giver: int, receiver: int, parcel: Parcel) -> Table:
    if parcel.stacks:
        table = assets.move_items(table, giver, receiver, parcel.stacks)
    if parcel.resource:
        table = assets.move(table, giver, receiver, parcel.resource, parcel.amount)
    return table
