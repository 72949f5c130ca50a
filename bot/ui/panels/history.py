"""The ledger, newest first, with each entry's date, amounts and a link to its receipt."""

from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.text import person_reference, text_reference
from bot.queries.history import PER_PAGE, Line, Query, look_back
from bot.ui.core.links import Link
from bot.ui.core.paging import Page
from bot.ui.render.escaping import escape_within
from bot.ui.render.messages import MAX_DESCRIPTION_LENGTH
from bot.ui.render.movements import entry_link, timestamp, who_moved_what

MAX_ENTRY_LENGTH = MAX_DESCRIPTION_LENGTH // PER_PAGE
MAX_NAME_LENGTH = 24
MAX_AMOUNTS_LENGTH = 110
_MARKS_LENGTH = 20  # of the line breaks, arrows and strokes around an entry's words


@view
async def history(ctx: ReadContext, page: int, query: Query) -> Page:
    found = await look_back(ctx, query, page)
    lines = [_entry(ctx.campaign, line) for line in found.lines] or [
        "No entry matches. Leave out an option to see more."
    ]
    if found.stopped_at is None:
        return Page("History", lines, page, found.has_more)
    older = ViewCall(history, {"query": replace(query, up_to=found.stopped_at - 1)})
    lines += ["", f"Entries before #{found.stopped_at} are yet to be searched."]
    return Page("History", lines, page, controls=[Link("Search older", older)])


def _entry(campaign: Campaign, line: Line) -> str:
    entry, outcome, resolve = line.entry, line.entry.outcome, campaign.resolve_references
    facts = [f"**{entry_link(campaign, entry.number, line.receipt)}**", timestamp(entry.time or 0)]
    if entry.person:
        facts.append(escape_within(resolve(person_reference(entry.person)), MAX_NAME_LENGTH))
    if outcome.authority and outcome.authority.own:
        facts.append("⚑ GM's own")
    heading = " · ".join(facts)
    moved = "; ".join(who_moved_what(campaign, line.moved, entry.character))
    amounts = escape_within(moved, MAX_AMOUNTS_LENGTH)
    told = outcome.summary + (f" ({text_reference(outcome.reason)})" if outcome.reason else "")
    room = MAX_ENTRY_LENGTH - _MARKS_LENGTH - len(heading) - len(amounts)
    told = escape_within(resolve(told), room)
    if line.is_void:
        return f"{heading}\n~~{told}~~ undone"
    return f"{heading}\n{told}" + (f"\n↳ {amounts}" if amounts else "")
