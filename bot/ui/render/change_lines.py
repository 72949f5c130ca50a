"""An entry's changes in words: before → after."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.ledger.changes import Change
from bot.ledger.reversal import difference
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.items import Stack
from bot.model.state import STASH
from bot.model.stats import Stat
from bot.model.text import listed, name_key, person_reference, signed, times
from bot.rules.holdings.carrying import burden, load
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.figures import bubbles, load_line


def change_lines(
    campaign: Campaign, changes: Sequence[Change], actor: int | None, *, is_latest: bool = True
) -> list[str]:
    """Totals of items come from the packs, so an earlier entry shows only their differences."""
    by_character: defaultdict[int | None, list[Change]] = defaultdict(list)
    for change in changes:
        if (who := change.character) not in campaign.state.hauls:  # a haul's card shows its own
            by_character[who].append(change)
    lines = [
        line for change in by_character.pop(None, ()) if (line := _state_line(campaign, change))
    ]
    sheets = campaign.state.characters
    for who in sorted(by_character, key=lambda each: each in sheets and not sheets[each].is_person):
        shown = list(_character_lines(campaign, who or STASH, by_character[who], is_latest))
        if shown and (who != actor or len(by_character) > 1):
            name = f"**{_heading(campaign, who or STASH)}**"
            shown = [f"{name} · {shown[0]}"] if len(shown) == 1 else [name, *shown]
        lines += shown
    return lines


def _heading(campaign: Campaign, who: int) -> str:
    name = campaign.words(who)
    return escape(name if campaign.state[who].is_person else name.removeprefix("the ").capitalize())


def _character_lines(
    campaign: Campaign, who: int, changes: list[Change], is_latest: bool
) -> Iterator[str]:
    state = campaign.state
    if who not in state.characters:
        return
    fields = [change.field for change in changes]
    is_new = "id" in fields
    for field, change in zip(fields, changes, strict=True):
        if field == "stats" and state.rules.uses((stat := state.rules.stat(change.member)).module):
            yield from _stat_line(stat, change, is_new)
        elif field == "strapped" and not is_new:
            yield "Now Strapped" if change.after else "No longer Strapped"
    moved = [Stack(change.item, difference(change)) for change in changes if change.item]
    if not moved:
        return
    yield from _item_lines(state[who] if is_latest else None, moved)
    yield from _listing_lines(moved)
    if is_latest and burden(state.rules, moved) and (carried := load(state, who)):
        yield load_line(carried)


def _item_lines(holder: Character | None, moved: list[Stack]) -> Iterator[str]:
    by_name: dict[str, dict[str, int]] = {}
    for stack in moved:
        counts, label = by_name.setdefault(stack.item.name, {}), stack.item.label
        counts[label] = counts.get(label, 0) + stack.quantity
    for name, counts in by_name.items():
        yield from _namesake_lines(holder, name, counts)


def _namesake_lines(holder: Character | None, name: str, counts: dict[str, int]) -> list[str]:
    """`counts` has the difference for each label. Losses come first."""
    labels = sorted(filter(counts.get, counts), key=lambda label: counts[label] > 0)
    if len(labels) == 2 and not sum(counts.values()):  # the same units, in a new state
        lost, gained = labels
        was, becomes = (escape(times(counts[gained], each)) for each in (lost, gained))
        return [f"{was} → **{becomes}**"]
    if holder is None:
        return [f"{escape(each)}: **{signed(counts[each])}**" for each in labels]
    held = dict.fromkeys(labels, 0)
    for stack in holder.pack.values():
        if stack.item.definition.name == name and (label := stack.item.label) in held:
            held[label] += stack.quantity
    return [f"{escape(each)}: {now - counts[each]:,} → **{now:,}**" for each, now in held.items()]


def _listing_lines(moved: list[Stack]) -> Iterator[str]:
    """Taking up a listing may leave an item's label just as it was."""
    unlisted = [stack for stack in moved if stack.item.definition.is_unlisted]
    if not unlisted:
        return
    others = {
        (stack.item.definition.key, stack.quantity > 0)
        for stack in moved
        if not stack.item.definition.is_unlisted
    }
    for name, is_lost in dict.fromkeys((each.item.name, each.quantity < 0) for each in unlisted):
        if (name_key(name), is_lost) in others:
            yield f"{escape(name)} {'takes up its listing' if is_lost else 'is unlisted again'}."


def _stat_line(stat: Stat, change: Change, is_new: bool) -> Iterator[str]:
    """A new character shows its wealth, and any other number only if it is not the usual."""
    before = stat.start if change.before is None else change.before
    after = stat.start if change.after is None else change.after
    if is_new and after == stat.start and not change.member.endswith(("goods", "wealth", "score")):
        return
    drawn = f"{bubbles(after)} " if stat.form == "halves" else ""
    was = "" if is_new else f"{stat.figure(before)} → "
    yield f"{drawn}{stat.label} {was}**{stat.figure(after)}**"


def _state_line(campaign: Campaign, change: Change) -> str | None:
    now = "now" if change.after else "no longer"
    match change.field:
        case "rules" if change.member not in ("denominations", "counters"):  # outcomes say these
            was, after = (listed(v) if isinstance(v, tuple) else str(v) for v in change.values)
            return escape(f"{change.member}: {was} → ") + f"**{escape(after)}**"
        case "channels":
            return f"<#{change.member}> is {now} part of the campaign."
        case "log_channel":
            return f"Receipts are {now} copied to <#{change.after or change.before}>."
        case "gms":
            return render_text(campaign, f"{person_reference(int(change.member))} is {now} a GM.")
        case "gm_roles":
            return f"<@&{change.member}> is {now} a GM role."
    return None
