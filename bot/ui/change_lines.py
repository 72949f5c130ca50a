"""An entry's changes in words: before → after."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.ledger.changes import Change
from bot.model.campaign import Campaign
from bot.model.stats import STATS
from bot.model.table import STASH
from bot.model.text import listed, person_reference
from bot.rules.carrying import load
from bot.ui.escaping import escape, say
from bot.ui.figures import bubbles, load_line


def change_lines(campaign: Campaign, changes: Sequence[Change], actor: int | None) -> list[str]:
    by_character: defaultdict[int | None, list[Change]] = defaultdict(list)
    for change in changes:
        by_character[change.character].append(change)
    lines = [
        line for change in by_character.pop(None, ()) if (line := _table_line(campaign, change))
    ]
    for who, own in by_character.items():
        if who is not None and (shown := list(_character_lines(campaign, who, own))):
            if who != actor or len(by_character) > 1:
                lines.append(f"**{'Stash' if who == STASH else escape(campaign.words(who))}**")
            lines += shown
    return lines


def _character_lines(campaign: Campaign, who: int, changes: list[Change]) -> Iterator[str]:
    table = campaign.table
    if who not in table.characters:
        return
    counted: defaultdict[str, int] = defaultdict(int)
    for change in changes:
        if change.item:
            counted[change.item.label] += (change.after or 0) - (change.before or 0)
        elif change.field == "stats" and table.rules.uses(STATS[change.member].module):
            yield from _stat_line(change)
        elif change.field == "strapped" and change.before is not None:
            yield "Now Strapped" if change.after else "No longer Strapped"
    for label, by in counted.items():
        if by:
            now = sum(
                s.quantity
                for s in table[who].pack.values()
                if label.startswith(s.item.name) and s.item.label == label
            )
            yield f"{escape(label)}: {now - by:,} → **{now:,}**"
    if any(counted.values()) and (carried := load(table, who)):
        yield load_line(carried)


def _stat_line(change: Change) -> Iterator[str]:
    stat = STATS[change.member]
    is_new = change.before is None
    if (
        is_new
        and change.after == stat.start
        and not change.member.endswith(("goods", "wealth", "score"))
    ):
        return
    drawn = f"{bubbles(change.after)} " if stat.form == "halves" else ""
    was = "" if is_new else f"{stat.figure(change.before)} → "
    yield f"{drawn}{stat.label} {was}**{stat.figure(change.after)}**"


def _table_line(campaign: Campaign, change: Change) -> str | None:
    now = "now" if change.after else "no longer"
    match change.field:
        case "rules":
            was, after = (
                listed(v) if isinstance(v, list) else str(v) for v in (change.before, change.after)
            )
            return escape(f"{change.member}: {was} → ") + f"**{escape(after)}**"
        case "channels":
            return f"<#{change.member}> is {now} part of the campaign."
        case "log_channel":
            return f"Receipts are {now} copied to <#{change.after or change.before}>."
        case "gms":
            return say(campaign, f"{person_reference(int(change.member))} is {now} a GM.")
        case "gm_roles":
            return f"<@&{change.member}> is {now} a GM role."
    return None
