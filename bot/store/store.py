"""Campaigns as they are committed: found by channel, loaded once, saved whole or not at all."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

import aiosqlite
from cachetools import FIFOCache

from bot.ledger.entries import SealedEntry
from bot.model.campaign import Campaign
from bot.model.refusals import NoCampaign
from bot.store import rows
from bot.store.cache import campaign_cache
from bot.store.card_messages import CardMessages
from bot.store.connection import connect, open_writer, prepare
from bot.store.directory import Directory
from bot.store.loader import Loader
from bot.store.pending import Pending
from bot.store.purges import Purges, begin_purge
from bot.store.receipt_messages import ReceiptMessages
from bot.store.records import Records
from bot.store.reveals import Reveals
from bot.store.timers import Timers
from bot.store.writer import Bulk, Writer

MAX_KNOWN_DEFINITIONS = 20_000
_NOTE_RECEIPT = Bulk(
    "UPDATE entries SET receipt = noted.column1, room = NULL FROM (",
    ") AS noted WHERE campaign_id = noted.column2 AND number = noted.column3",
)


class Store:
    """The caller holds a campaign's lock from `load` until the future from `save` is done."""

    def __init__(
        self,
        writer: Writer,
        reader: aiosqlite.Connection,
        records: Records,
        channels: dict[int, int],
        last_id: int,
    ) -> None:
        self.records = records
        self.pending = Pending(writer, reader)
        self.reveals = Reveals(writer, reader)
        self.card_messages = CardMessages(writer, reader)
        self._writer = writer
        self._reader = reader
        self._loader = Loader(reader)
        self.directory = Directory(writer, reader, channels)
        self.timers = Timers(writer, reader)
        self.purges = Purges(writer, reader)
        self.receipt_messages = ReceiptMessages(writer, reader)
        self._ids = count(last_id + 1)
        self._cache = campaign_cache()
        # Definitions known to be stored, so that an action need not write them again.
        self._defined = FIFOCache[rows.StoredDefinition, bool](MAX_KNOWN_DEFINITIONS)
        self._unseen: dict[int, set[int]] = {}
        self._loading: dict[int, asyncio.Task[Campaign | None]] = {}

    def campaign_at(self, channel_id: int) -> int | None:
        return self.directory.campaign_at(channel_id)

    def new_id(self) -> int:
        return next(self._ids)

    async def load(self, campaign_id: int) -> Campaign:
        campaign = self._cache.get(campaign_id)
        if campaign is None:
            if campaign_id not in self._loading:
                self._loading[campaign_id] = asyncio.create_task(self._read(campaign_id))
            campaign = await asyncio.shield(self._loading[campaign_id])
        if campaign is None:
            raise NoCampaign
        return campaign

    def save(
        self, before: Campaign | None, after: Campaign, sealed: SealedEntry | None
    ) -> asyncio.Future[None]:
        return self._submit(
            rows.writes(before, after, sealed, self._defined), after.id, before, after
        )

    async def create(self, campaign: Campaign, sealed: SealedEntry | None) -> asyncio.Future[None]:
        """Like `save`, for a new campaign that may be too big to encode on the event loop."""
        writes = await asyncio.to_thread(rows.spooled_writes, campaign, sealed)
        return self._submit(writes, campaign.id, None, campaign)

    def delete(self, campaign: Campaign) -> asyncio.Future[None]:
        """The campaign is gone at once, and `purges.finish` then deletes its rows."""
        return self._submit(rows.Writes(begin_purge(campaign.id), []), campaign.id, campaign, None)

    def evict(self, campaign_id: int) -> None:
        """Drop the cached copy, and any load in flight, of a campaign whose rows have changed."""
        self._loading.pop(campaign_id, None)
        self._cache.pop(campaign_id, None)

    def evict_all(self) -> None:
        """Make room in memory for a campaign that may be as large as the whole cache."""
        self._cache.clear()

    async def scrub(self) -> bool:
        return await self._writer.scrub()

    async def note_receipt(self, campaign_id: int, numbers: Iterable[int], receipt: str) -> None:
        await self._writer.write(*((_NOTE_RECEIPT, (receipt, campaign_id, n)) for n in numbers))

    def mark_unseen(self, campaign_id: int, numbers: Collection[int]) -> None:
        if numbers:
            self._unseen.setdefault(campaign_id, set()).update(numbers)

    def take_unseen(self, campaign_id: int) -> list[int]:
        """Entries whose receipts never reached the table. The caller must now show them."""
        return sorted(self._unseen.pop(campaign_id, ()))

    async def fact(self, name: str) -> str | None:
        found = await self._reader.execute_fetchall(
            "SELECT value FROM facts WHERE name = ?", (name,)
        )
        return next((value for (value,) in found), None)

    async def set_fact(self, name: str, value: str) -> None:
        await self._writer.write(("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value)))

    async def _read(self, campaign_id: int) -> Campaign | None:
        try:
            campaign, unseen = await self._loader.read(campaign_id)
        finally:
            # A commit meanwhile disowns this read, whose snapshot may then be stale.
            is_current = self._loading.get(campaign_id) is asyncio.current_task()
            if is_current:
                del self._loading[campaign_id]
        if campaign and is_current:
            self._cache[campaign_id] = campaign
            self.mark_unseen(campaign_id, unseen)
        return campaign

    def _submit(
        self,
        writes: rows.Writes,
        campaign_id: int,
        before: Campaign | None,
        after: Campaign | None,
    ) -> asyncio.Future[None]:
        saved = self._writer.submit(writes.statements)
        if definitions := writes.definitions:
            saved.add_done_callback(lambda _: self._note_definitions(saved, definitions))
        saved.add_done_callback(lambda _: self._settled(saved, campaign_id, before, after))
        return saved

    def _note_definitions(
        self, saved: asyncio.Future[None], definitions: list[rows.StoredDefinition]
    ) -> None:
        if not saved.exception():
            self._defined.update(dict.fromkeys(definitions[-MAX_KNOWN_DEFINITIONS:], True))

    def _settled(
        self,
        saved: asyncio.Future[None],
        campaign_id: int,
        before: Campaign | None,
        after: Campaign | None,
    ) -> None:
        self.evict(campaign_id)
        if saved.exception():
            return
        was = before.state.channels if before else {}
        now = after.state.channels if after else {}
        if was is not now:
            self.directory.rebind(campaign_id, was, now)
        if after:
            self._cache[campaign_id] = after


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    await prepare(path)
    async with (
        open_writer(path) as writer,
        connect(path, read_only=True) as reading,
        connect(path, read_only=True) as scanning,  # so that a long history never delays a load
    ):
        channels = await reading.execute_fetchall("SELECT id, campaign_id FROM channels")
        ((last_id,),) = await reading.execute_fetchall(
            "SELECT coalesce(max(seq), 0) FROM sqlite_sequence"
        )
        yield Store(
            writer, reading, Records(scanning), {row[0]: row[1] for row in channels}, last_id
        )
