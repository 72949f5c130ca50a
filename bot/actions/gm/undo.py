"""Undoing an entry."""

import asyncio
import re

from bot.actions.expeditions.expeditions import close_stranded_cards
from bot.engine.action_context import ActionContext
from bot.engine.catalogues import homebrew
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.ledger import undo as undoing
from bot.ledger.entries import Entry
from bot.ledger.shortfalls import Shortfall, shortfalls
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import listed, name_key, shorten
from bot.rules.expeditions.starting import require_distinct_channels

MAX_CHANGES_IN_REACH = 100_000
RECENT = 100  # the entries that are offered for undoing


def short_summary(entry: Entry) -> str:
    return f"#{entry.number} {entry.outcome.summary}"


@action
async def undo(ctx: ActionContext, entry: str, shown_hash: str = "") -> RuleResult:
    ctx.require_gm()
    head = ctx.campaign.head.number
    # A number, or a whole label.
    typed = re.fullmatch(r"#?(\d{1,15})|#(\d{1,15}) .*", entry.strip())
    number, oldest = int(typed[1] or typed[2]) if typed else 0, max(1, head - undoing.REACH + 1)
    if not oldest <= number <= head:
        raise Refusal(
            f"Name an entry from #{oldest} to #{head}. Each receipt shows its number at the bottom."
        )
    *later, target = await ctx.records.latest(ctx.campaign.id, head - number + 1)
    if not target.sealed.hash.startswith(shown_hash):
        raise Refusal(
            "That receipt belongs to another campaign. Use /gm undo in that one's channel."
        )
    *since, chosen = await _in_full(ctx, [each.sealed.entry for each in (*later, target)])
    plan = await asyncio.to_thread(undoing.plan, ctx.state, chosen, since)
    warnings = [_warning(ctx.state, each) for each in shortfalls(ctx.state, plan, since)]
    *obstacles, _ = plan.entries
    if obstacles:
        ctx.confirm(
            "Later entries depend on #{number}:\n{lines}\nUndo them together with it?",
            number=number,
            lines=[*map(short_summary, reversed(obstacles)), *warnings],
        )
    elif warnings:
        ctx.confirm("{lines}\nUndo #{number} anyway?", number=number, lines=warnings)
    _require_distinct_names(replace(ctx.campaign, state=plan.state), ctx.state)
    require_distinct_channels(plan.state)
    numbers = tuple(each.number for each in reversed(plan.entries))
    restores = tuple(
        number for each in plan.entries for number in each.outcome.undoes if number not in numbers
    )
    notes = (
        *map(_void, reversed(plan.entries)),
        *(f"#{number} stands again." for number in restores),
        *warnings,
        *close_stranded_cards(ctx, plan.state),
    )
    headline = f"Undone: {listed(f'#{each}' for each in numbers)}"
    return RuleResult(
        plan.state, Outcome("undo", headline, notes=notes, undoes=numbers, restores=restores)
    )


async def _in_full(ctx: ActionContext, entries: list[Entry]) -> list[Entry]:
    """The entries, newest first, with all their changes, unless the oldest is permanent."""
    if undoing.why_permanent(entries[-1]):
        return entries
    whole, changes = [], 0
    for entry in entries:
        whole.append(await ctx.records.in_full(ctx.campaign.id, entry))
        changes += len(whole[-1].changes)
        if changes > MAX_CHANGES_IN_REACH:
            raise Refusal(
                f"Over {MAX_CHANGES_IN_REACH:,} things have changed since #{entries[-1].number}, "
                "too many to undo past. Mend it with /gm set, /gm give or /gm take instead."
            )
    return whole


def _warning(state: GameState, short: Shortfall) -> str:
    amount = state.rules.resource(short.resource).labelled(short.amount)
    where = shorten(listed(f"#{number}" for number in short.entries), 100)
    return (
        f"This leaves {state[short.character]} {amount} short: that much was left behind at the "
        f"cap in {where}, and would have fitted. /gm loot can make it up."
    )


def _require_distinct_names(campaign: Campaign, before: GameState) -> None:
    """Names are kept outside the ledger, so the plan cannot see a clash."""
    listed_anew = {} if campaign.state.homebrew is before.homebrew else homebrew(campaign)
    names = {
        "characters": [campaign.words(each.id) for each in campaign.state.people],
        "expeditions": [campaign.words(number) for number in campaign.state.expeditions],
        "shops": [campaign.words(number) for number in campaign.state.shops],
        "loot tables": [campaign.words(number) for number in campaign.state.loot_tables],
        "catalogue items": [definition.name for definition in listed_anew.values()],
    }
    for what, each in names.items():
        if len(set(map(name_key, each))) < len(each):
            raise Refusal(
                f"That would leave two {what} with one name. Rename or remove the newer one first."
            )


def _void(entry: Entry) -> str:
    """The note for an undone entry. It repeats the dice, so that an undo cannot hide a roll."""
    faces = shorten(", ".join(f"{die.face} on d{die.sides}" for die in entry.outcome.dice), 200)
    return f"Void: {short_summary(entry)}" + (f" (rolled {faces})" if faces else "")


async def undoable(ctx: ReadContext, typed: str, most: int = RECENT) -> list[Entry]:
    """Recent entries that could be undone, narrowed by a number or by words."""
    ctx.require_gm()
    wanted = typed.strip().casefold()
    # Most entries can be undone, so a few more than `most` usually hold enough of them.
    for count in [RECENT] if wanted or most >= RECENT else [most + 10, RECENT]:
        entries = [each.sealed.entry for each in await ctx.records.latest(ctx.campaign.id, count)]
        void = undoing.voided(entries)
        found = [
            entry
            for entry in entries
            if entry.number not in void
            and not undoing.why_permanent(entry)
            and wanted in ctx.campaign.resolve_references(short_summary(entry)).casefold()
        ]
        if len(found) >= most or len(entries) < count:
            break
    return found[:most]
