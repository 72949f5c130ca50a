"""The ledger, newest first, with a link to each receipt."""

from collections import Counter

from bot.actions.history import Found, Query, look_back
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.ledger.entries import Entry
from bot.ledger.reversal import difference
from bot.model.campaign import Campaign
from bot.model.text import person_reference, shorten, signed, text_reference
from bot.store.records import Record
from bot.ui.core.paging import Page
from bot.ui.render.escaping import escape

MAX_LINE_LENGTH = 135  # ten lines must fit one embed even if every character needs escaping


@view
async def history(ctx: ReadContext, page: int, query: Query) -> Page:
    found = await look_back(ctx, query, page)
    lines = [_line(ctx.campaign, record, found) for record in found.records]
    return Page("History", lines or ["No entry matches."], page, found.has_more)


def _line(campaign: Campaign, record: Record, found: Found) -> str:
    entry = record.sealed.entry
    number, told = f"#{entry.number}", entry.outcome.summary
    by = f" · {person_reference(entry.person)}" if entry.person else ""
    moves = shorten(campaign.resolve_references(_moves(entry, found.item_key)), 60)
    text = escape(shorten(campaign.resolve_references(told + by), MAX_LINE_LENGTH - len(moves)))
    link = (
        f"[{number}](https://discord.com/channels/{campaign.guild_id}/{record.receipt})"
        if record.receipt
        else number
    )
    line = f"**{link}** " + (f"~~{text}~~ undone" if entry.number in found.void else text)
    return f"{line}\n↳ {escape(moves)}" if moves else line


def _moves(entry: Entry, item_key: str | None) -> str:
    """Who gained and who lost the item that was asked about."""
    moved: Counter[int] = Counter()
    for change in entry.changes:
        if item_key and change.item and item_key in change.item.definition.key:
            moved[change.character or 0] += difference(change)
    return ", ".join(f"{text_reference(who)} {signed(by)}" for who, by in moved.items() if by)
