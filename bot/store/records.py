"""Reading stored ledger entries. None of this waits behind the writer or stalls the event loop."""

import asyncio
from collections.abc import (
    AsyncIterator,
    Callable,
    Container,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from typing import Any, NamedTuple, TypeVar

from bot.ledger.entries import Entry, SealedEntry, unseal
from bot.ledger.references import references_in_any
from bot.ledger.topics import kind
from bot.ledger.written import Fragment, Row, read_entry
from bot.model.campaign import Seed
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.store.fragments import Fragments
from bot.store.packing import unpack
from bot.store.scans import ENTRIES_PER_QUERY, Scan
from bot.store.searches import NEWEST, EntryIndex, Search
from bot.store.sql import Reader

T = TypeVar("T")

_FEW_BYTES = 32_000
_USUAL_RATIO = 4  # of a body's size to its packed size


class Record(Frozen):
    sealed: SealedEntry
    receipt: str | None


class CommittedSeed(Frozen):
    seed: Seed
    entry: int  # the number of the entry that committed to it


class _Stored(NamedTuple):
    hash: bytes
    time: int
    receipt: str | None
    is_outline: bool
    body: bytes


class Records:
    """An entry with very many changes comes abridged, and `in_full` reads the rest."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._fragments = Fragments(reader)
        self.index = EntryIndex(reader)

    async def find(
        self, campaign_id: int, search: Search, limit: int, skip: int = 0
    ) -> list[Record]:
        """Newest first."""
        return await self._select(campaign_id, search, "DESC", limit, skip)

    async def latest(self, campaign_id: int, limit: int, below: int = NEWEST) -> list[Record]:
        return await self.find(campaign_id, Search(last=below - 1), limit)

    async def undos(self, campaign_id: int, above: int) -> list[Record]:
        """Newest first."""
        return await self.find(campaign_id, Search(above + 1, topics=(kind("undo"),)), NEWEST)

    async def entry(self, campaign_id: int, number: int) -> Record | None:
        if not 0 < number < NEWEST:
            return None
        return next(iter(await self.find(campaign_id, Search(number, number), 1)), None)

    async def batches(
        self, campaign_id: int, search: Search, *, in_full: bool = False
    ) -> AsyncIterator[list[Record]]:
        """Oldest first. An entry that has to be read in full is the last of its batch."""
        while some := await self._select(campaign_id, search, "ASC", ENTRIES_PER_QUERY):
            start = 0
            for at, record in enumerate(some):
                if in_full and record.sealed.entry.is_abridged:
                    entry = await self.in_full(campaign_id, record.sealed.entry)
                    whole = replace(record, sealed=replace(record.sealed, entry=entry))
                    yield [*some[start:at], whole]
                    start = at + 1
            yield some[start:]
            if len(some) < ENTRIES_PER_QUERY:
                return
            search = replace(search, first=some[-1].sealed.entry.number + 1)

    async def in_full(self, campaign_id: int, entry: Entry) -> Entry:
        """The entry with all its changes. An opening entry may hold a whole campaign."""
        row = await self.row(campaign_id, entry.number) if entry.is_abridged else None
        if row is None:
            return entry
        named = (await asyncio.to_thread(read_entry, row.body)).more
        given = await self._fragments.bodies(campaign_id, named)
        more = [given[reference] for reference in named]
        references = await asyncio.to_thread(references_in_any, [row.body, *more])
        definitions = await self._fragments.definitions(campaign_id, references)
        whole = await asyncio.to_thread(unseal, row.body, definitions, more)
        return replace(whole, time=entry.time)

    async def row(self, campaign_id: int, number: int, *, outline: bool = False) -> Row | None:
        """With `outline`, a huge body lacks most of its changes, and so does not match its hash."""
        body = "coalesce(outline, body)" if outline else "body"
        for stated, packed in await self._reader.fetch(
            f"SELECT hash, {body} FROM entries WHERE campaign_id = ? AND number = ?",
            (campaign_id, number),
        ):
            return Row(
                number, stated.hex(), await _by_size(len(packed) * _USUAL_RATIO, unpack, packed)
            )
        return None

    def rows(self, campaign_id: int, last: int) -> AsyncIterator[list[Row]]:
        """The entries up to `last` in order, in lists of a bounded size."""
        return Scan(self._reader, self._fragments, campaign_id).rows(last)

    def lines(self, campaign_id: int, last: int) -> AsyncIterator[Sequence[Row | Fragment]]:
        """Like `rows`, with each fragment before the entry that needs it."""
        return Scan(self._reader, self._fragments, campaign_id).lines(last)

    def fragments(self, campaign_id: int, but: Container[str]) -> AsyncIterator[list[Fragment]]:
        """All except those with these references."""
        return Scan(self._reader, self._fragments, campaign_id).fragments(but)

    async def seeds(self, campaign_id: int) -> dict[int, Seed]:
        """Every seed by its number. The highest is live, and must never be shown."""
        rows = await self._reader.fetch(
            "SELECT id, secret FROM seeds WHERE campaign_id = ?", (campaign_id,)
        )
        return {number: Seed(secret) for number, secret in rows}

    async def seed(self, campaign_id: int, number: int) -> CommittedSeed | None:
        rows = await self._reader.fetch(
            "SELECT secret, entry FROM seeds WHERE campaign_id = ? AND id = ?",
            (campaign_id, number),
        )
        return next((CommittedSeed(Seed(secret), entry) for secret, entry in rows), None)

    async def _select(
        self, campaign_id: int, search: Search, order: str, limit: int, skip: int = 0
    ) -> list[Record]:
        numbers, values = search.numbers(campaign_id, order)
        sql = (
            "SELECT hash, time, receipt, outline IS NOT NULL, coalesce(outline, body) "
            f"FROM entries WHERE campaign_id = ? AND number IN ({numbers}) ORDER BY number {order}"
        )
        rows = await self._reader.fetch(sql, (campaign_id, *values, limit, skip))
        if not rows:
            return []
        packed = sum(len(body) for *_, body in rows)
        stored, references = await _by_size(packed * _USUAL_RATIO, _unpacked, rows)
        definitions = await self._fragments.definitions(campaign_id, references)
        size = sum(len(each.body) for each in stored)
        return await _by_size(size, list, _records(stored, definitions))


async def _by_size(size: int, work: Callable[[Any], T], argument: object) -> T:
    """In a thread, unless it has so few bytes to read that handing it over would take longer."""
    return work(argument) if size <= _FEW_BYTES else await asyncio.to_thread(work, argument)


def _unpacked(rows: Iterable[Sequence[Any]]) -> tuple[list[_Stored], list[str]]:
    """With the definitions that they refer to."""
    stored = [_Stored._make((*columns, unpack(body))) for *columns, body in rows]
    return stored, references_in_any(each.body for each in stored)


def _records(
    stored: Sequence[_Stored], definitions: Mapping[str, ItemDefinition]
) -> Iterator[Record]:
    for each in stored:
        entry = unseal(each.body, definitions)
        entry = replace(entry, time=each.time, is_abridged=entry.is_abridged or each.is_outline)
        yield Record(SealedEntry(entry, each.hash.hex()), each.receipt)
