"""Campaigns as they are committed: found by channel, loaded once, saved whole or not at all."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager

from cachetools import FIFOCache

from bot.ledger.entries import SealedEntry
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.refusals import NoCampaign
from bot.store import rows
from bot.store.address import Location
from bot.store.cache import campaign_cache
from bot.store.card_messages import CardMessages
from bot.store.database import database_at
from bot.store.directory import Directory
from bot.store.engine import Engine
from bot.store.loader import Loader
from bot.store.pending import Pending
from bot.store.purges import Purges, begin_purge
from bot.store.receipt_messages import ReceiptMessages
from bot.store.records import Records
from bot.store.reveals import Reveals
from bot.store.shards import ALL_SERVERS, Shards
from bot.store.spool import Joined
from bot.store.sql import Bulk, Reader
from bot.store.timers import Timers
from bot.store.writer import Job

MAX_KNOWN_DEFINITIONS = 20_000
_NOTE_RECEIPT = Bulk(
    "UPDATE entries SET receipt = noted.column1, room = NULL FROM (",
    ") AS noted WHERE campaign_id = noted.column2 AND number = noted.column3",
    "?, CAST(? AS BIGINT), CAST(? AS BIGINT)",
)


class Store:
    """The caller holds a campaign's lock from `load` until the job from `save` has settled."""

    def __init__(self, engine: Engine, shards: Shards) -> None:
        writer, reader = engine.writer, engine.reader
        self.engine = engine
        self.records = Records(engine.scanner)
        self._shards = shards
        self.pending = Pending(writer, reader)
        self.reveals = Reveals(writer, reader)
        self.card_messages = CardMessages(writer, reader)
        self._writer = writer
        self._reader = reader
        self._loader = Loader(reader)
        self.directory = Directory(writer, reader, shards)
        self.timers = Timers(writer, reader)
        self.purges = Purges(writer, reader, shards)
        self.receipt_messages = ReceiptMessages(writer, reader)
        self._cache = campaign_cache()
        # Definitions known to be stored, so that an action need not write them again.
        self._defined = FIFOCache[rows.StoredDefinition, bool](MAX_KNOWN_DEFINITIONS)
        # Another process's notification can arrive before our own earlier commit is confirmed.
        self._heard: dict[int, int] = {}  # the revision, by campaign
        self._unseen: dict[int, set[int]] = {}
        self._loading: dict[int, asyncio.Task[Campaign | None]] = {}

    def campaign_at(self, channel_id: int) -> int | None:
        return self.directory.campaign_at(channel_id)

    async def new_id(self) -> int:
        return await self.engine.new_id()

    async def load(self, campaign_id: int) -> Campaign:
        campaign = self._cache.get(campaign_id)
        if campaign is None:
            if campaign_id not in self._loading:
                self._loading[campaign_id] = asyncio.create_task(self._read(campaign_id))
            campaign = await asyncio.shield(self._loading[campaign_id])
        if campaign is None:
            raise NoCampaign
        return campaign

    def save(self, before: Campaign | None, after: Campaign, sealed: SealedEntry | None) -> Job:
        return self._submit(rows.writes(before, after, sealed, self._defined), before, after)

    async def save_large(
        self, before: Campaign | None, after: Campaign, sealed: SealedEntry | None
    ) -> Job:
        """Like `save`, for a change that may be too big to encode on the event loop."""
        writes = await asyncio.to_thread(rows.spooled_writes, before, after, sealed)
        return self._submit(writes, before, after)

    def delete(self, campaign: Campaign) -> Job:
        """The campaign is gone at once, and `purges.finish` then deletes its rows."""
        return self._submit(rows.Writes(begin_purge(campaign.id), []), campaign, None)

    def evict(self, campaign_id: int) -> None:
        """Drop the cached copy, and any load in flight, of a campaign whose rows have changed."""
        self._loading.pop(campaign_id, None)
        self._cache.pop(campaign_id, None)

    def evict_all(self) -> None:
        """Make room in memory for a campaign that may be as large as the whole cache."""
        self._cache.clear()

    def changed(
        self, campaign_id: int, revision: int, freed: Iterable[int], bound: Iterable[int]
    ) -> None:
        self._heard[campaign_id] = revision
        self.evict(campaign_id)
        self.directory.rebind(campaign_id, freed, bound)

    async def start_afresh(self, reader: Reader) -> None:
        for remembered in (self._cache, self._loading, self._defined, self._heard):
            remembered.clear()
        await self.directory.read_channels(reader)

    async def scrub(self) -> bool:
        return await self._writer.scrub()

    def note_receipt(self, campaign_id: int, numbers: Iterable[int], receipt: str) -> Job:
        """Nothing need wait for it: if it fails, the worst is that a later receipt repeats it."""
        return self._writer.submit([(_NOTE_RECEIPT, (receipt, campaign_id, n)) for n in numbers])

    def mark_unseen(self, campaign_id: int, numbers: Collection[int]) -> None:
        if numbers:
            self._unseen.setdefault(campaign_id, set()).update(numbers)

    def take_unseen(self, campaign_id: int) -> list[int]:
        """Entries whose receipts never reached the table. The caller must now show them."""
        return sorted(self._unseen.pop(campaign_id, ()))

    async def fact(self, name: str) -> str | None:
        found = await self._reader.fetch("SELECT value FROM facts WHERE name = ?", (name,))
        return next((value for (value,) in found), None)

    async def set_fact(self, name: str, value: str) -> None:
        sql = "INSERT INTO facts VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = ?"
        await self._writer.write((sql, (name, value, value)))

    async def _read(self, campaign_id: int) -> Campaign | None:
        try:
            campaign, unseen = await self._loader.read(campaign_id)
        finally:
            # A commit during the read evicts this task, and its snapshot must then not be cached.
            is_current = self._loading.get(campaign_id) is asyncio.current_task()
            if is_current:
                del self._loading[campaign_id]
        # Another shard's campaign is not cached, as its owner does not announce its writes.
        if campaign and is_current and self._shards.has(campaign.guild_id):
            self._cache[campaign_id] = campaign
            self.mark_unseen(campaign_id, unseen)
        return campaign

    def _submit(self, writes: rows.Writes, before: Campaign | None, after: Campaign | None) -> Job:
        campaign, (statements, definitions) = after or before, writes
        assert campaign
        freed, bound = _channel_changes(before, after)
        if guards := self.engine.guards(before or campaign, freed, bound):
            statements = Joined(guards, statements)
            after = after and replace(after, revision=(before or after).revision + 1)
        job = self._writer.submit(statements)

        def settled() -> None:
            if job.error:
                self.evict(campaign.id)
                return
            for definition in definitions[-MAX_KNOWN_DEFINITIONS:]:
                self._defined[definition] = True
            if freed or bound:
                self.directory.rebind(campaign.id, freed, bound)
            self._keep(campaign.id, after)

        job.when_settled(settled)
        return job

    def _keep(self, campaign_id: int, saved: Campaign | None) -> None:
        if (
            saved
            and saved.revision >= self._heard.pop(campaign_id, 0)
            and self._shards.has(saved.guild_id)
        ):
            self._loading.pop(campaign_id, None)
            self._cache[campaign_id] = saved
        else:
            self.evict(campaign_id)


def _channel_changes(
    before: Campaign | None, after: Campaign | None
) -> tuple[Collection[int], Collection[int]]:
    """Those that are freed, and those that are bound."""
    was = before.state.channels if before else {}
    now = after.state.channels if after else {}
    return ((), ()) if was is now else (was.keys() - now.keys(), now.keys() - was.keys())


@asynccontextmanager
async def open_store(
    location: Location | str, shards: Shards | None = None
) -> AsyncIterator[Store]:
    """With `shards`, this process is the only one on a shared database that runs them."""
    async with database_at(location).open(shards) as engine:
        store = Store(engine, shards or ALL_SERVERS)
        await engine.follow(store)
        yield store
