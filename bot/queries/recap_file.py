"""A recap as a spreadsheet: a row for each thing that each entry moved for each character."""

import asyncio
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime

from bot.engine.read_context import ReadContext
from bot.formats.file_parts import FileLayout, Upload, file_stem, parts
from bot.formats.tables.delimited import csv_line
from bot.ledger.movements import Holding
from bot.model.campaign import Campaign
from bot.model.text import person_reference
from bot.queries.effects import Effect, effects
from bot.queries.spans import Span
from bot.queries.units import in_units, unit_of

# Gains and losses have a column each, since a cell that starts with a minus must be made text.
COLUMNS = (
    *("entry", "time_utc", "character", "type", "what", "gained", "lost"),
    *("reason", "summary", "by", "expedition"),
)


def recap_files(ctx: ReadContext, span: Span, limit: int) -> AsyncIterator[Upload]:
    campaign = ctx.campaign

    async def rows() -> AsyncIterator[list[bytes]]:
        async for some in effects(ctx, span.search):
            lines = (line for effect in some for line in _lines(campaign, span, effect))
            yield await asyncio.to_thread(list, lines)

    heading = BOM_UTF8 + csv_line(COLUMNS).encode()  # Excel needs the mark to read UTF-8
    stem = file_stem(campaign.name, f"recap-{span.first}-{span.last}")
    return parts(FileLayout(stem, ".csv", lambda _: heading, b"", b""), rows(), limit)


def _lines(campaign: Campaign, span: Span, effect: Effect) -> Iterator[bytes]:
    entry, outcome, resolve = effect.entry, effect.entry.outcome, campaign.resolve_references
    when = f"{datetime.fromtimestamp(entry.time or 0, UTC):%Y-%m-%d %H:%M:%S}"
    about = (
        campaign.words(outcome.reason) if outcome.reason else "",
        resolve(outcome.summary),
        resolve(person_reference(entry.person)) if entry.person else "",
        campaign.words(entry.expedition) if entry.expedition else "",
    )
    for holding, amount in effect.moved.items():
        if span.character in (None, holding.holder):
            who, moved = campaign.words(holding.holder), _moved(campaign, holding, amount)
            yield csv_line((str(entry.number), when, who, *moved, *about)).encode()


def _moved(campaign: Campaign, holding: Holding, amount: int) -> tuple[str, str, str, str]:
    if holding.is_item:
        kind, what, figure = "item", holding.name, str(abs(amount))
    else:
        stat = campaign.state.rules.stat(holding.name)
        kind, what = "resource" if stat.resource else "stat", unit_of(stat)
        figure = f"{in_units(stat, abs(amount)):.15g}"
    return (kind, what, figure, "") if amount > 0 else (kind, what, "", figure)
