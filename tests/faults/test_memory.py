"""No one person takes the host down: the real process, under a cap, with another server playing.

`-m exhaustive -n0 -s` runs each at full size, and prints its peak memory.
"""

import asyncio
import gzip
import random
import sqlite3
from contextlib import closing

import pytest

from bot.engine.jobs import MAX_JOBS_PER_PERSON, MAX_JOBS_PER_SERVER
from bot.model import limits
from bot.store.purges import begin_purge
from tests.support import heavy
from tests.support.heavy import BUSY, OTHER_SERVERS, QUIET, capped
from tests.support.live import eventually

pytestmark = pytest.mark.skipif(not heavy.CAN_MEASURE, reason="peak memory is read from /proc")


def sizes(names, small, full):
    values = full if isinstance(full, tuple) else (full,)
    exhaustive = pytest.param(*values, marks=pytest.mark.exhaustive)
    return pytest.mark.parametrize(names, [small, exhaustive])


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory):
    return heavy.Ledgers(tmp_path_factory.mktemp("ledgers"))


@sizes("entries, times", (300, 3), (10_000, 30))
async def test_one_reveal_after_another(ledgers, tmp_path, entries, times):
    async with capped(await ledgers.copy(entries, tmp_path)) as host:
        for lap in range(times):
            await host.run(BUSY.player(1 + lap % 5), "search", item=heavy.FINDS[lap // 5 % 4])
            replies = await host.finish(BUSY.player(1), "audit reveal")
            assert replies[0].entry
            assert replies[-1].files


@sizes("entries", 300, 100_000)
async def test_twelve_reveals_at_once(ledgers, tmp_path, entries):
    async with capped(await ledgers.copy(entries, tmp_path)) as host:
        sent = [await host.send(BUSY.player(number % 6), "audit reveal") for number in range(12)]
        texts = [(await each.reply()).text for each in sent]
        assert sum("is retired" in text for text in texts) == 1
        assert sum("the last reveal" in text for text in texts) >= MAX_JOBS_PER_SERVER - 1
        assert sum("the last reveal" in text or "under way" in text for text in texts) == 11


@sizes("entries", 300, 100_000)
async def test_an_onlooker_s_eight_verifies(ledgers, tmp_path, entries):
    async with capped(await ledgers.copy(entries, tmp_path)) as host:
        sent = [await host.send(BUSY.player(99), "audit verify") for _ in range(8)]
        assert "checks out" in (await host.run(QUIET.player(1), "audit verify")).text
        unanswered = sum(not each.replies for each in sent)
        texts = [(await each.reply()).text for each in sent]
        assert sum("checks out" in text for text in texts) >= MAX_JOBS_PER_PERSON
        assert all("checks out" in text or "You already have" in text for text in texts)
        # A short ledger is checked too quickly for the order to be sure.
        assert unanswered or entries < 10_000, "the other server waited for them all"
        assert (await host.finish(BUSY.player(99), "audit luck"))[0].files


@sizes("entries", 300, 100_000)
async def test_deleting_and_purging_a_long_ledger(ledgers, tmp_path, entries):
    database = await ledgers.copy(entries, tmp_path)
    async with capped(database) as host:
        assert (await host.finish(BUSY.gm, "campaign export"))[0].files
        assert (
            await host.press(BUSY.gm, await host.run(BUSY.gm, "campaign delete"), "delete")
        ).entry
    with closing(sqlite3.connect(database)) as raw, raw:
        for statement in begin_purge(1):
            raw.execute(*statement)
    async with capped(database) as host:
        await eventually(lambda: not host.query("SELECT 1 FROM campaigns WHERE id = 1"))


@sizes("megabytes", 20, 100)
async def test_gzip_bombs(ledgers, tmp_path, megabytes):
    async with capped(await ledgers.copy(300, tmp_path)) as host:
        for opening, filler in ((b"{", b" "), (b'{"name":"', b"a"), (b'{"name":[', b"[],")):
            bomb = gzip.compress(opening + filler * (megabytes * 2**20 // len(filler)))
            file = host.discord.upload("bomb.json.gz", bomb)
            sent = [
                await host.send(heavy.spare(venue), "campaign import", file=file)
                for venue in OTHER_SERVERS[:4]
            ]
            for each in sent:
                assert "An export can have at most" in (await each.reply()).text


@sizes("characters, items", (4, 50), (300, 500))
async def test_moving_a_full_campaign_and_playing_on(ledgers, tmp_path, characters, items):
    database = await ledgers.copy(300, tmp_path)
    await heavy.hoard(database, characters, items)
    async with capped(database) as host:
        host.discord.upload_limit = min(host.discord.upload_limit, 100 * characters * items)
        there = await host.move(BUSY)
        assert "Imported" in (await host.run(there, "history")).text
        typing = host.discord.commands.complete("gm undo", "entry")
        assert "choices" in (await host.discord.ask(there, typing)).sent
        assert "Trinket" in (await host.run(there, "sheet", character=heavy.NPC.format(0))).text
        assert "checks out" in (await host.run(there, "audit verify")).text
        assert (await host.finish(there, "audit reveal"))[-1].files


@sizes("times, items", (2, 300), (20, 5_000))
async def test_a_catalogue_imported_again_and_again(ledgers, tmp_path, times, items):
    chance = random.Random(0)
    async with capped(await ledgers.copy(300, tmp_path)) as host:
        for _ in range(times):
            rows = (
                f"Item {n},3,{heavy.noise(chance)},{heavy.noise(chance, 150)}" for n in range(items)
            )
            preview = await host.preview(BUSY, "name,score,about,passing", *rows)
            await host.confirm(BUSY, preview)
        assert (await host.finish(BUSY.gm, "catalogue export"))[0].files
        there = await host.move(BUSY)
        assert "Item 7" in (await host.run(there, "item info", item="Item 7")).text


@sizes("items", 2, 5_000)
async def test_eleven_previews_on_as_many_servers(ledgers, tmp_path, items):
    rows = ["name,score,about", *(f"Item {n},3,{'Plain. ' * 25}" for n in range(items))]
    async with capped(await ledgers.copy(300, tmp_path)) as host:
        previews = await asyncio.gather(*(host.preview(venue, *rows) for venue in OTHER_SERVERS))
        assert len(previews) == 11
        await asyncio.gather(*map(host.confirm, OTHER_SERVERS, previews))


@sizes("campaigns", 30, 2_000)
async def test_a_keystroke_among_many_campaigns(ledgers, tmp_path, campaigns):
    database = await ledgers.copy(300, tmp_path)
    await heavy.crowd_server(database, campaigns)
    async with capped(database) as host:
        typing = host.discord.commands.complete("campaign channel", "campaign", action="add")
        assert (await host.discord.ask(BUSY.gm, typing)).sent["choices"]
        founded = await host.run(heavy.spare(BUSY), "campaign create", name="One more")
        limit = limits.MAX_CAMPAIGNS_PER_SERVER
        assert ("begins" if campaigns < limit else "A server keeps at most") in founded.text
