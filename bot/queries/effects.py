"""What the entries in a stretch of the ledger come to, once undos are allowed for."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence

from bot.engine.read_context import ReadContext
from bot.ledger import topics
from bot.ledger.entries import Entry
from bot.ledger.movements import Movements, movements, without_zeros
from bot.ledger.undo import REACH, voided
from bot.model.frozen import Frozen, replace
from bot.queries.spans import FIRST_OF_PLAY
from bot.store.records import Record
from bot.store.searches import Search

MAX_QUICK_ENTRIES = 2_000  # reading more is a long job


class Effect(Frozen):
    """An undone entry moves nothing. Its undo moves only what lay before the stretch began."""

    entry: Entry
    receipt: str | None
    moved: Movements
    is_void: bool = False


async def void_numbers(ctx: ReadContext, first: int, last: int) -> set[int]:
    """Every entry from `first` to `last` that stands undone, and perhaps some others."""
    # An undo comes within its reach of the entry, and may be undone in turn within its own.
    search = Search(first, last + 2 * REACH, (topics.kind("undo"),))
    undos: list[Entry] = []
    async for some in ctx.records.batches(ctx.campaign.id, search):
        undos += (replace(each.sealed.entry, changes=()) for each in some)
    return voided(reversed(undos))


async def effects(ctx: ReadContext, search: Search) -> AsyncIterator[list[Effect]]:
    """Of the entries in which a character took part: oldest first, a few at a time."""
    campaign_id = ctx.campaign.id
    # An undo of two entries that cancel out changes no sheet, yet one of them may be in the search.
    first = max(search.first, FIRST_OF_PLAY)
    search = replace(search, first=first, any_character=True, every_undo=True)
    is_wide = search.last - search.first > MAX_QUICK_ENTRIES
    if is_wide and await ctx.records.index.newest(campaign_id, search, skip=MAX_QUICK_ENTRIES):
        ctx.require_long_job()
    netting = _Netting(await void_numbers(ctx, search.first, search.last))
    async for some in ctx.records.batches(campaign_id, search, in_full=True):
        yield await asyncio.to_thread(netting.effects, some)


class _Netting:
    def __init__(self, void: set[int]) -> None:
        self._void = void
        self._awaiting_undo: dict[int, Movements] = {}

    def effects(self, records: Sequence[Record]) -> list[Effect]:
        return [self._effect(record.sealed.entry, record.receipt) for record in records]

    def _effect(self, entry: Entry, receipt: str | None) -> Effect:
        moved = movements(entry.changes)
        if entry.number in self._void:
            self._awaiting_undo[entry.number] = moved
            return Effect(entry, receipt, {}, is_void=True)
        if entry.outcome.undoes:
            left = Counter(moved)
            for number in entry.outcome.undoes:
                left.update(self._awaiting_undo.pop(number, {}))
            moved = without_zeros(left)
        return Effect(entry, receipt, moved)
