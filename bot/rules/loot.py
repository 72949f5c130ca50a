"""What a GM hands out and takes away."""

from collections.abc import Sequence

from bot.model.frozen import replace
from bot.model.items import Grade, Item, Spec, Stack, count
from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import Refusal
from bot.model.stats import STATS, resource_stat
from bot.model.table import STASH, Table
from bot.model.text import times
from bot.rules import assets
from bot.rules.economies import gift_economy
from bot.rules.goods import rewards


def loot(table: Table, receivers: Sequence[int], resource: str, amount: int, split: bool) -> Ruling:
    if not receivers:
        raise Refusal("Nobody is in the party yet. Players join with /character create.")
    stat, before = resource_stat(resource), table
    share, remainder = divmod(amount, len(receivers)) if split else (amount, 0)
    notes = sentences(remainder and f"The remainder, {stat.spell(remainder)}, goes to the stash.")
    for who, gained in [*((who, share) for who in receivers), (STASH, remainder)]:
        table, overflow = assets.gain_what_fits(table, who, resource, gained)
        notes += sentences(overflow)
    if len(receivers) == 1:
        (who,) = receivers
        headline, verdict = (
            f"Loot for {table[who]}",
            stat.spell(table[who].has(resource) - before[who].has(resource)),
        )
    else:
        headline = f"Loot: {stat.spell(amount)}, split" if split else "Loot for the party"
        verdict = f"{stat.spell(share)} each"
    return Ruling(table, Outcome("loot", headline, verdict, "good", notes=notes))


def gift(table: Table, spec: Spec, grade: Grade | None = None, previous_points: int = 0) -> Item:
    """A unit of something that a GM hands out."""
    if spec.kind == "service":
        raise Refusal(f"{spec.name} is a service, so it does not go in a pack.")
    if previous_points and "jealous" not in spec.tags:
        raise Refusal(f"{spec.name} is not Jealous, so it holds no Friendship Points.")
    economy = gift_economy(table.rules, spec)
    usual: Grade | None = "C" if economy and economy.name == "goods" else None
    item = Item(spec, grade or spec.special or usual, previous_points=previous_points)
    if economy is None:
        return item
    return replace(item, economy=economy.name, lot=table.stamp if economy.gift_refund else None)


def grant(table: Table, who: int, stack: Stack) -> Table:
    economy = gift_economy(table.rules, stack.item.spec)
    table = assets.open_lot(table, stack, economy.gift_refund or 0 if economy else 0)
    return rewards.note_given(assets.gain_items(table, who, [stack]), who, stack)


def give(table: Table, who: int, stack: Stack) -> Ruling:
    item = stack.item
    headline = f"{times(stack.quantity, item.label)} for {table[who]}"
    notes = sentences(
        item.spec.about, item.grade and item.spec.effect(item.grade).replace("no item", "")
    )
    return Ruling(grant(table, who, stack), Outcome("loot", headline, tone="good", notes=notes))


def take(table: Table, who: int, stacks: Sequence[Stack], verb: str) -> Ruling:
    headline = f"{table[who]} {verb} {times(count(stacks), stacks[0].item.label)}"
    return Ruling(assets.lose_items(table, who, stacks), Outcome("item", headline))


def set_stat(table: Table, who: int, stat: str, value: int) -> Ruling:
    character, about = table[who], STATS[stat]
    if who == STASH and stat not in character.stats:
        raise Refusal(f"The stash holds only items, Goods and money; it has no {about.label}.")
    if character[stat] == value:
        raise Refusal(f"{about.label} is already {about.figure(value)} for {character}.")
    headline = f"{about.label} is set for {character}"
    return Ruling(assets.set_stat(table, who, stat, value), Outcome("set", headline))


def charge(table: Table, who: int, resource: str, amount: int, verb: str) -> Ruling:
    headline = f"{table[who]} {verb} {resource_stat(resource).spell(amount)}"
    return Ruling(assets.lose(table, who, resource, amount), Outcome("spend", headline))
