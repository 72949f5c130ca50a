"""What a GM hands out and takes away."""

from collections.abc import Sequence

from bot.model.frozen import replace
from bot.model.items import Grade, Item, Spec, Stack, count
from bot.model.outcome import Outcome, Overflow, Ruling, Tone, sentences
from bot.model.refusals import Refusal
from bot.model.state import STASH, Table
from bot.model.stats import STATS, Stat, resource_stat
from bot.model.text import times
from bot.rules import assets
from bot.rules.economies import gift_economy
from bot.rules.goods import improvements, rewards


def loot(table: Table, receivers: Sequence[int], resource: str, amount: int, split: bool) -> Ruling:
    if not receivers:
        raise Refusal("Nobody is in the party yet. Players join with /character create.")
    stat, before = resource_stat(resource), table
    share, remainder = divmod(amount, len(receivers)) if split else (amount, 0)
    notes: tuple[str, ...] = ()
    overflow: tuple[Overflow, ...] = ()
    for who, due in [*((who, share) for who in receivers), (STASH, remainder)]:
        overflow += assets.overflow_of(table[who], resource, due)
        table, left_behind = assets.gain_what_fits(table, who, resource, due)
        notes += sentences(left_behind)
    kept = {who: table[who].has(resource) - before[who].has(resource) for who in receivers}
    if stashed := remainder and table[STASH].has(resource) - before[STASH].has(resource):
        notes = (f"The remainder, {stat.spell(stashed)}, goes to the stash.", *notes)
    if len(receivers) == 1:
        headline = f"Loot for {table[receivers[0]]}"
    else:
        headline = f"Loot: {stat.spell(amount)}, split" if split else "Loot for the party"
    verdict = _shares_kept(stat, share, list(kept.values()))
    tone: Tone = "good" if share and min(kept.values()) == share else "plain"
    return Ruling(table, Outcome("loot", headline, verdict, tone, notes=notes, overflow=overflow))


def _shares_kept(stat: Stat, share: int, kept: Sequence[int]) -> str:
    if not share:
        return f"Too little to split {len(kept)} ways"
    if not any(kept):
        return f"None of the {stat.spell(share)} fits"
    if min(kept) == share:
        return stat.spell(share) + (" each" if len(kept) > 1 else "")
    return f"Only {stat.figure(sum(kept))} of {stat.spell(share * len(kept))} fits"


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


def open_gift_lot(table: Table, stack: Stack) -> Table:
    economy = gift_economy(table.rules, stack.item.spec)
    return assets.open_lot(table, stack, economy.gift_refund or 0 if economy else 0)


def grant(table: Table, who: int, stack: Stack) -> Table:
    table = open_gift_lot(table, stack)
    return rewards.note_given(assets.gain_items(table, who, [stack]), who, stack)


def give(table: Table, who: int, stack: Stack) -> Ruling:
    item = stack.item
    headline = f"{times(stack.quantity, item.label)} for {table[who]}"
    described = sentences(item.spec.about, item.grade and item.spec.effect_text(item.grade))
    notes = () if item.spec.hidden else described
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
    return Ruling(improvements.set_stats(table, who, {stat: value}), Outcome("set", headline))


def charge(table: Table, who: int, resource: str, amount: int, verb: str) -> Ruling:
    headline = f"{table[who]} {verb} {resource_stat(resource).spell(amount)}"
    return Ruling(assets.lose(table, who, resource, amount), Outcome("spend", headline))
