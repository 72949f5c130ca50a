import asyncio

import pytest

from benchmarks.stores import fill
from benchmarks.venues import Venue, caller, hero
from bot.actions.gm import adjustments
from bot.engine.action_context import action_call
from bot.engine.runner import ActionRunner
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.campaign import Text
from bot.model.frozen import replace, without
from bot.store import fragments, loader
from bot.store.packing import pack, unpack
from bot.store.sql import Bulk
from bot.store.store import open_store
from tests.support.raw import sql

pytestmark = pytest.mark.both_engines

CAMPAIGNS = 70  # more than go into one statement


@pytest.fixture
async def database(location):
    await fill(location, CAMPAIGNS, 14)
    return location


async def read_all(database, ids):
    async with open_store(database) as store:
        reader = loader.Loader(store.engine.reader)
        found = await asyncio.gather(*map(reader.read, ids))
    return [(each and replace(each, revision=0), unseen) for each, unseen in found]


async def test_campaigns_saved_together_and_read_together_come_back_as_they_were(
    database, monkeypatch
):
    monkeypatch.setattr(loader, "_BYTES_BETWEEN_PAUSES", 0)
    gift = action_call(adjustments.give_item, character=hero(2), item="Crowbar")
    async with open_store(database) as store:
        runner = ActionRunner(store, shipped_catalogue())
        done = await asyncio.gather(
            *(runner.perform(caller(Venue(index).gm), gift) for index in range(CAMPAIGNS))
        )
    saved = [
        replace(each.campaign, state=replace(each.campaign.state, stamp=""), revision=0)
        for each in done
    ]
    *found, missing = await read_all(database, range(1, CAMPAIGNS + 2))
    assert found == [(campaign, {15}) for campaign in saved]
    assert missing == (None, set())


async def test_any_words_survive_and_a_removed_character_takes_its_pack(database):
    async with open_store(database) as store:
        before = await store.load(1)
        state = replace(before.state, characters=without(before.state.characters, 2))
        after = replace(before, state=state, texts={1: Text('"a,\n\\b\0":{🎲} ')})
        await store.save(before, after, None)
    assert await read_all(database, [1]) == [(replace(after, revision=0), set())]
    assert not sql(
        database, "SELECT * FROM members WHERE campaign_id = 1 AND collection LIKE '%/2/%'"
    )


async def test_a_bad_row_among_many_fails_alone_and_takes_its_whole_job(database):
    sql(database, "CREATE TABLE scratch (id INTEGER, value INTEGER NOT NULL)")
    insert = Bulk("INSERT INTO scratch")
    async with open_store(database) as store:
        writer = store.engine.writer
        jobs = [[(insert, (n, 0)), (insert, (-n, None if n == 50 else 0))] for n in range(1, 100)]
        results = await asyncio.gather(*map(writer.submit, jobs), return_exceptions=True)
    assert [n for n, result in enumerate(results, 1) if result] == [50]
    stored = {row for (row,) in sql(database, "SELECT id FROM scratch")}
    assert stored == set(range(-99, 100)) - {-50, 0, 50}


async def test_a_write_lands_though_its_waiter_is_cancelled_and_a_callback_fails(database, caplog):
    sql(database, "CREATE TABLE scratch (id INTEGER)")
    async with open_store(database) as store:
        first, second = (
            store.engine.writer.submit([(Bulk("INSERT INTO scratch"), (n,))]) for n in (1, 2)
        )
        settled = []
        first.when_settled(lambda: 1 / 0)
        first.when_settled(lambda: settled.append(first.error))
        waiting = asyncio.ensure_future(first)
        await asyncio.sleep(0)
        waiting.cancel()
        await second
    assert waiting.cancelled()
    assert settled == [None]
    assert sorted(sql(database, "SELECT id FROM scratch")) == [(1,), (2,)]
    assert "callback failed" in caplog.text


@pytest.mark.parametrize(
    "damage",
    [
        lambda packed: packed[:-5],
        lambda packed: b"",
        lambda packed: packed[:4] + b"\xe0" + (2**62).to_bytes(8, "little") + packed[6:],
        lambda packed: packed[:4] + b"\xe0" + b"\xfd" * 8 + packed[6:],
    ],
    ids=["cut short", "empty", "claims exabytes", "claims more than an int holds"],
)
def test_damaged_packed_bytes_unpack_as_nothing(damage):
    packed = pack(b'{"words":"Ashfall"}')
    assert unpack(packed) == b'{"words":"Ashfall"}'
    assert unpack(damage(packed)) == b""


async def test_a_pack_loads_with_more_definitions_than_are_cached(database, monkeypatch):
    monkeypatch.setattr(fragments, "MAX_CACHED_DEFINITIONS", 2)
    monkeypatch.setattr(loader, "_STACKS_AT_ONCE", 1)
    async with open_store(database) as store:
        runner = ActionRunner(store, shipped_catalogue())
        for item in ("Crowbar", "Soap", "Candle"):
            gift = action_call(adjustments.give_item, character=hero(2), item=item)
            saved = (await runner.perform(caller(Venue(0).gm), gift)).campaign
    ((read, _),) = await read_all(database, [saved.id])
    assert read.state.characters == saved.state.characters
