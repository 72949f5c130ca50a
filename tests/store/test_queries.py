"""Queries give the same answers on both engines, and two stores can share a server."""

import pytest

from benchmarks.stores import fill
from bot.actions.gm import adjustments
from bot.ledger import topics
from bot.model.campaign import Text
from bot.model.frozen import replace
from bot.store import loader
from bot.store.searches import EntryIndex, Search
from bot.store.store import open_store
from bot.store.writer import StaleRevision
from tests.support.direct_game import GM
from tests.support.live import eventually
from tests.support.raw import sql


@pytest.mark.both_engines
async def test_entries_are_found_by_topic_and_time(direct):
    for item in ("Crowbar", "Candle"):
        await direct.do(GM, adjustments.give_item, character="C2", item=item)
    sql(direct.database, "UPDATE entries SET time = number * 10 + number / 6 * 1000")
    index = EntryIndex(direct.runner.store.engine.scanner)
    searches = (
        Search(topics=(topics.item("Crow\0bar"),)),
        Search(item_fragment="and"),
        Search(last=3),
    )
    assert [await index.newest(1, search) for search in searches] == [8, 9, 3]
    assert [await index.first_at(1, time, 9) for time in (0, 30, 31, 9_999)] == [1, 3, 4, 10]
    assert await index.after_gap(1, 9, 500) == 6
    assert await index.hashes_on_server(1, 9) == {1: (await direct.campaign()).head.hash}


@pytest.mark.both_engines
async def test_a_campaign_with_pages_of_texts_loads_whole(direct):
    store, before = direct.runner.store, await direct.campaign()
    more = {number: Text(f"é{number}?") for number in range(100, 100 + 2 * loader._PAGE_ROWS)}
    await store.save(before, replace(before, texts=before.texts | more), None)
    store.evict_all()
    assert (await direct.campaign()).texts == before.texts | more


async def test_a_late_write_neither_overwrites_nor_brings_back_a_campaign(address):
    await fill(address, 1, 10)
    async with open_store(address) as first, open_store(address) as second:
        before, stale = await first.load(1), await second.load(1)
        moved = replace(before, state=replace(before.state, channels={5: True}))
        await first.save(before, moved, None)
        await eventually(lambda: second.campaign_at(5) == 1)
        with pytest.raises(StaleRevision):
            await second.save(stale, replace(stale, texts={1: Text("Late")}), None)
        last = await second.load(1)
        await first.delete(await first.load(1))
        await first.purges.finish()
        with pytest.raises(StaleRevision):
            await second.save(last, stale, None)
    assert not sql(address, "SELECT id FROM campaigns")


async def test_a_commit_that_is_answered_after_word_of_a_later_one_is_not_cached(address):
    await fill(address, 1, 10)
    async with open_store(address) as store:
        before = await store.load(1)
        saved = store.save(before, replace(before, texts=before.texts | {1: Text("Ours")}), None)
        store.changed(1, before.revision + 2, (), ())
        await saved
        sql(address, "UPDATE texts SET state = ? WHERE id = 1", b'{"words":"Theirs"}')
        assert (await store.load(1)).name == "Theirs"
