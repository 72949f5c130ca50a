import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from benchmarks.stores import OPENING_ENTRIES
from tests.support.live import eventually


async def test_a_locked_database_gets_everyone_a_true_answer_and_then_recovers(live, bot):
    with closing(sqlite3.connect(live.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        for exchange in [await live.search(ctx) for ctx in range(1, 6)]:
            reply = await exchange.reply()
            assert "busy, so nothing was changed" in reply.text
    assert not live.recorded()
    assert (await live.ask()).entry[0] == OPENING_ENTRIES + 1


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
async def test_a_full_disk_changes_nothing_and_play_resumes_when_there_is_room(live, bot):
    roomy = bot.usage.rlimit(psutil.RLIMIT_FSIZE)
    async with live.crowd(1, until=30):
        # The write-ahead log runs into this part-way through some commit.
        limit = live.database.with_name("live.db-wal").stat().st_size + 50_000
        bot.usage.rlimit(psutil.RLIMIT_FSIZE, (limit, roomy[1]))
        await eventually(lambda: sum("disk may be full" in text for text in live.texts()) > 20)
        await live.assert_sound()
        bot.usage.rlimit(psutil.RLIMIT_FSIZE, roomy)
        so_far = len(live.receipts())
        await eventually(lambda: len(live.receipts()) > so_far + 50)
    assert "A write failed and was rolled back" in bot.output
