"""Two real processes on one PostgreSQL database, each with a shard and a stand-in of its own."""

from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count, islice

from benchmarks.standin.server import stand_in
from benchmarks.stores import OPENING_ENTRIES, as_file, mark_seen, play
from benchmarks.venues import Venue
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.settings import SHARDS
from bot.store.shards import Shards
from bot.store.store import open_store
from tests.support.live import Live, assert_clean_logs

SERVERS_EACH = 2


def venues_on(shard):
    venues = map(Venue, count(0, 100_000))
    return list(islice((v for v in venues if Shards((shard,), 2).has(v.guild)), SERVERS_EACH))


@asynccontextmanager
async def fleet_member(folder, address, shard, shards=None):
    """One process's side, not yet started. Afterwards its receipts must agree with the books."""
    venues = venues_on(shard)
    folder.mkdir()
    async with stand_in({venue.guild: [venue.channel] for venue in venues}) as discord:
        live = Live(discord, folder / "bot", address, venues, **{SHARDS: shards or f"{shard}/2"})
        yield live
    await live.assert_sound()
    assert_clean_logs(live)


@asynccontextmanager
async def two_shards(folder, address):
    async with as_file(address) as file:
        async with open_store(file) as store:
            for venue in (*venues_on(0), *venues_on(1)):
                await play(ActionRunner(store, shipped_catalogue()), venue, OPENING_ENTRIES)
        mark_seen(file)
    async with AsyncExitStack() as stack:
        yield [
            await stack.enter_async_context(fleet_member(folder / f"shard-{shard}", address, shard))
            for shard in (0, 1)
        ]
